/* shape.h: all that can be checked without knowing what registers hold: that each instruction is
 * there, that operands meet their constraints, and that steps are ones the machine can do. */
#ifndef LSRA_CHECKER_SHAPE_H
#define LSRA_CHECKER_SHAPE_H
#include "lsra/allocation.h"

/* The registers that added steps may write: those the method may allocate, and those that its own
 * fixed operands and parameters name. */
RegSet shape_writable(const Method *method);

/* Also sets, by edge, the code of each split edge, and NULL for the others. After it succeeds,
 * every index and register in the allocation is in range. */
bool shape_check(const Method *method, const Allocation *allocation, RegSet writable,
                 const Code **edge_code, Diag *diag);
#endif
