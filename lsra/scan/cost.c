#include "lsra/scan/cost.h"

#include <math.h>

/* The compiler uses vector instructions for it where there are any. */
typedef float LaneGroup __attribute__((vector_size(LANE_GROUP * sizeof(float))));

static void add_up(const Appraisal *appraisal, const Number *weights, float *totals)
{
    for (uint32_t reg = appraisal->lanes.first; reg < appraisal->lanes.end; reg += LANE_GROUP) {
        LaneGroup sum = {0};
        for (const FeatureTerm *term = appraisal->terms; term < appraisal->terms + appraisal->count;
             term++) {
            LaneGroup costs;
            memcpy(&costs, &term->costs[reg], sizeof costs);
            if (term->kind != FEATURE_MEMORY)
                sum += number_value(weights[term->feature]) * costs;
        }
        memcpy(&totals[reg], &sum, sizeof sum);
    }
}

static bool is_memory_cheaper(const Appraisal *appraisal, const Number *weights, Register reg)
{
    float memory = 0;
    float taking = 0;
    for (const FeatureTerm *term = appraisal->terms; term < appraisal->terms + appraisal->count;
         term++) {
        float cost = number_value(weights[term->feature]) * term->costs[reg];
        if (term->kind == FEATURE_MEMORY)
            memory += cost;
        else if (term->kind != FEATURE_PREFERENCE)
            taking += cost;
    }
    return memory > 0 && memory < taking;
}

void keep_cheapest(Selection *selection, const Number *weights)
{
    const Situation *situation = selection->situation;
    const Appraisal *appraisal = situation->appraisal;
    bool may_evict = prices_eviction(weights);
    if (!may_evict && features_weighed(weights) == 0)
        return;
    RegSet eligible = selection->candidates & appraisal->places &
                      (may_evict ? ~situation->unspillable : situation->free);
    if (eligible == 0)
        return;

    float totals[MAX_REGISTERS];
    add_up(appraisal, weights, totals);
    RegSet cheapest = 0;
    float lowest = INFINITY;
    while (eligible != 0) {
        Register reg = regset_pop(&eligible);
        cheapest = totals[reg] < lowest ? 0 : cheapest;
        lowest = lesser(totals[reg], lowest);
        cheapest |= (RegSet)(totals[reg] == lowest) << reg;
    }
    selection->candidates = cheapest;
    selection->is_refused =
        situation->is_optional && is_memory_cheaper(appraisal, weights, regset_lowest(cheapest));
}
