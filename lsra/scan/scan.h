/* scan.h: the linear scan, which gives each reference a register or leaves it without.
 *
 * An eviction reaches back: it marks the victim's most recent reference, which may be blocks ago.
 * So the scan only records decisions, and code/ works out afterwards where each value really is. */
#ifndef LSRA_SCAN_SCAN_H
#define LSRA_SCAN_SCAN_H
#include "lsra/plan/outlook.h"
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

/* A value goes to a free register, where it would have been spilled. */
typedef struct {
    InstructionId node;
    ValueId value;
    Register to;
    bool follows_uses; /* or else it precedes them */
} Relocation;

/* A pure function of some facts and of a candidate's numbers. */
typedef uint8_t Decision(const void *facts, const Number *numbers);

/* All that the scan does with a candidate's ordering and numbers goes through these two, so that
 * whoever supplies them can tell which other candidates would do the same. */
typedef struct {
    Register (*select)(void *context, const Situation *situation);
    uint8_t (*decide)(void *context, Decision *decision, const void *facts);
    void *context;
    uint64_t features; /* the set of those that `select` needs */

    /* Answers that are known already. The scan uses them up before it asks anything. */
    const uint8_t *known;
    const uint8_t *known_end;
} Selector;

typedef struct {
    const Plan *plan;
    Arena *arena;
    const Outlook *outlook; /* NULL until a candidate needs it */
    const Candidate *candidate;
    Selector *selector; /* NULL to follow the candidate */
    Trace *trace;       /* or NULL */
    uint64_t features;  /* the set of those to measure at each selection */

    InstructionId node; /* NO_ID on entry to a block */
    RegSet busy_before; /* that instruction */
    bool is_past_uses;
    BlockId block;
    RefId group_end; /* of the current instruction's uses, or of its definitions */
    RegSet blocked;  /* needed by other operands of the current instruction */
    bool spills_at_definition;
    bool is_cached; /* so that prefetching would be wasted */
    bool is_loop_aware;
    bool relocates;
    Pin *pins; /* by value */
    RegisterFile registers;

    /* The results. */
    IntervalState *states; /* by value */
    Outcome *outcomes;     /* by reference */
    Register *boundaries;  /* by boundary slot */
    bool *is_pinned;       /* by boundary slot: it holds wherever the predecessor left the value */
    ARRAY(Relocation) relocations;
    ARRAY(RefId) spills; /* the references that evictions have marked */
} Scan;

/* Allocates the arrays, which serve for any number of runs. */
void scan_prepare(Scan *scan, Arena *arena, const Plan *plan);

/* The candidate must outlive the use of the results. */
void scan_run(Scan *scan, const Candidate *candidate);

/* The same in steps, by positions in the block order. Each step ends by entering the next block. */
void scan_start(Scan *scan, const Candidate *candidate);
void scan_blocks(Scan *scan, Range positions);

static inline bool scan_knows_answer(const Scan *scan)
{
    return scan->selector != NULL && scan->selector->known != scan->selector->known_end;
}

static inline uint8_t scan_decide(const Scan *scan, Decision *decision, const void *facts)
{
    if (scan_knows_answer(scan))
        return *scan->selector->known++;
    if (scan->selector != NULL)
        return scan->selector->decide(scan->selector->context, decision, facts);
    return decision(facts, scan->candidate->numbers);
}

/* Whether every definition of the value is stored, so that nothing else need be. */
static inline bool scan_is_always_in_memory(const Scan *scan, ValueId value)
{
    const Interval *interval = &scan->plan->intervals[value];
    return interval->is_write_through ||
           (interval->is_single_definition && scan->states[value].is_spilled &&
            scan->spills_at_definition);
}
#endif
