/* scan.h: the linear scan, which gives each reference a register or leaves it without.
 *
 * An eviction reaches back: it marks the victim's most recent reference, which may be blocks ago.
 * So the scan only records decisions, and code/ works out afterwards where each value really is. */
#ifndef LSRA_SCAN_SCAN_H
#define LSRA_SCAN_SCAN_H
#include "lsra/scan/heuristics.h"

typedef struct {
    Register reg;  /* the operand's; NO_REGISTER if it is folded */
    Register home; /* the value's from here on: another register if the operand is a copy of it */
    bool is_spilled_after;
    bool reuses_constant;
} Outcome;

typedef struct {
    ValueId occupants[MAX_REGISTERS];                      /* of the linked registers */
    Location occupant_next[MAX_REGISTERS + LOCATION_SPAN]; /* NEVER for a vacant register */
    float spill_costs[MAX_REGISTERS];
    ValueId remembered[MAX_REGISTERS]; /* an inactive occupant to link again later, or NO_ID */
    ValueId sharers[MAX_REGISTERS];    /* of the shared registers */

    RegSet linked;
    RegSet busy;      /* linked to an active occupant */
    RegSet constants; /* linked to a constant */
    RegSet optional_reloads;
    RegSet shared; /* also hold an argument copied from their occupant, until its call */
    RegSet ever_used;
} RegisterFile;

/* Loop awareness has put a value in a register at a loop's header. */
typedef struct {
    uint32_t slot;
    RefId recent; /* the value's at that time: the pin holds only until its next reference */
} Pin;

/* Chooses among the candidates of a situation. */
typedef struct {
    Register (*select)(void *context, const Situation *situation);
    void *context;
} Selector;

typedef struct {
    const Plan *plan;
    Candidate candidate;
    const Selector *selector; /* NULL to follow the candidate's ordering */
    Trace *trace;             /* or NULL */
    Arena *trace_arena;

    BlockId block;
    RefId group_end; /* of the current instruction's uses, or of its definitions */
    RegSet blocked;  /* needed by other operands of the current instruction */
    bool spills_at_definition;
    bool is_cached; /* so that prefetching would be wasted */
    bool is_loop_aware;
    Pin *pins; /* by value */
    RegisterFile registers;

    /* The results. */
    IntervalState *states; /* by value */
    Outcome *outcomes;     /* by reference */
    Register *boundaries;  /* by boundary slot */
    bool *is_pinned;       /* by boundary slot: it holds wherever the predecessor left the value */
} Scan;

/* Allocates the arrays, which serve for any number of runs. */
void scan_prepare(Scan *scan, Arena *arena, const Plan *plan);
void scan_run(Scan *scan, const Candidate *candidate);

/* Whether every definition of the value is stored, so that nothing else need be. */
static inline bool scan_is_always_in_memory(const Scan *scan, ValueId value)
{
    const Interval *interval = &scan->plan->intervals[value];
    return interval->is_write_through ||
           (interval->is_single_definition && scan->states[value].is_spilled &&
            scan->spills_at_definition);
}
#endif
