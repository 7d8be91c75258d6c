#include "lsra/scan/cost.h"

#include <math.h>

static void add_up(const Appraisal *appraisal, const Number *weights, RegisterCosts *totals)
{
    for (uint32_t group = appraisal->groups.first; group < appraisal->groups.end;
         group += SPAN_GROUPS) {
        LaneGroup sums[SPAN_GROUPS] = {{0}};
        for (size_t i = 0; i < appraisal->ranking_count; i++) {
            const FeatureTerm *term = &appraisal->terms[i];
            float weight = number_value(weights[term->feature]);
#pragma GCC unroll 4
            for (size_t j = 0; j < SPAN_GROUPS; j++)
                sums[j] += weight * term->costs.groups[group + j];
        }
        memcpy(&totals->groups[group], sums, sizeof sums);
    }
}

static RegSet cheapest_of(const RegisterCosts *totals, RegSet registers)
{
    float lowest = INFINITY;
    for (RegSet rest = registers; rest != 0;)
        lowest = lesser(totals->of[regset_pop(&rest)], lowest);
    RegSet cheapest = 0;
    while (registers != 0) {
        Register reg = regset_pop(&registers);
        cheapest |= (RegSet)(totals->of[reg] <= lowest) << reg;
    }
    return cheapest;
}

static bool is_memory_cheaper(const Appraisal *appraisal, const Number *weights, Register reg)
{
    float memory = 0;
    float taking = 0;
    for (const FeatureTerm *term = appraisal->terms; term < appraisal->terms + appraisal->count;
         term++) {
        float cost = number_value(weights[term->feature]) * term->costs.of[reg];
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

    RegisterCosts totals;
    add_up(appraisal, weights, &totals);
    RegSet cheapest = cheapest_of(&totals, eligible);
    selection->candidates = cheapest;
    selection->is_refused = appraisal->count > appraisal->ranking_count &&
                            is_memory_cheaper(appraisal, weights, regset_lowest(cheapest));
}
