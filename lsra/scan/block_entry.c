#include "lsra/scan/block_entry.h"

#include "lsra/scan/registers.h"

void move_in(Scan *scan, ValueId value, Register reg)
{
    RegisterFile *registers = &scan->registers;
    RegSet footprint = plan_footprint(scan->plan, value, reg);
    unlink_home(scan, value);
    while ((footprint & registers->linked) != 0)
        unlink_home(scan, registers->occupants[regset_lowest(footprint & registers->linked)]);
    registers->remembered[reg] = NO_ID;
    link_home(scan, value, reg);
    prefer_register(scan, value, reg);
    activate(scan, value);
    refresh_home(scan, value);
}

/* Returns whether some value that the predecessor left in memory is linked to a register. */
static bool inherit_registers(Scan *scan, Range entry)
{
    const BoundarySlot *slots = scan->plan->slots;
    const IntervalState *states = scan->states;
    Register *boundaries = scan->boundaries;
    bool has_unplaced = false;
    RegSet busy = 0;
    for (uint32_t slot = entry.first; slot < entry.end; slot++) {
        const IntervalState *state = &states[slots[slot].value];
        Register reg = slots[slot].source != NO_ID ? boundaries[slots[slot].source] : NO_REGISTER;
        boundaries[slot] = reg;
        has_unplaced |= reg == NO_REGISTER && state->home != NO_REGISTER;
        if (reg != state->home && reg != NO_REGISTER)
            move_in(scan, slots[slot].value, reg);
        busy |= reg != NO_REGISTER ? state->footprint : 0;
    }
    scan->registers.busy = busy;
    return has_unplaced;
}

/* A value that the predecessor left in memory keeps a register that nothing else has claimed. */
static void keep_unclaimed_registers(Scan *scan, const PlanBlock *block)
{
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        const BoundarySlot *entry = &scan->plan->slots[slot];
        if (scan->boundaries[slot] != NO_REGISTER)
            continue;
        if (block->starts_in_memory || scan->plan->intervals[entry->value].is_memory_only) {
            unlink_home(scan, entry->value);
        } else if (entry->source != NO_ID) {
            scan->boundaries[slot] = scan->states[entry->value].home;
            activate(scan, entry->value);
        }
    }
}

/* Spill costs are left as they are, as in RyuJIT, so an inactive occupant may keep a stale one. */
static void drop_finished_occupants(Scan *scan)
{
    RegisterFile *registers = &scan->registers;
    for (RegSet rest = registers->linked & ~registers->busy; rest != 0;) {
        Register reg = regset_pop(&rest);
        if (registers->occupant_next[reg] == NEVER && regset_has(registers->linked, reg))
            unlink_home(scan, registers->occupants[reg]);
    }
}

void enter_block(Scan *scan, const PlanBlock *block)
{
    if (inherit_registers(scan, block->entry))
        keep_unclaimed_registers(scan, block);
    drop_finished_occupants(scan);
}

void record_locations(Scan *scan, Range range)
{
    const BoundarySlot *slots = scan->plan->slots;
    const IntervalState *states = scan->states;
    Register *boundaries = scan->boundaries;
    RegSet busy = scan->registers.busy;
    for (uint32_t slot = range.first; slot < range.end; slot++) {
        const IntervalState *state = &states[slots[slot].value];
        boundaries[slot] = (state->footprint & busy) != 0 ? state->home : NO_REGISTER;
    }
}
