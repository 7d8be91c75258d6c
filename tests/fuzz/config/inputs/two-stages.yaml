target: linux-x64
search: {strategy: random, precedences: [B before A]}
second_stage:
  evaluator: superpmi
  superpmi: {program: sh, jit: ., patched: false, options: {JitAlignLoops: 1}, arguments: [-v]}
  corpora: [libraries.mch]
  finalists: 5
  probes: 10
