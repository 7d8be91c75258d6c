# 32-bit Arm with the hard-float calling convention. See docs/formats.md.
name: linux-arm

classes:
  int:
    registers: [r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r12, lr]
    order: [r3, r2, r1, r0, r4, lr, r12, r5, r6, r7, r8, r9, r10]
    callee_saved: [r4, r5, r6, r7, r8, r9, r10]
    costs: {move: 0.5, load: 2, store: 1, save: 1}
  float:
    floating: true
    pair_above: 4 # a double takes an even register and the next
    registers: [s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18,
                s19, s20, s21, s22, s23, s24, s25, s26, s27, s28, s29, s30, s31]
    order: [s8, s9, s10, s11, s12, s13, s14, s15, s6, s7, s4, s5, s2, s3, s0, s1, s16, s17, s18,
            s19, s20, s21, s22, s23, s24, s25, s26, s27, s28, s29, s30, s31]
    callee_saved: [s16, s17, s18, s19, s20, s21, s22, s23, s24, s25, s26, s27, s28, s29, s30, s31]
    costs: {move: 0.5, load: 2, store: 1, save: 1}

costs:
  jump: 1

# RyuJIT prices every instruction at 1. A method always has its push and pop, but not its vpush.
managed:
  int: {costs: {move: 1, load: 1, save: 0}}
  float: {costs: {move: 1, load: 1, save: 0, any_save: 2}}

llvm:
  include: [llvm/arm.yaml]
  triple: armv7-linux-gnueabihf
  accepted_triples: armv7.*linux-gnueabihf
  clang_flags: [-marm, -mfpu=vfpv3-d16]
  packages: libc6-dev-armhf-cross libgcc-12-dev-armhf-cross
  call_masks: csr_aapcs(_thisreturn)?
  spills_arguments: true
