# LLVM's opcodes on x86 and x86-64. Each property comes from the first matching rule that gives it.
# See docs/formats.md.
state_registers: noreg|[er]?(sp|ip)|eflags|df|fpsw|fpcw|mxcsr|[c-gs]s|ssp|fp7|(st|mm|k).|.mm([89]|..)
jump: JMP_1
address: "{slot}, 1, $noreg, 0, $noreg"

opcodes:
  - {match: 'ADJCALLSTACK.*|IMPLICIT_DEF|KILL|EH_LABEL|MEMBARRIER|JUMP_TABLE_DEBUG_INFO', cost: 0}
  - {match: INLINEASM_BR, refuse: inline assembly that jumps}

  # Control flow.
  - {match: JMP_1, ends: jump, cost: 2}
  - {match: JCC_1, ends: branch, cost: 1}
  - {match: 'JMP(32|64)[rm].*', ends: switch, cost: 2}
  - {match: 'RET|IRET|TCRETURN.*', ends: return, cost: 1}
  - match: 'G_.*|FAULTING_OP|(PATCHABLE_|CATCH|CLEANUP)RET|.*_TCRETURN.*|TCRETURN.*cc|TAILJMP.*'
    refuse: a rare kind of branch
  - match: 'EH_(RETURN|SjLj_).*|[IL]?RETI?(16|32|64)|(FARJMP|JMP16|LOOP|XBEGIN_).*|J.?CXZ|J.._[24]|HLT'
    refuse: a rare kind of branch
  - {match: 'CALL(32|64)m', cost: 3}
  - {match: 'CALL.*', cost: 1}

  # Constants. Zeroing by exclusive or clobbers the flags, which may be live where it is moved to.
  - {match: MOV32r0, constant: true, moved_as: MOV32ri 0}
  - {match: 'MOV(8|16|32|64)ri(32|64)?|LEA(32|64)r|FsFLD0S[SD]|V_SET(0|ALLONES)', constant: true}
  - {match: 'MOV(32|64)rm|V?MOV(S[SD]rm(_alt)?|AP[SD]rm)', constant: from_pool}

  # Results that need not overwrite an operand.
  - match: 'COPY|SUBREG_TO_REG|LEA.*|MOV(8|16|32|64)r[rm]|MOV[SZ]X.*|IMUL(16|32|64)r[rm]i.*'
    tied: false
  - match: 'CVT(SD2SS|SS2SD|T?P[SD]2DQ|DQ2P[SD])rr|SQRTS[SD]r|(POP|LZ|TZ)CNT.*'
    tied: false
  - {match: 'V(ADD|SUB|MUL|DIV)[SP][SD][YZ]?r[rm]', tied: false}

  # Forms that read an operand from memory.
  - {match: '(ADD|ADC|SUB|SBB|AND|OR|XOR|IMUL|CMOV)(8|16|32|64)rr(_DB)?', fold: {second: $1$2rm}}
  - {match: 'CMP(8|16|32|64)rr', fold: {first: CMP$1mr, second: CMP$1rm}}
  - {match: TEST64rr, fold: {first: TEST64mr, both: CMP64mi32}}
  - {match: 'TEST(8|16|32)rr', fold: {first: TEST$1mr, both: CMP$1mi}}
  - {match: '(CMP|TEST)(8|16|32|64)r(i|i32)', fold: {first: $1$2m$3}}
  - {match: 'IMUL(16|32|64)rr(i|i32)', fold: {first: IMUL$1rm$2}}
  - {match: '(I?MUL|I?DIV|CALL)(8|16|32|64)r', fold: {first: $1$2m}}
  - {match: '(MOV[SZ]X(?:32|64))rr(8|16|32)', fold: {first: $1rm$2}}
  - {match: MOV32rr, fold: {first: MOV32rm}}
  - {match: '(V?(?:ADD|SUB|MUL|DIV|MIN|MAX|UCOMI)S[SD])rr', fold: {second: $1rm}}
  - {match: '(CVT(?:SI(?:64)?2S[SD]|TS[SD]2SI(?:64)?|SD2SS|SS2SD))rr', fold: {first: $1rm}}

  # Integer costs.
  - {match: 'MOV(8|16|32|64)rm.*|MOV[SZ]X[0-9]+rm.*', cost: 2, stack_cost: 1}
  - {match: 'V?MOV.*m[ri].*|SETCC[rm]|XCHG(32|64)rr|COPY', cost: 1}
  - {match: '(CMP|TEST|BT)[0-9]+m.*|(ADD|ADC|SUB|SBB|AND|OR|XOR|CMP|CMOV)[0-9]+rm', cost: 3,
     stack_cost: 2}
  - {match: IDIV64r, cost: 68}
  - {match: IDIV64m, cost: 71, stack_cost: 70}
  - {match: DIV64r, cost: 61}
  - {match: DIV64m, cost: 64, stack_cost: 63}
  - {match: 'I?DIV[0-9]+r', cost: 25}
  - {match: 'I?DIV[0-9]+m', cost: 28, stack_cost: 27}
  - {match: 'I?MUL[0-9]+r?m.*', cost: 5, stack_cost: 4}
  - {match: 'I?MUL[0-9]+r.*|.*rCL|SH[LR]D.*rr.*|(POP|LZ|TZ)CNT.*|BS[FR].*', cost: 2}
  - {match: '(ADD|ADC|SUB|SBB|AND|OR|XOR|INC|DEC|NEG|NOT|SH[LR]|SAR|RO[LR])[0-9]+m.*', cost: 3,
     stack_cost: 0.5}
  - {match: '(SH[LR]|SAR|RO[LR]|CMOV|ADC|SBB|BT[CRS]?|BSWAP|LEA)[0-9]+.*|C(DQ|QO|WD)', cost: 0.5}

  # Floating-point and vector costs.
  - {match: 'V?MOV.*rm.*|I?LD_Fp.*m.*', cost: 4, stack_cost: 3}
  - {match: 'V?(DIV|SQRT)[SP][SD]Y?r?m.*', cost: 15, stack_cost: 14}
  - {match: 'V?(DIV|SQRT)[SP][SD].*|(DIVR?|SQRT)_Fp.*', cost: 12}
  - {match: 'V?((ADD|SUB|MUL|MIN|MAX|CMP)[SP][SD]|CVT).*rm.*', cost: 6, stack_cost: 5}
  - {match: 'V?((ADD|SUB|MUL|MIN|MAX|CMP)[SP][SD]|CVT).*', cost: 3}
  - {match: '.*_Fp.*|FLDCW16m|FNSTCW16m|VASTART_SAVE_XMM_REGS', cost: 4}
  - {match: 'V?U?COMIS[SD]rm', cost: 5, stack_cost: 4}
  - {match: 'V?U?COMIS[SD]rr|V?MOV.*(2|to)[A-Z0-9]+rr', cost: 2}
  - {match: '.*rm.*', cost: 3, stack_cost: 2}
  - {match: '.*', cost: 0.25}
