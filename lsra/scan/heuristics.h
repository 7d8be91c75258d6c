/* heuristics.h: the 17 heuristics, and the selection that runs them in a given order.
 * They see only a Situation, which says all that RyuJIT has worked out before it runs them. */
#ifndef LSRA_SCAN_HEURISTICS_H
#define LSRA_SCAN_HEURISTICS_H
#include "lsra/plan/plan.h"

typedef struct Appraisal Appraisal;

typedef struct {
    const RegisterClass *register_class;
    RegSet candidates; /* at least two; busy registers are among them */
    RegSet free;       /* the candidates without an active occupant */
    RegSet preferred;
    RegSet related_preferred;
    RegSet save_set;           /* callee-saved or caller-saved, whichever the interval wants */
    RegSet matching_constants; /* hold the constant that is being defined */
    RegSet previous;           /* the interval's previous register, if any */
    RegSet demanded;           /* by the reference at the range's end, if that is fixed */
    RegSet unspillable;        /* their occupants need them at this location */
    RegSet optional_reloads;   /* their occupants' recent references were optional reloads */

    Location range_end;
    Location last;
    Location related_last;
    bool is_optional;
    float weight;

    /* By register; only the candidates' entries count. Locations are padded by LOCATION_SPAN. */
    const Location *next_fixed;
    const Location *occupant_next;
    const float *spill_costs;

    const Appraisal *appraisal; /* the features, if a cost heuristic may run */
} Situation;

/* Those of the candidates in `registers` that nothing else needs until after the location. */
RegSet registers_lasting(const Situation *situation, RegSet registers, Location location);

typedef struct {
    Register reg; /* NO_REGISTER if an optional reference was refused one */
    uint8_t decided_by;
    uint32_t narrowed_by;
} Choice;

/* `numbers` are a candidate's. They are read only for letters after Q. */
Choice select_register(const Situation *situation, const Ordering *ordering, const Number *numbers);

/* The same, a step at a time. */
typedef struct {
    const Situation *situation;
    RegSet candidates;

    /* Frozen by whichever of D, E, F, I and J runs first; `pool` is empty until then. */
    RegSet own;
    RegSet pool;

    bool covers_full_matched;
    bool is_refused;
} Selection;

static inline Selection selection_start(const Situation *situation)
{
    return (Selection){.situation = situation, .candidates = situation->candidates};
}

typedef struct {
    const char *name; /* RyuJIT's */
    const char *summary;
    RegSet (*keep)(Selection *);
    bool needs_free;   /* does nothing unless some candidate was free at the start */
    bool is_final;     /* leaves one candidate, if it does anything */
    char acts_after;   /* 0, or the letter before which it does nothing */
    char unsafe_until; /* 0, or the letter before which an unpatched RyuJIT may assert in it */
} Heuristic;

/* By letter. */
extern const Heuristic heuristics[HEURISTIC_COUNT];

void selection_apply(Selection *selection, uint8_t heuristic);
Choice selection_finish(Selection *selection, const uint8_t *letters, const Number *numbers);

static inline bool selection_is_over(const Selection *selection)
{
    return (selection->candidates & (selection->candidates - 1)) == 0 || selection->is_refused;
}

static inline Register selection_result(const Selection *selection)
{
    return selection->is_refused ? NO_REGISTER : regset_lowest(selection->candidates);
}
#endif
