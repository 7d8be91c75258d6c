# Any program can be the fitness function. This one finds the order of eight LLVM passes that leaves
# the bundled kernels smallest. It needs clang-19 and llvm-19. See docs/measuring.md.

evaluator: command
command:
  run: [./llvm-passes.sh, "{ordering}", "{corpus}"]
  letters: 8
  timeout: 60
corpora: [../../corpus/kernels]

search:
  budget: 60
