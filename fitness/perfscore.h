/* perfscore.h: block weight times instruction cost, over a method's final code. */
#ifndef FITNESS_PERFSCORE_H
#define FITNESS_PERFSCORE_H
#include "lsra/allocation.h"

typedef enum {
    PART_INSTRUCTIONS, /* the method's own, copies and omitted constants aside, at plain cost */
    PART_SPILLS,
    PART_RELOADS,
    PART_FOLDED, /* what folded operands add to the plain cost */
    PART_COPIES,
    PART_RESOLUTION, /* resolution steps of every kind, and the jumps of split edges */
    PART_SAVES,
    PART_COUNT,
} ScorePart;

typedef struct {
    double total;
    double parts[PART_COUNT];
    size_t instruction_count; /* in the final code, unweighted */
    RegSet saved;             /* the callee-saved registers that it writes */
} PerfScore;

/* So that other ways to the score can match it to the last bit, `total` is defined as this sum, in
 * this order, divided by COST_UNIT: the whole Cost of the prolog and the saves; each block's weight
 * times its whole Cost, by block; each split edge's weight times its whole Cost, by edge index. */
PerfScore perfscore_of(const Method *method, const Allocation *allocation);

const char *score_part_name(ScorePart part);
#endif
