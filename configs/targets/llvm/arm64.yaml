# LLVM's registers and opcodes on AArch64. See docs/formats.md.
stack_alignment: 16
base_pointer: x19
preserved_bytes: 8
constant_registers: wzr|xzr
state_registers: noreg|w?sp|fp|lr|[wx](18|29|30|zr)|nzcv|fpcr|fpsr|vg
jump: B

views:
  w:
    class: int
    width: 4
    names: [w0, w1, w2, w3, w4, w5, w6, w7, w8, w9, w10, w11, w12, w13, w14, w15, w16, w17, w19,
            w20, w21, w22, w23, w24, w25, w26, w27, w28]
    load: "LDRWui {slot}, 0"
    store: "STRWui {register}, {slot}, 0"
  x:
    class: int
    width: 8
    names: [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x19,
            x20, x21, x22, x23, x24, x25, x26, x27, x28]
    load: "LDRXui {slot}, 0"
    store: "STRXui {register}, {slot}, 0"
  b:
    class: float
    width: 1
    names: [b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15, b16, b17, b18,
            b19, b20, b21, b22, b23, b24, b25, b26, b27, b28, b29, b30, b31]
  h:
    class: float
    width: 2
    names: [h0, h1, h2, h3, h4, h5, h6, h7, h8, h9, h10, h11, h12, h13, h14, h15, h16, h17, h18,
            h19, h20, h21, h22, h23, h24, h25, h26, h27, h28, h29, h30, h31]
  s:
    class: float
    width: 4
    names: [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18,
            s19, s20, s21, s22, s23, s24, s25, s26, s27, s28, s29, s30, s31]
    load: "LDRSui {slot}, 0"
    store: "STRSui {register}, {slot}, 0"
  d:
    class: float
    width: 8
    names: [d0, d1, d2, d3, d4, d5, d6, d7, d8, d9, d10, d11, d12, d13, d14, d15, d16, d17, d18,
            d19, d20, d21, d22, d23, d24, d25, d26, d27, d28, d29, d30, d31]
    load: "LDRDui {slot}, 0"
    store: "STRDui {register}, {slot}, 0"
  q:
    class: float
    width: 16
    names: [q0, q1, q2, q3, q4, q5, q6, q7, q8, q9, q10, q11, q12, q13, q14, q15, q16, q17, q18,
            q19, q20, q21, q22, q23, q24, q25, q26, q27, q28, q29, q30, q31]
    load: "LDRQui {slot}, 0"
    store: "STRQui {register}, {slot}, 0"

subregisters: {sub_32: w, bsub: b, hsub: h, ssub: s, dsub: d}

classes:
  - {match: gpr32(all|common|sp)?, view: w}
  - {match: (gpr64(all|common|sp|noip)?|tcgpr64)(_and_(gpr64noip|tcgpr64))?, view: x}
  - {match: tcgprx16x17, view: x, only: [x16, x17]}
  - {match: fpr8, view: b}
  - {match: fpr16(_lo)?, view: h}
  - {match: fpr32, view: s}
  - {match: fpr64(_lo)?, view: d}
  - {match: fpr128(_lo)?, view: q}
  - match: .*tcgpr64.*
    only: [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17]
  - match: .*noip.*
    only: [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x19, x20, x21, x22,
           x23, x24, x25, x26, x27, x28]
  - match: .*_lo
    only: [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15]

opcodes:
  - {match: 'ADJCALLSTACK.*|IMPLICIT_DEF|KILL|EH_LABEL|MEMBARRIER|JUMP_TABLE_DEBUG_INFO', cost: 0}
  - {match: INLINEASM_BR, refuse: inline assembly that jumps}

  - {match: B, ends: jump, cost: 1}
  - {match: 'Bcc|[CT]BN?Z[WX]', ends: branch, cost: 1}
  - {match: BR, ends: switch, cost: 1}
  - {match: 'RET.*|(AUTH_)?TCRETURN.*', ends: return, cost: 1}
  - match: 'G_.*|FAULTING_OP|[A-Z_]+RET|ERETA[AB]|BRA([AB]Z?)?|BR_JumpTable|BCcc|DRPS|Specul.*EndBB'
    refuse: a rare kind of branch
  - {match: 'BLR?', cost: 1}

  - {match: 'COPY|MOVi(32|64)imm|MOV[ZN][WX]i|FMOV[SD][0i]|MOVID|M(OV|VN)Iv.*', constant: true}
  - {match: 'ADRP|MOVaddr(CP|JT|EXT)?|LOADgot|ADDXri', constant: true}

  - match: 'COPY|SUBREG_TO_REG|(ADD|SUB|AND|BIC|ORR|ORN|EOR|EON)S?[WX]r[irsx](64)?|[SU]BFM.*|EXTR[WX].*'
    tied: false
  - match: 'F?CS(EL|INC|INV|NEG).*|(LSL|LSR|ASR|ROR)V.*|[SU]?M(ADD|SUB|ULH)[WXL]?r+|[SU]DIV[WX]r'
    tied: false
  - match: 'LDU?R[A-Z]+(ui|i|ro[WX])|(REV|RBIT|CLZ)[0-9]*[WX]r|FCVT([SD]{2}|..U[WX][SD])r'
    tied: false
  - match: 'F(N?M?(ADD|SUB)|N?MUL|DIV|NEG|ABS|SQRT|RINT.|M(AX|IN)(NM)?)[SD]r+'
    tied: false

  - {match: 'LD.*|LOADgot', cost: 3, stack_cost: 2}
  - {match: JumpTableDest32, cost: 4}
  - {match: 'ST.*|MOVaddr.*|MOVi64imm|[SU]?BFM.*|EXTR.*|(LSL|LSR|ASR|ROR)V.*|.*[WX]r[sx]', cost: 1}
  - {match: '[SU]DIVWr', cost: 11}
  - {match: '[SU]DIVXr', cost: 19}
  - {match: '[SU]?M(ADD|SUB|ULH).*|COPY', cost: 2}
  - {match: 'F(DIV|SQRT)S.*', cost: 9}
  - {match: 'F(DIV|SQRT).*', cost: 14}
  - {match: 'FN?M(UL|ADD|SUB|LA|LS).*|[SU]CVTF.*|FCVT.*', cost: 3}
  - {match: 'FMOV.*|FC?CMP.*|FCSEL.*|FNEG.*|FABS.*', cost: 1}
  - {match: 'F.*|.*v[0-9]+[if].*', cost: 2}
  - {match: '.*', cost: 0.5}
