/* registers.h: links between intervals and registers. Inline, since the scan does little else. */
#ifndef LSRA_SCAN_REGISTERS_H
#define LSRA_SCAN_REGISTERS_H
#include "lsra/scan/scan.h"

static inline bool is_active(const Scan *scan, ValueId value)
{
    Register home = scan->states[value].home;
    return home != NO_REGISTER && regset_has(scan->registers.busy, home);
}

/* Once a local is spilled, spilling it again matters less. */
static inline float reference_weight(const Scan *scan, const Ref *ref)
{
    if (!ref_is_operand(ref) || !scan->states[ref->value].is_spilled ||
        !scan->plan->intervals[ref->value].is_local)
        return ref->weight;
    return scan_is_always_in_memory(scan, ref->value) ? ref->weight / 2 : ref->weight - 1;
}

/* Where eviction would only take the register from the recent reference, the next one pays. */
static inline float spill_cost(const Scan *scan, ValueId value)
{
    const Ref *recent = &scan->plan->refs[scan->states[value].recent];
    bool is_stored = scan->plan->intervals[value].is_local && ref_is_operand(recent);
    if (recent->is_optional && !is_stored && recent->next != NO_REF)
        return reference_weight(scan, &scan->plan->refs[recent->next]);
    return reference_weight(scan, recent);
}

/* Tells the value's home of its recent and next references. */
static inline void refresh_home(Scan *scan, ValueId value)
{
    const IntervalState *state = &scan->states[value];
    RegisterFile *registers = &scan->registers;
    RegSet footprint = plan_footprint(scan->plan, value, state->home);
    Location next = scan->plan->refs[state->next].location;
    float cost = (registers->busy & footprint) != 0 ? spill_cost(scan, value) : 0;

    registers->optional_reloads &= ~footprint;
    registers->optional_reloads |= state->was_optional_reload ? footprint : 0;
    while (footprint != 0) {
        Register reg = regset_pop(&footprint);
        registers->occupant_next[reg] = next;
        registers->spill_costs[reg] = cost;
    }
}

static inline void prefer_register(Scan *scan, ValueId value, Register reg)
{
    RegSet *preferences = &scan->states[value].preferences;
    *preferences = preferences_merged(scan->plan, value, *preferences, regset_of(reg));
}

/* The register must be vacant, and the value without a home. It starts out inactive. */
static inline void link_home(Scan *scan, ValueId value, Register reg)
{
    RegisterFile *registers = &scan->registers;
    RegSet footprint = plan_footprint(scan->plan, value, reg);
    scan->states[value].home = reg;
    scan->states[value].previous = reg;
    registers->linked |= footprint;
    registers->constants |= scan->plan->intervals[value].constant != 0 ? footprint : 0;
    while (footprint != 0)
        registers->occupants[regset_pop(&footprint)] = value;
}

static inline void activate(Scan *scan, ValueId value)
{
    RegSet footprint = plan_footprint(scan->plan, value, scan->states[value].home);
    scan->registers.busy |= footprint;
    scan->registers.ever_used |= footprint;
}

/* Takes away the value's home, if it has one, and stores nothing. */
static inline void unlink_home(Scan *scan, ValueId value)
{
    RegisterFile *registers = &scan->registers;
    RegSet footprint = plan_footprint(scan->plan, value, scan->states[value].home);
    scan->states[value].home = NO_REGISTER;
    registers->linked &= ~footprint;
    registers->busy &= ~footprint;
    registers->constants &= ~footprint;
    registers->optional_reloads &= ~footprint;
    while (footprint != 0) {
        Register reg = regset_pop(&footprint);
        registers->occupant_next[reg] = NEVER;
        registers->spill_costs[reg] = 0;
    }
}

/* Spills the value if it is active, and unlinks it. */
void evict(Scan *scan, ValueId value);

/* Evicts whatever is in these registers. */
void vacate(Scan *scan, RegSet registers);

/* After a last use. The link stays if the value comes back later, or is a constant. */
void release(Scan *scan, ValueId value);
#endif
