# A config for `lsratune tune`. The manual's docs/tuning.md describes every key.

target: linux-x64

# What to tune on: .lir files, which `lsratune import` makes, or folders of them. Paths are relative
# to this file. Without this key, it is the target's bundled corpus.
# corpora: [app.lir]

# The ordering now shipped, which a winner must beat.
incumbent: ABCDEFGHIJKLMNOPQ

# Keep to orderings that an unpatched Checked RyuJIT can run. Turn it off for a patched one.
# portable: off

# After the best ordering, search for the best policy: new heuristics and mechanisms for a JIT to build.
extended: on

# Heuristics of your own, as weighted features. Each weight is a number, or search.
# heuristics:
#   R: {name: CHEAPEST, cost: {opens_saved_register: 1, eviction: search}}

# Allocator options for the best ordering: on, off, or search. These values are RyuJIT's.
options:
  resolution-cleanup: off
  loop-awareness: off
  spill-at-definition: on

search:
  strategy: ga        # or random, local, article
  seed: 1
  budget: 3000        # distinct orderings to evaluate
  extended_budget: 500  # and policies, if that is fewer; the search starts from a good one
  stagnation: 0       # stop after this many without a new best; 0 for never
  seconds: 0          # stop after this long; 0 for never
  # population: 32    # by default it grows with the budget
  tournament: 3
  elites: 2
  crossover: {order: 0.5, mapped: 0.2}    # shares of children
  mutation: {insert: 0.8, swap: 0.1}      # chances for each child
  # precedences: [H before G]

fitness:
  objective: geomean      # or relative-sum, total
  regression_penalty: 0   # such as 3, to trade some of the gain for fewer regressions
  regression_cap: none    # such as 1.05: no training method may get over 5% worse

# What a winner must meet to be a candidate, as ratios to the incumbent. The search minds them too.
gates:
  mean: 1             # the whole interval of the geometric mean is below this
  total: 1.01
  p99: 1.05
  hot: 1.01
  hot_methods: []
  worst_target: none  # such as 1.01, if the ordering is to ship on a night's other targets too

# How to build and run a C or C++ program, for `measure` and `nightly`.
# measure: {build: make, run: ./app input.txt}
