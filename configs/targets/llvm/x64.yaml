# LLVM's registers on x86-64. See docs/formats.md.
stack_alignment: 16
frame_pointer: rbp
base_pointer: rbx
# The frame pointer, and registers that take an EVEX encoding.
reserved: [rbp, evex]
exchange: XCHG64rr
constant_registers: rip

views:
  byte:
    class: int
    width: 1
    names: [al, cl, dl, bl, bpl, sil, dil, r8b, r9b, r10b, r11b, r12b, r13b, r14b, r15b]
    load: "MOV8rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV8mr {slot}, 1, $noreg, 0, $noreg, {register}"
  high_byte:
    class: int
    width: 2
    upper: true
    names: [ah, ch, dh, bh]
  word:
    class: int
    width: 2
    names: [ax, cx, dx, bx, bp, si, di, r8w, r9w, r10w, r11w, r12w, r13w, r14w, r15w]
    load: "MOV16rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV16mr {slot}, 1, $noreg, 0, $noreg, {register}"
  dword:
    class: int
    width: 4
    names: [eax, ecx, edx, ebx, ebp, esi, edi, r8d, r9d, r10d, r11d, r12d, r13d, r14d, r15d]
    load: "MOV32rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV32mr {slot}, 1, $noreg, 0, $noreg, {register}"
  qword:
    class: int
    width: 8
    names: [rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15]
    load: "MOV64rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV64mr {slot}, 1, $noreg, 0, $noreg, {register}"
  xmm:
    class: float
    width: 16
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, xmm8, xmm9, xmm10, xmm11, xmm12, xmm13,
            xmm14, xmm15]
    load: "MOVUPSrm {slot}, 1, $noreg, 0, $noreg"
    store: "MOVUPSmr {slot}, 1, $noreg, 0, $noreg, {register}"
  single:
    class: float
    width: 4
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, xmm8, xmm9, xmm10, xmm11, xmm12, xmm13,
            xmm14, xmm15]
    load: "MOVSSrm_alt {slot}, 1, $noreg, 0, $noreg"
    store: "MOVSSmr {slot}, 1, $noreg, 0, $noreg, {register}"
  double:
    class: float
    width: 8
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, xmm8, xmm9, xmm10, xmm11, xmm12, xmm13,
            xmm14, xmm15]
    load: "MOVSDrm_alt {slot}, 1, $noreg, 0, $noreg"
    store: "MOVSDmr {slot}, 1, $noreg, 0, $noreg, {register}"
  ymm:
    class: float
    width: 32
    names: [ymm0, ymm1, ymm2, ymm3, ymm4, ymm5, ymm6, ymm7, ymm8, ymm9, ymm10, ymm11, ymm12, ymm13,
            ymm14, ymm15]
    load: "VMOVUPSYrm {slot}, 1, $noreg, 0, $noreg"
    store: "VMOVUPSYmr {slot}, 1, $noreg, 0, $noreg, {register}"
  zmm:
    class: float
    width: 64
    names: [zmm0, zmm1, zmm2, zmm3, zmm4, zmm5, zmm6, zmm7, zmm8, zmm9, zmm10, zmm11, zmm12,
            zmm13, zmm14, zmm15]
    load: "VMOVUPSZrm {slot}, 1, $noreg, 0, $noreg"
    store: "VMOVUPSZmr {slot}, 1, $noreg, 0, $noreg, {register}"
  mask16:
    class: mask
    width: 2
    names: [k0, k1, k2, k3, k4, k5, k6, k7]
    load: "KMOVWkm {slot}, 1, $noreg, 0, $noreg"
    store: "KMOVWmk {slot}, 1, $noreg, 0, $noreg, {register}"
  mask64:
    class: mask
    width: 8
    names: [k0, k1, k2, k3, k4, k5, k6, k7]
    load: "KMOVQkm {slot}, 1, $noreg, 0, $noreg"
    store: "KMOVQmk {slot}, 1, $noreg, 0, $noreg, {register}"
  extended:
    class: x87
    width: 16
    names: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    load: "LD_Fp80m {slot}, 1, $noreg, 0, $noreg, implicit-def $fpsw, implicit $fpcw"
    store: "ST_FpP80m {slot}, 1, $noreg, 0, $noreg, {register}, implicit-def $fpsw,
            implicit $fpcw"

subregisters: {sub_8bit: byte, sub_8bit_hi: high_byte, sub_16bit: word, sub_32bit: dword,
               sub_xmm: xmm, sub_ymm: ymm}

classes:
  - {match: 'gr8(_norex2?|_abcd_l)?', view: byte}
  - {match: gr16.*, view: word}
  # The classes that this leaves out hold two or three registers, for rare instructions.
  - {match: 'gr32(?!.*(_(ad|argref|bpsp|bsi|cb|dc|dibp|sidi|low32)(_|$)|pltsafe)).*', view: dword}
  - {match: 'gr64(?!.*(_(ad|argref|bpsp|bsi|cb|dc|dibp|sidi|low32)(_|$)|pltsafe)).*', view: qword}
  - {match: rfp(32|64|80), view: extended}
  - {match: 'fr32x?', view: single}
  - {match: 'fr64x?', view: double}
  - {match: '(vr128|fr16)x?', view: xmm}
  - {match: 'vr256x?', view: ymm}
  - {match: 'vr512(_0_15)?', view: zmm}
  - {match: 'vk(1|2|4|8|16)(wm)?', view: mask16}
  - {match: 'vk(32|64)(wm)?', view: mask64}
  - {match: '.*_abcd.*|gr8_norex', only: [rax, rcx, rdx, rbx]}
  - {match: '.*_norex(_.*)?', only: [rax, rcx, rdx, rbx, rbp, rsi, rdi]}
  - {match: '.*gr64_tc(_.*)?', only: [rax, rcx, rdx, rsi, rdi, r8, r9, r11]}
  - {match: .*gr64_tcw64.*, only: [rax, rcx, rdx, r8, r9, r10, r11]}
  - {match: .*gr32_tc.*, only: [rax, rcx, rdx]}
