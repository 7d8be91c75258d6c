/* emitter.h: from the scan's decisions to the final code: first each block's own spills, reloads
 * and copies, then the resolution of the edges between blocks. */
#ifndef LSRA_CODE_EMITTER_H
#define LSRA_CODE_EMITTER_H
#include "lsra/code/writer.h"

/* What the successors of a block want of one value that is live out of it. */
typedef struct {
    Register location;
    uint32_t successor_count; /* those that it is live into */
    bool is_agreed;
    bool reaches_join; /* one of them has other predecessors */
} Wish;

typedef struct {
    const Plan *plan;
    Scan *scan; /* its outcomes and boundaries are corrected in place */
    Writer writer;
    Register *locations;       /* by value: where it really is at this point of the block */
    Wish *wishes;              /* by exit slot, from the block's first */
    uint32_t *reloaded_at_top; /* by entry slot: the run in which it last was */
    uint32_t run;
} Emitter;

void emitter_prepare(Emitter *emitter, Arena *arena, Scan *scan, bool keeps_steps);

/* Call once after each run of the scan. The results are in the writer. */
void emitter_run(Emitter *emitter);

/* The code for the scan's latest run, cleaned up if its candidate asks. */
Allocation emit_allocation(Arena *arena, Scan *scan);

void resolve_edges(Emitter *emitter);
#endif
