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

/* The callee-saved registers that need no saving, unless the scan goes on to choose them. */
static inline RegSet unopened_registers(const Scan *scan)
{
    return scan->plan->method->target->callee_saved & ~scan->registers.ever_used &
           ~scan->outlook->claimed;
}

static inline bool arrives_in_slot(const Scan *scan, ValueId value)
{
    const Value *declared = &scan->plan->method->values.items[value];
    return declared->kind == VALUE_PARAMETER && declared->incoming == NO_REGISTER;
}

/* The store and the reload that spilling an active value would add, in a block of this weight.
 * Each goes to a colder place, if the value's references are there. */
static inline float price_of_spill(const Scan *scan, ValueId value, float weight)
{
    const Interval *interval = &scan->plan->intervals[value];
    const IntervalState *state = &scan->states[value];
    const RefOutlook *refs = scan->outlook->refs;
    float stores = lesser(weight, refs[state->recent].weight);
    if (interval->is_single_definition)
        stores = state->is_spilled ? 0 : lesser(stores, refs[interval->first].weight);
    float loads = lesser(weight, greater(refs[state->next].weight, refs[state->recent].later_uses));
    if (arrives_in_slot(scan, value)) {
        stores = interval->is_single_definition ? 0 : stores;
        /* If it has not been used yet, the prolog need not load it. */
        loads = state->recent == interval->first ? greater(loads - 1, 0) : loads;
    }
    const ClassOutlook *prices = prices_for(scan, value);
    return (interval->is_write_through ? 0 : prices->store * stores) + prices->load * loads;
}
#endif
