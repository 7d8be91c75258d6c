#include "lsra/scan/registers.h"

static void spill(Scan *scan, ValueId value)
{
    const Plan *plan = scan->plan;
    RefId id = scan->states[value].recent;
    const Ref *recent = &plan->refs[id];
    const PlanBlock *block = &plan->blocks[scan->block];
    bool is_in_block = id >= block->placeholders.first;
    if (recent->is_last_use && is_in_block)
        return;

    scan->states[value].is_spilled = true;
    if (ref_is_placeholder(recent))
        scan->boundaries[plan->ref_details[id].place] = NO_REGISTER;
    else
        scan->outcomes[id].is_spilled_after = true;
    if (!is_in_block)
        scan->boundaries[plan_find_slot(plan, block->entry, value)] = NO_REGISTER;
}

void evict(Scan *scan, ValueId value)
{
    /* A parameter that has yet to be placed only has to find another register. */
    bool is_unplaced = scan->plan->refs[scan->states[value].next].kind == REF_PARAMETER;
    if (is_active(scan, value) && !is_unplaced)
        spill(scan, value);
    unlink_home(scan, value);
}

void vacate(Scan *scan, RegSet registers)
{
    RegisterFile *file = &scan->registers;
    while ((registers & file->shared) != 0) {
        ValueId sharer = file->sharers[regset_lowest(registers & file->shared)];
        Register reg = scan->outcomes[scan->states[sharer].recent].reg;
        file->shared &= ~plan_footprint(scan->plan, sharer, reg);
        spill(scan, sharer);
    }
    while ((registers & file->linked) != 0)
        evict(scan, file->occupants[regset_lowest(registers & file->linked)]);
}

static void restore_remembered(Scan *scan, Register reg)
{
    ValueId value = scan->registers.remembered[reg];
    scan->registers.remembered[reg] = NO_ID;
    if (value == NO_ID)
        return;
    const IntervalState *state = &scan->states[value];
    if (state->home == NO_REGISTER && state->previous == reg && state->next != NO_REF) {
        link_home(scan, value, reg);
        refresh_home(scan, value);
    }
}

void release(Scan *scan, ValueId value)
{
    Register home = scan->states[value].home;
    if (home == NO_REGISTER)
        return;
    if (scan->states[value].next == NO_REF && scan->plan->intervals[value].constant == 0) {
        unlink_home(scan, value);
        restore_remembered(scan, home);
    } else {
        scan->registers.busy &= ~plan_footprint(scan->plan, value, home);
        refresh_home(scan, value);
    }
}
