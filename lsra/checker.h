/* checker.h: validates an allocation, sharing no logic with the allocator. It follows each value
 * through registers and slots to a fixed point, and checks every operand's constraints. */
#ifndef LSRA_CHECKER_H
#define LSRA_CHECKER_H
#include "lsra/allocation.h"

/* A wrong allocation is a DIAG_FAILURE that names the block, instruction and operand. A method on
 * which the fixed point is not reached within a limit is refused as bad input. */
bool allocation_check(const Method *method, const Allocation *allocation, Diag *diag);

/* The same for many allocations of one method, which must outlive it. For one thread at a time. */
typedef struct Checker Checker;
Checker *checker_create(Arena *arena, const Method *method);
bool checker_accepts(Checker *checker, const Allocation *allocation, Diag *diag);
#endif
