ordering: RABCDEFGHIJKLSMNOPQ
options: {loop-awareness: on, move-instead-of-spill: on, store-placement: on, move-cost: 0.4}
heuristics:
  S: {cost: {hints: 1048576, best_fit: -0.000001}}
  R: {name: CHEAPEST, cost: {opens_saved_register: 0.5, eviction: 1, memory_operand: 1.5}}
