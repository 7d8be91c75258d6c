# x86-64 with the Windows calling convention. See docs/formats.md.
name: windows-x64

classes:
  int:
    registers: [rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15]
    order: [rax, rcx, rdx, r8, r10, r9, r11, rbx, rsi, rdi, rbp, r14, r15, r13, r12]
    callee_saved: [rbx, rbp, rsi, rdi, r12, r13, r14, r15]
    costs: {move: 0.25, exchange: 1, load: 1, store: 1, save: 1.5}
  float:
    floating: true
    registers: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, xmm8, xmm9, xmm10, xmm11, xmm12,
                xmm13, xmm14, xmm15, xmm16, xmm17, xmm18, xmm19, xmm20, xmm21, xmm22, xmm23, xmm24,
                xmm25, xmm26, xmm27, xmm28, xmm29, xmm30, xmm31]
    order: [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm16, xmm17, xmm18, xmm19, xmm20, xmm21, xmm22,
            xmm23, xmm24, xmm25, xmm26, xmm27, xmm28, xmm29, xmm30, xmm31, xmm6, xmm7, xmm8, xmm9,
            xmm10, xmm11, xmm12, xmm13, xmm14, xmm15]
    callee_saved: [xmm6, xmm7, xmm8, xmm9, xmm10, xmm11, xmm12, xmm13, xmm14, xmm15]
    costs: {move: 0.25, load: 3, store: 1, save: 4}
  mask:
    registers: [k0, k1, k2, k3, k4, k5, k6, k7]
    order: [k1, k2, k3, k4, k5, k6, k7]
    costs: {move: 1, load: 3, store: 1, save: 4}
  x87: # for C's long double
    floating: true
    registers: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    order: [fp0, fp1, fp2, fp3, fp4, fp5, fp6]
    costs: {move: 0.5, load: 3, store: 4, save: 7}

sets:
  evex: [xmm16, xmm17, xmm18, xmm19, xmm20, xmm21, xmm22, xmm23, xmm24, xmm25, xmm26, xmm27, xmm28,
         xmm29, xmm30, xmm31]

costs:
  jump: 2

llvm:
  include: [llvm/x64.yaml, llvm/x86-opcodes.yaml]
  triple: x86_64-w64-windows-gnu
  accepted_triples: x86_64-.*windows.*
  clang_flags: [-isystem, /usr/share/mingw-w64/include]
  packages: mingw-w64-common
  call_masks: csr_win64
  preserved_bytes: 16
