/* registers.h: links between intervals and registers. Inline, since the scan does little else. */
#ifndef LSRA_SCAN_REGISTERS_H
#define LSRA_SCAN_REGISTERS_H
#include <assert.h>

#include "lsra/scan/scan.h"

static inline bool is_active(const Scan *scan, ValueId value)
{
    return (scan->states[value].footprint & scan->registers.busy) != 0;
}

float reference_weight(const Scan *scan, RefId id);

/* What the heuristics ask about a value's home, in both halves if that is a pair. */
static inline void describe_home(Scan *scan, const IntervalState *state, Location next, float cost)
{
    RegisterFile *registers = &scan->registers;
    size_t second = (size_t)state->home + state->is_pair;
    registers->occupant_next[state->home] = next;
    registers->occupant_next[second] = next;
    registers->spill_costs[state->home] = cost;
    registers->spill_costs[second] = cost;
}

/* Tells the value's home, if it has one, of its recent and next references. */
static inline void refresh_home(Scan *scan, ValueId value)
{
    const IntervalState *state = &scan->states[value];
    if (state->home == NO_REGISTER)
        return;
    const Ref *recent = &scan->plan->refs[state->recent];
    float cost = is_active(scan, value) ? recent->spill_cost : 0;
    if (state->is_spilled && is_active(scan, value))
        cost = reference_weight(scan, plan_paying_ref(scan->plan, state->recent));
    describe_home(scan, state, recent->next_location, cost);
    scan->registers.optional_reloads &= ~state->footprint;
    scan->registers.optional_reloads |= state->was_optional_reload ? state->footprint : 0;
}

static inline void prefer_register(Scan *scan, ValueId value, Register reg)
{
    RegSet *preferences = &scan->states[value].preferences;
    *preferences = preferences_merged(scan->plan, value, *preferences, regset_of(reg));
}

/* The value starts out inactive. */
static inline void link_home(Scan *scan, ValueId value, Register reg)
{
    RegisterFile *registers = &scan->registers;
    IntervalState *state = &scan->states[value];
    state->footprint = footprint_of(regset_of(reg), state->is_pair);
    assert(state->home == NO_REGISTER && "a value has one home at a time");
    assert((state->footprint & registers->linked) == 0 && "a register has one occupant at a time");
    state->home = reg;
    state->previous = reg;
    registers->linked |= state->footprint;
    registers->constants |= state->is_constant ? state->footprint : 0;
    registers->occupants[reg] = value;
    registers->occupants[reg + state->is_pair] = value;
}

static inline void activate(Scan *scan, ValueId value)
{
    scan->registers.busy |= scan->states[value].footprint;
    scan->registers.ever_used |= scan->states[value].footprint;
}

/* Takes away the value's home, if it has one, and stores nothing. */
static inline void unlink_home(Scan *scan, ValueId value)
{
    IntervalState *state = &scan->states[value];
    if (state->home == NO_REGISTER)
        return;
    RegisterFile *registers = &scan->registers;
    describe_home(scan, state, NEVER, 0);
    registers->linked &= ~state->footprint;
    registers->busy &= ~state->footprint;
    registers->constants &= ~state->footprint;
    registers->optional_reloads &= ~state->footprint;
    state->footprint = 0;
    state->home = NO_REGISTER;
}

/* Takes the register from a reference that has been scanned already. */
void mark_spilled_after(Scan *scan, RefId id);

/* Spills the value if it is active, and unlinks it. */
void evict(Scan *scan, ValueId value);

/* Evicts whatever is in these registers. */
void vacate(Scan *scan, RegSet registers);

/* After a last use. The link stays if the value comes back later, or is a constant. */
void release(Scan *scan, ValueId value);
#endif
