/* cost.h: the one cost model for MIR, before and after allocation. */
#ifndef INTEROP_LLVM_MIR_COST_H
#define INTEROP_LLVM_MIR_COST_H
#include "interop/llvm/mir/mir.h"

/* Of one run of the block's instruction at `index`. */
Cost mir_cost(const Machine *machine, const MirFunction *function, BlockId block, size_t index);
#endif
