name: llvm
classes:
  int:
    registers: &all [a, b, c]
    order: *all
    costs: &costs {move: 0, load: 2, store: 1, save: 3}
  wide:
    registers: [w0, w1, w2, w3, w4]
    order: [w4, w1, w2, w3]
    pair_above: 4
    pair_starts: [w1, w3]
    costs: *costs
sets: {low: [int-c], volatile: [low, w1+w2]}
costs: {jump: 0}
llvm:
  triple: t
  accepted_triples: t.*
  clang_flags: [-O1]
  jump: JMP
  address: '{slot}'
  stack_alignment: 8
  call_masks: csr
  reserved: [c]
  views:
    long: {class: int, width: 8, names: [ra, rb, rc], load: 'LD {slot}', store: 'ST {register}, {slot}'}
    pair: {class: wide, width: 8, names: [p0, p1]}
  subregisters: {sub: long}
  classes:
    - {match: gpr, view: long, only: [a, b]}
  opcodes:
    - {match: '(ADD)rr', cost: 1, fold: {second: $1rm}}
    - {match: JMP, ends: jump}
