ordering: RABCDEFGHIJKLMNOPQ
heuristics: {R: {cost: {eviction: search}}}
