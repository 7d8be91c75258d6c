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

/* Returns whether any live value is still to be placed. */
static bool inherit_registers(Scan *scan, const PlanBlock *block)
{
    bool has_unplaced = false;
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        const BoundarySlot *entry = &scan->plan->slots[slot];
        Register reg = entry->source != NO_ID ? scan->boundaries[entry->source] : NO_REGISTER;
        scan->boundaries[slot] = reg;
        if (reg == NO_REGISTER)
            has_unplaced = true;
        else if (scan->states[entry->value].home != reg)
            move_in(scan, entry->value, reg);
        else
            scan->registers.busy |= plan_footprint(scan->plan, entry->value, reg);
    }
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
    scan->registers.busy = 0;
    if (inherit_registers(scan, block))
        keep_unclaimed_registers(scan, block);
    drop_finished_occupants(scan);
}

void record_locations(Scan *scan, Range slots)
{
    for (uint32_t slot = slots.first; slot < slots.end; slot++) {
        ValueId value = scan->plan->slots[slot].value;
        scan->boundaries[slot] = is_active(scan, value) ? scan->states[value].home : NO_REGISTER;
    }
}
