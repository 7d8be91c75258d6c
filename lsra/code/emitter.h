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
    size_t next_relocation;
    InstructionId relocating_node; /* its instruction, or NO_ID if none is left */

    /* Of store placement, by value. */
    float *store_weights;
    bool *is_stored_at_definitions;
    bool places_stores;
} Emitter;

void emitter_prepare(Emitter *emitter, Arena *arena, Scan *scan);

/* Call once after each run of the scan. The results are in the writer: the cost and, unless
 * `steps` is NULL, the code, in that arena. */
void emitter_run(Emitter *emitter, Arena *steps);

/* The code for the scan's latest run, cleaned up if its candidate asks. */
Allocation emit_allocation(Arena *arena, Scan *scan);

/* Whether every definition of the value is stored, so that nothing else need be. */
static inline bool emitter_is_always_in_memory(const Emitter *emitter, ValueId value)
{
    if (!emitter->places_stores)
        return scan_is_always_in_memory(emitter->scan, value);
    return emitter->is_stored_at_definitions[value] ||
           emitter->plan->intervals[value].is_write_through;
}

void resolve_edges(Emitter *emitter);
#endif
