#include "lsra/scan/registers.h"

#include "lsra/options.h"
#include "lsra/scan/relocation.h"

/* Once a local is spilled, spilling it again matters less. */
float reference_weight(const Scan *scan, RefId id)
{
    const Ref *ref = &scan->plan->refs[id];
    float weight = scan->plan->ref_details[id].weight;
    if (!ref_is_operand(ref) || !scan->states[ref->value].is_spilled ||
        !scan->plan->intervals[ref->value].is_local)
        return weight;
    return scan_is_always_in_memory(scan, ref->value) ? weight / 2 : weight - 1;
}

typedef struct {
    double here;
    double there;
} BlockWeights;

static uint8_t decide_if_cold(const void *facts, const Number *numbers)
{
    const BlockWeights *weights = facts;
    return weights->here < (double)threshold_value(numbers, THRESHOLD_COLD_SHARE) * weights->there;
}

/* Whether loop awareness stores on the way into this block, and not at that reference. */
static bool is_cold_beside(const Scan *scan, RefId id)
{
    const Block *blocks = scan->plan->method->blocks.items;
    BlockWeights weights = {blocks[scan->block].weight,
                            blocks[scan->plan->ref_details[id].block].weight};
    return scan_decide(scan, decide_if_cold, &weights) != 0;
}

void mark_spilled_after(Scan *scan, RefId id)
{
    if (ref_is_placeholder(&scan->plan->refs[id]))
        scan->boundaries[scan->plan->ref_details[id].place] = NO_REGISTER;
    else
        scan->outcomes[id].is_spilled_after = true;
}

/* Has the value leave its register where it last had a reason to be in it. */
static void spill_after(Scan *scan, ValueId value, RefId recent)
{
    if (scan->is_loop_aware && scan->pins[value].recent == recent) {
        scan->boundaries[scan->pins[value].slot] = NO_REGISTER;
        return;
    }
    mark_spilled_after(scan, recent);
    ARRAY_PUSH(scan->arena, &scan->spills, recent);
}

static void spill(Scan *scan, ValueId value)
{
    const Plan *plan = scan->plan;
    RefId recent = scan->states[value].recent;
    const PlanBlock *block = &plan->blocks[scan->block];
    bool is_in_block = recent >= block->placeholders.first;
    if (is_in_block && plan->refs[recent].is_last_use)
        return;

    scan->states[value].is_spilled = true;
    if (!is_in_block) {
        uint32_t slot = plan_find_slot(plan, block->entry, value);
        assert(slot != NO_ID && "an active value that the block has not touched is live into it");
        scan->boundaries[slot] = NO_REGISTER;
    }
    if (is_in_block || !scan->is_loop_aware || !is_cold_beside(scan, recent))
        spill_after(scan, value, recent);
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
    if (scan->relocates && (registers & file->busy) != 0)
        relocate_occupants(scan, registers);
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
    if (scan->states[value].next == NO_REF && !scan->states[value].is_constant) {
        unlink_home(scan, value);
        restore_remembered(scan, home);
    } else {
        scan->registers.busy &= ~scan->states[value].footprint;
        refresh_home(scan, value);
    }
}
