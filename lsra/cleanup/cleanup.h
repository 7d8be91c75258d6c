/* cleanup.h: the resolution-cleanup option: rewrites of finished code, each by a proved rule. */
#ifndef LSRA_CLEANUP_CLEANUP_H
#define LSRA_CLEANUP_CLEANUP_H
#include "lsra/plan/plan.h"
#include "lsra/rules.h"

/* `arena` is the allocation's. */
void clean_up(Arena *arena, const Plan *plan, Allocation *allocation);

/* The rest is for the passes. */
enum {
    /* A pass whose dataflow has not settled by then rewrites nothing. Real code needs a few. */
    MAX_SWEEPS = 64,
};

typedef struct {
    Arena *arena;
    const Plan *plan;
    Allocation *allocation;
    Code *edge_code;       /* by plan edge; empty unless the edge is split */
    RegSet *live_on_entry; /* by block, as drop_dead_steps leaves it */
} Cleanup;

void drop_redundant_steps(Cleanup *cleanup);
bool drop_dead_steps(Cleanup *cleanup); /* false if it gave up, and `live_on_entry` is wrong */
void move_edge_steps(Cleanup *cleanup);

void note_dropped(Cleanup *cleanup, AllocatorRule rule, BlockId block, const Step *step);
void code_remove(Code *code, size_t first, size_t count);
void code_insert(Arena *arena, Code *code, size_t index, Step step);

static inline bool step_is_instruction(const Step *step)
{
    return step->kind == STEP_INSTRUCTION || step->kind == STEP_OMITTED;
}

/* The registers that any step reads and writes. */
typedef struct {
    RegSet reads;
    RegSet writes;
} Effect;

Effect effect_of(const Cleanup *cleanup, const Step *step);
#endif
