/* closure.h: numbers the substrings of the examples, and lists the splits of each. */
#ifndef REI_CLOSURE_H
#define REI_CLOSURE_H
#include "rei/problem.h"

/* Fills in the problem's guide, roots and letters. Refuses a closure as soon as it is too large. */
bool closure_build(Arena *arena, const Examples *examples, Problem *problem, Diag *diag);
#endif
