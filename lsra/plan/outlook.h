/* outlook.h: what lies ahead of each reference, for the features and for relocation. Like the plan,
 * it depends on no candidate; but it is large, so it is made only for those that need it. */
#ifndef LSRA_PLAN_OUTLOOK_H
#define LSRA_PLAN_OUTLOOK_H
#include "lsra/plan/plan.h"

enum {
    LANE_GROUP = 4,
    MAX_PARTNERS = 8, /* of one value: only its first copies count */
};

/* A class's prices, in PerfScore units. */
typedef struct {
    float move;
    float load;
    float store;
    float save;

    /* Its allocatable registers lie in this range, whose ends are multiples of LANE_GROUP. A row is
     * an array of floats for the range. */
    Range lanes;
} ClassOutlook;

/* A register is claimed where it is killed, or fixed for another value. */
typedef struct {
    const float *gap;       /* a row: the weight of the heaviest claim before the next reference */
    const float *conflicts; /* a row: the sum of this gap and the later ones */
    const float *hints; /* a row: the cost of the moves that references from here on would need */
    float weight;       /* of its block */
    float later_uses;   /* the sum of their weights */
} RefOutlook;

/* Two values are partners if one dies into the other, by a copy or a tied definition. */
typedef struct {
    ValueId value;
    float weight; /* of that instruction's block */
} Partner;

typedef ARRAY(Partner) Partners;

struct Outlook {
    ClassOutlook classes[MAX_CLASSES];
    RefOutlook *refs;
    Partners *partners; /* by value */
    BlockId *headers;   /* by block: of the innermost loop that holds it, or NO_ID */
    RegSet claimed;     /* anywhere in the method */
};

const Outlook *outlook_build(Arena *arena, const Plan *plan);

/* Above 0, and so low that no sum of weights, prices and a candidate's numbers overflows. */
static inline float bounded_weight(double weight)
{
    double positive = weight > 1e-7 ? weight : 1e-7;
    return (float)(positive < 1e15 ? positive : 1e15);
}

/* Neither argument is ever NaN, which fminf and fmaxf would have to allow for. */
static inline float lesser(float left, float right)
{
    return left < right ? left : right;
}

static inline float greater(float left, float right)
{
    return left > right ? left : right;
}
#endif
