# LLVM's registers and opcodes on 32-bit Arm, in Arm mode. See docs/formats.md.
stack_alignment: 8
base_pointer: r6
realigns_with_base_pointer: true
state_registers: noreg|sp|pc|r11|[ac]psr.*|fpscr.*|itstate|d(1[6-9]|[23].)
jump: B

views:
  r:
    class: int
    width: 4
    names: [r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r12, lr]
    load: "LDRi12 {slot}, 0, 14 /* CC::al */, $noreg"
    store: "STRi12 {register}, {slot}, 0, 14 /* CC::al */, $noreg"
  s:
    class: float
    width: 4
    names: [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18,
            s19, s20, s21, s22, s23, s24, s25, s26, s27, s28, s29, s30, s31]
    load: "VLDRS {slot}, 0, 14 /* CC::al */, $noreg"
    store: "VSTRS {register}, {slot}, 0, 14 /* CC::al */, $noreg"
  d:
    class: float
    width: 8
    names: [d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15]
    load: "VLDRD {slot}, 0, 14 /* CC::al */, $noreg"
    store: "VSTRD {register}, {slot}, 0, 14 /* CC::al */, $noreg"
  odd_s:
    class: float
    width: 8
    upper: true
    names: [s1, s3, s5, s7, s9, s11, s13, s15, s17, s19, s21, s23, s25, s27, s29, s31]

subregisters: {ssub_0: s, ssub_1: odd_s}

classes:
  - {match: 'gpr(nopc|nosp|withapsr)?|rgpr|tcgpr|tgpr', view: r}
  - {match: spr, view: s}
  - {match: dpr(_vfp2)?, view: d}
  - {match: tcgpr, only: [r0, r1, r2, r3, r12]}
  - {match: tgpr, only: [r0, r1, r2, r3, r4, r5, r6, r7]}

opcodes:
  - {match: 'ADJCALLSTACK.*|IMPLICIT_DEF|KILL|EH_LABEL|MEMBARRIER', cost: 0}
  - {match: INLINEASM_BR, refuse: inline assembly that jumps}
  - {match: 't2?[A-Z].*', refuse: Thumb code}
  # LLVM prints these without an operand that its own parser demands.
  - {match: '(ADC|SBC|RSC)r(i|r|si|sr)', needs: implicit-def $cpsr}

  - {match: B, ends: jump, cost: 1}
  - {match: Bcc, ends: branch, cost: 1}
  - {match: 'BR_JT.*|BX', ends: switch, cost: 1}
  - {match: 'BX_RET|TCRETURN.*|TRAP', ends: return, cost: 1}
  - match: 'G_.*|FAULTING_OP|PATCHABLE_RET|BCCZ?i64|.*_longjmp|LDMIA_RET|MOVPC(RX|LR)|BX_pred|ERET'
    refuse: a rare kind of branch
  - match: 'SEH_.*|SUBS_PC_LR|Speculation.*|TAILJMP.*|MVE_.*|TRAPNaCl|t__brkdiv0'
    refuse: a rare kind of branch
  - {match: 'BL(X|_pred)?|TPsoft', cost: 1}

  - {match: 'MOVi(16|32imm)?|MVNi|FCONST[SD]|(LDRLIT|MOV)_ga_(abs|pcrel)|ADDri', constant: true}
  - {match: 'VLDR[SD]|LDRi12|(LDRLIT|MOV)_ga_pcrel_ldr', constant: from_pool}

  - match: 'COPY|(ADD|ADC|SUB|SBC|RSB|RSC|AND|BIC|ORR|EOR)r(i|r|si|sr)|M(OV|VN)(r|si|sr)|MUL|ML[AS]'
    tied: false
  - match: 'LDR(B?(i12|rs)|H|SB|SH)|[SU]XTA?[BH]|[SU]BFX|CLZ|RBIT|REV(16|SH)?|[SU]MULL'
    tied: false
  - match: 'V(ADD|SUB|N?MUL|DIV|NEG|ABS|SQRT)[SD]|V[SU]ITOS|VTO[SU]IZS'
    tied: false

  - {match: 'V?LD.*', cost: 3, stack_cost: 2}
  - {match: MEMCPY, cost: 8}
  - {match: 'V?ST.*|MOV(CC)?i32imm|MOV_ga_.*|.*rs[ir]|M(OV|VN)s[ir]|[SU]BFX|BF[CI]', cost: 1}
  - {match: '[SU]DIV', cost: 11}
  - {match: '[SU]?MM?(UL|LA|LS).*|COPY', cost: 2}
  - {match: 'V(DIV|SQRT)S', cost: 9}
  - {match: 'V(DIV|SQRT)D', cost: 14}
  - {match: 'VN?M(UL|LA|LS).*|V.ITO.|VTO.*|VCVT.*', cost: 3}
  - {match: 'VCMP.*|VNEG.|VABS.|VMOV.cc|FCONST.', cost: 1}
  - {match: 'V.*', cost: 2}
  - {match: '.*', cost: 0.5}
