name: shadow
classes:
  int: {registers: [a, b, volatile], order: [a, b], costs: {move: 1, load: 1, store: 1, save: 1}}
costs: {jump: 1}
