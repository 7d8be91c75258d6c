# A machine small enough to allocate by hand, whose costs can be told apart in a sum.
name: small

classes:
  int:
    registers: [r0, r1, r2, r3, fp]
    order: [r0, r1, r2, r3]
    callee_saved: [r3, fp]
    costs: {move: 0.25, exchange: 0.75, load: 2, store: 1.5, save: 10}
  float:
    floating: true
    registers: [s0, s1, s2, s3]
    order: [s0, s1, s2, s3]
    callee_saved: [s2, s3]
    pair_above: 4
    costs: {move: 0.5, load: 3, store: 2.5, save: 100}

sets:
  low: [r0, r1]

costs:
  jump: 4
