/* prices.h: guesses at what a choice will add to the PerfScore. The scan must have an outlook. */
#ifndef LSRA_SCAN_PRICES_H
#define LSRA_SCAN_PRICES_H
#include "lsra/scan/scan.h"

static inline const ClassOutlook *prices_for(const Scan *scan, ValueId value)
{
    return &scan->outlook->classes[scan->plan->intervals[value].class_index];
}

static inline float weight_here(const Scan *scan)
{
    return bounded_weight(scan->plan->method->blocks.items[scan->block].weight);
}

/* The callee-saved registers that the method does not have to save so far. */
static inline RegSet unopened_registers(const Scan *scan)
{
    return scan->plan->method->target->callee_saved & ~scan->registers.ever_used &
           ~scan->plan->killed;
}

/* The store that spilling an active value would add, in a block of this weight. */
static inline float price_of_store(const Scan *scan, ValueId value, float weight)
{
    const Interval *interval = &scan->plan->intervals[value];
    const IntervalState *state = &scan->states[value];
    const RefOutlook *refs = scan->outlook->refs;
    if (interval->is_write_through || (interval->is_single_definition && state->is_spilled))
        return 0;
    weight = lesser(weight, refs[state->recent].weight);
    if (interval->is_single_definition)
        weight = lesser(weight, refs[interval->first].weight);
    return prices_for(scan, value)->store * weight;
}

/* And the reload. */
static inline float price_of_reload(const Scan *scan, ValueId value, float weight)
{
    const IntervalState *state = &scan->states[value];
    const RefOutlook *refs = scan->outlook->refs;
    float wanted = greater(refs[state->next].weight, refs[state->recent].later_uses);
    return prices_for(scan, value)->load * lesser(weight, wanted);
}
#endif
