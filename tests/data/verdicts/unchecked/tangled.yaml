corpora: [[tangled.lir, kernels.lir]]
extended: off
search: {budget: 1}
analysis: {per_method: off, ablation: off}
