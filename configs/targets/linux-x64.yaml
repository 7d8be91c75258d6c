# x86-64 with the System V calling convention, as RyuJIT allocates it. See docs/targets.md.
name: linux-x64

classes:
  int:
    registers: [rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15]
    order: [rax, rcx, rdx, rdi, rsi, r8, r9, r10, r11, rbx, r15, r14, r13, r12]
    callee_saved: [rbx, rbp, r12, r13, r14, r15]
    costs: {move: 0.25, exchange: 1, load: 1, store: 1, save: 1.5}
  float:
    floating: true
    registers: &xmm [xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7,
                     xmm8, xmm9, xmm10, xmm11, xmm12, xmm13, xmm14, xmm15]
    order: *xmm
    costs: {move: 0.25, load: 3, store: 1, save: 4}

costs:
  jump: 2
