# 32-bit x86 with the System V calling convention. See docs/formats.md.
name: linux-x86

classes:
  int:
    registers: [eax, ecx, edx, ebx, ebp, esi, edi]
    order: [eax, edx, ecx, esi, edi, ebx]
    callee_saved: [ebx, ebp, esi, edi]
    costs: {move: 0.25, exchange: 1, load: 1, store: 1, save: 1.5}
  float:
    floating: true
    registers: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7]
    order: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7]
    costs: {move: 0.25, load: 3, store: 1, save: 4}
  x87: # for C's long double, and its floating-point results
    floating: true
    registers: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    order: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    costs: {move: 0.5, load: 3, store: 4, save: 7}
  mask:
    registers: [k0, k1, k2, k3, k4, k5, k6, k7]
    order: [k1, k2, k3, k4, k5, k6, k7]
    costs: {move: 1, load: 3, store: 1, save: 4}

costs:
  jump: 2

llvm:
  include: [llvm/x86.yaml, llvm/x86-opcodes.yaml]
  triple: i686-linux-gnu
  accepted_triples: i[3-6]86-.*linux.*
  clang_flags: [-msse2, -mfpmath=sse]
  packages: libc6-dev-i386-cross libgcc-12-dev-i386-cross
  stack_alignment: 16
