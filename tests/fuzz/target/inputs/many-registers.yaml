name: many
classes:
  one: {registers: [z], order: [z], costs: &c {move: 1, exchange: 1, load: 1, store: 1, save: 1}}
  rest:
    registers: &r [a0, a1, a2, a3, a4, a5, a6, a7, a8, b0, b1, b2, b3, b4, b5, b6, b7, b8,
                   c0, c1, c2, c3, c4, c5, c6, c7, c8, d0, d1, d2, d3, d4, d5, d6, d7, d8,
                   e0, e1, e2, e3, e4, e5, e6, e7, e8, f0, f1, f2, f3, f4, f5, f6, f7, f8,
                   g0, g1, g2, g3, g4, g5, g6, g7, g8]
    order: [g8, g7, g6, a0]
    callee_saved: *r
    pair_above: 8
    pair_starts: [a0, g7]
    costs: *c
costs: {jump: 1}
