# LLVM's registers on 32-bit x86. See docs/formats.md.
frame_pointer: ebp
base_pointer: esi
exchange: XCHG32rr
call_masks: csr_32

views:
  byte:
    class: int
    width: 1
    names: [al, cl, dl, bl]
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
    names: [ax, cx, dx, bx, bp, si, di]
    load: "MOV16rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV16mr {slot}, 1, $noreg, 0, $noreg, {register}"
  dword:
    class: int
    width: 4
    names: [eax, ecx, edx, ebx, ebp, esi, edi]
    load: "MOV32rm {slot}, 1, $noreg, 0, $noreg"
    store: "MOV32mr {slot}, 1, $noreg, 0, $noreg, {register}"
  xmm:
    class: float
    width: 16
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7]
    load: "MOVUPSrm {slot}, 1, $noreg, 0, $noreg"
    store: "MOVUPSmr {slot}, 1, $noreg, 0, $noreg, {register}"
  single:
    class: float
    width: 4
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7]
    load: "MOVSSrm_alt {slot}, 1, $noreg, 0, $noreg"
    store: "MOVSSmr {slot}, 1, $noreg, 0, $noreg, {register}"
  double:
    class: float
    width: 8
    names: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7]
    load: "MOVSDrm_alt {slot}, 1, $noreg, 0, $noreg"
    store: "MOVSDmr {slot}, 1, $noreg, 0, $noreg, {register}"
  ymm:
    class: float
    width: 32
    names: [ymm0, ymm1, ymm2, ymm3, ymm4, ymm5, ymm6, ymm7]
    load: "VMOVUPSYrm {slot}, 1, $noreg, 0, $noreg"
    store: "VMOVUPSYmr {slot}, 1, $noreg, 0, $noreg, {register}"
  extended:
    class: x87
    width: 16
    names: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    load: "LD_Fp80m {slot}, 1, $noreg, 0, $noreg, implicit-def $fpsw, implicit $fpcw"
    store: "ST_FpP80m {slot}, 1, $noreg, 0, $noreg, {register}, implicit-def $fpsw,
            implicit $fpcw"

subregisters: {sub_8bit: byte, sub_8bit_hi: high_byte, sub_16bit: word, sub_xmm: xmm}

classes:
  - {match: 'gr8(_norex2?|_abcd_l)?', view: byte}
  - {match: gr16.*, view: word}
  # The classes that this leaves out hold two or three registers, for rare instructions.
  - {match: 'gr32(?!.*_(ad|argref|bpsp|bsi|cb|dc|dibp|sidi)(_|$)).*', view: dword}
  - {match: rfp(32|64|80), view: extended}
  - {match: fr32, view: single}
  - {match: fr64, view: double}
  - {match: vr128|fr16, view: xmm}
  - {match: vr256, view: ymm}
  - {match: .*_abcd.*, only: [eax, ecx, edx, ebx]}
  - {match: .*gr32_tc.*, only: [eax, ecx, edx]}
