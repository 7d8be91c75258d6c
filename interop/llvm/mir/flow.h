/* flow.h: how often each block of a MIR function runs. */
#ifndef INTEROP_LLVM_MIR_FLOW_H
#define INTEROP_LLVM_MIR_FLOW_H
#include "interop/llvm/mir/mir.h"

double flow_probability(const MirBlock *block, size_t successor);

/* By block, for one call: the exact solution of the equations that the branch probabilities give,
 * whatever the shape of the loops. NULL if there are too many loops. */
double *flow_weights(Arena *arena, const MirFunction *function);

static inline BlockId flow_successor(const MirFunction *function, const MirBlock *block,
                                     size_t successor)
{
    return function->block_by_number.items[block->successors.items[successor].number];
}
#endif
