# Three registers that a call kills and one that it spares: few enough to allocate by hand.
name: tiny
classes:
  int:
    registers: [a, b, c, s]
    order: [a, b, c, s]
    callee_saved: [s]
    costs: {move: 0.25, exchange: 1, load: 1, store: 1, save: 1.5}
costs:
  jump: 2
