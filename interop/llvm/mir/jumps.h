/* jumps.h: which indirect jump each jump table serves. */
#ifndef INTEROP_LLVM_MIR_JUMPS_H
#define INTEROP_LLVM_MIR_JUMPS_H
#include "interop/llvm/mir/mir.h"

typedef struct {
    BlockId *table_owners; /* by table: NO_ID unless it serves exactly one jump */
    bool *can_retarget;    /* by block: whether its edges can be led elsewhere */
} Jumps;

Jumps jumps_find(Arena *arena, const MirFunction *function);
#endif
