/* shape.h: all that can be checked without knowing what registers hold: that each instruction is
 * there, that operands meet their constraints, and that steps are ones the machine can do. */
#ifndef LSRA_CHECKER_SHAPE_H
#define LSRA_CHECKER_SHAPE_H
#include "lsra/allocation.h"

/* By value, the registers that added steps may put it in: those that the method may allocate, those
 * that its own fixed operands name, and the one it arrives in. */
const RegSet *shape_writable(Arena *arena, const Method *method);

/* Also sets, by edge, the code of each split edge, and NULL for the others. After it succeeds,
 * every index and register in the allocation is in range. */
bool shape_check(const Method *method, const Allocation *allocation, const RegSet *writable,
                 const Code **edge_code, Diag *diag);
#endif
