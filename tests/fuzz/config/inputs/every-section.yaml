name: everything
target: linux-x64
corpora:
  - &first libraries.lir
  - {name: benchmarks, path: [a, /b, *first], weight: 2.5}
incumbent: bacdefghijklmnopq, loop-awareness=on
options: {resolution-cleanup: on, loop-awareness: search}
search:
  population: 4
  diversity: 0.5
  restart_after: 2
  polish: 0.3
  precedences: [M before N, m before p]
  pattern: '.*B.*A.*'
fitness: {objective: total, regression_cap: 1.05, racing: on, check_one_in: 5, repeats: 2}
gates: {p99: none, worst_target: 1.02, hot_methods: [main]}
analysis: {ablation: on, explanation: off, per_method: off}
