#include "lsra/scan/stretch.h"

#include <string.h>

#include "lsra/scan/registers.h"

enum {
    /* A large snapshot must be worth its cost, so it is followed by a longer stretch. */
    REFS_FOR_EACH_CARRIED_VALUE = 2,
    PENDING_SLOTS_FOR_EACH_REF = 4,
};

typedef struct {
    Arena *arena;
    const Plan *plan;
    bool *is_touched;       /* by value */
    uint32_t *last_readers; /* by exit slot: the position of the last block that inherits it */
} Cutter;

static const PlanBlock *block_at(const Plan *plan, size_t position)
{
    return &plan->blocks[plan->order[position]];
}

static void find_last_readers(Cutter *cutter)
{
    const Plan *plan = cutter->plan;
    for (uint32_t position = 0; position < plan->method->blocks.count; position++) {
        Range entry = block_at(plan, position)->entry;
        for (uint32_t slot = entry.first; slot < entry.end; slot++) {
            if (plan->slots[slot].source != NO_ID)
                cutter->last_readers[plan->slots[slot].source] = position;
        }
    }
}

static void touch(Cutter *cutter, Stretch *stretch, ValueId value)
{
    if (value != NO_ID && !cutter->is_touched[value]) {
        cutter->is_touched[value] = true;
        ARRAY_PUSH(cutter->arena, &stretch->fresh, value);
    }
}

static void extend(Cutter *cutter, Stretch *stretch, size_t least_refs)
{
    const Plan *plan = cutter->plan;
    size_t length = least_refs + REFS_FOR_EACH_CARRIED_VALUE * stretch->carried.count +
                    stretch->pending.count / PENDING_SLOTS_FOR_EACH_REF;
    do {
        const PlanBlock *block = block_at(plan, stretch->positions.end++);
        stretch->refs.end = block->exposed_uses.end;
        stretch->slots.end = block->exit.end;
    } while (stretch->positions.end < plan->method->blocks.count &&
             stretch->refs.end - stretch->refs.first < length);

    for (RefId id = stretch->refs.first; id < stretch->refs.end; id++) {
        const Ref *ref = &plan->refs[id];
        touch(cutter, stretch, ref->value);
        if (ref->is_last_use) /* which tells the related value what to prefer */
            touch(cutter, stretch, plan->intervals[ref->value].related);
    }
}

static void pass_values_on(Cutter *cutter, const IdList *values, Stretch *from, Stretch *to)
{
    for (size_t i = 0; i < values->count; i++) {
        bool goes_on = cutter->plan->intervals[values->items[i]].last >= from->refs.end;
        ARRAY_PUSH(cutter->arena, goes_on ? &to->carried : &from->finished, values->items[i]);
    }
}

static void pass_slot_on(Cutter *cutter, uint32_t slot, Stretch *to)
{
    if (cutter->last_readers[slot] > to->positions.first)
        ARRAY_PUSH(cutter->arena, &to->pending, slot);
}

static Stretch stretch_after(Cutter *cutter, Stretch *done)
{
    Stretch next = {
        .positions = {done->positions.end, done->positions.end},
        .refs.first = done->refs.end,
        .slots.first = done->slots.end,
    };
    pass_values_on(cutter, &done->carried, done, &next);
    pass_values_on(cutter, &done->fresh, done, &next);
    for (size_t i = 0; i < done->pending.count; i++)
        pass_slot_on(cutter, done->pending.items[i], &next);
    for (uint32_t slot = done->slots.first; slot < done->slots.end; slot++)
        pass_slot_on(cutter, slot, &next);
    return next;
}

Stretches stretches_of(Arena *arena, const Plan *plan, size_t least_refs)
{
    Cutter cutter = {arena, plan, ARENA_NEW(arena, bool, plan->method->values.count),
                     ARENA_NEW(arena, uint32_t, plan->slot_count)};
    find_last_readers(&cutter);
    Stretches stretches = {0};
    Stretch stretch = {.refs.first = NO_REF + 1};
    while (stretch.positions.first < plan->method->blocks.count) {
        Range entry = block_at(plan, stretch.positions.first)->entry;
        for (uint32_t slot = entry.first; slot < entry.end; slot++)
            ARRAY_PUSH(arena, &stretch.pending, slot);
        extend(&cutter, &stretch, least_refs);
        Stretch next = stretch_after(&cutter, &stretch);
        ARRAY_PUSH(arena, &stretches, stretch);
        stretch = next;
    }
    return stretches;
}

typedef struct {
    ValueId occupant;
    ValueId remembered;
    Location occupant_next;
    float spill_cost;
} LinkedRegister;

/* After the states come a LinkedRegister for each that is linked, and the pending slots. */
struct Snapshot {
    RegSet linked;
    RegSet busy;
    RegSet constants;
    RegSet optional_reloads;
    RegSet ever_used;
    IntervalState states[]; /* of the carried values */
};

size_t snapshot_limit(const Stretch *stretch)
{
    return sizeof(Snapshot) + stretch->carried.count * sizeof(IntervalState) +
           MAX_REGISTERS * sizeof(LinkedRegister) + stretch->pending.count;
}

static LinkedRegister describe_linked(const Scan *scan, Register reg)
{
    const RegisterFile *registers = &scan->registers;
    assert(scan->states[registers->occupants[reg]].next != NO_REF &&
           "on entry to a block, every occupant has a reference left");
    ValueId remembered = registers->remembered[reg];
    if (remembered != NO_ID && scan->states[remembered].next == NO_REF)
        remembered = NO_ID;
    return (LinkedRegister){registers->occupants[reg], remembered, registers->occupant_next[reg],
                            registers->spill_costs[reg]};
}

size_t snapshot_take(const Scan *scan, const Stretch *stretch, Snapshot *snapshot)
{
    const RegisterFile *registers = &scan->registers;
    assert(registers->shared == 0 && "an argument is in the block of its call");
    /* Only write-through values ask which registers have been used. */
    RegSet ever_used = scan->plan->has_write_through ? registers->ever_used : 0;
    *snapshot = (Snapshot){registers->linked, registers->busy, registers->constants,
                           registers->optional_reloads, ever_used};
    for (size_t i = 0; i < stretch->carried.count; i++)
        memcpy(&snapshot->states[i], &scan->states[stretch->carried.items[i]],
               sizeof(IntervalState));
    LinkedRegister *linked = (LinkedRegister *)&snapshot->states[stretch->carried.count];
    for (RegSet rest = registers->linked; rest != 0;)
        *linked++ = describe_linked(scan, regset_pop(&rest));
    Register *pending = (Register *)linked;
    for (size_t i = 0; i < stretch->pending.count; i++)
        pending[i] = scan->boundaries[stretch->pending.items[i]];
    return (size_t)(pending + stretch->pending.count - (Register *)snapshot);
}

/* Returns what follows the linked registers. */
static const Register *restore_registers(RegisterFile *registers, const Snapshot *snapshot,
                                         const LinkedRegister *linked)
{
    for (RegSet vacated = registers->linked & ~snapshot->linked; vacated != 0;) {
        Register reg = regset_pop(&vacated);
        registers->occupant_next[reg] = NEVER;
        registers->spill_costs[reg] = 0;
    }
    for (RegSet rest = snapshot->linked; rest != 0; linked++) {
        Register reg = regset_pop(&rest);
        registers->occupants[reg] = linked->occupant;
        registers->remembered[reg] = linked->remembered;
        registers->occupant_next[reg] = linked->occupant_next;
        registers->spill_costs[reg] = linked->spill_cost;
    }
    registers->linked = snapshot->linked;
    registers->busy = snapshot->busy;
    registers->constants = snapshot->constants;
    registers->optional_reloads = snapshot->optional_reloads;
    registers->ever_used = snapshot->ever_used;
    return (const Register *)linked;
}

void snapshot_restore(Scan *scan, const Stretch *stretch, const Snapshot *snapshot)
{
    IntervalState *states = scan->states;
    for (size_t i = 0; i < stretch->carried.count; i++)
        memcpy(&states[stretch->carried.items[i]], &snapshot->states[i], sizeof *states);
    for (size_t i = 0; i < stretch->fresh.count; i++) {
        ValueId value = stretch->fresh.items[i];
        memcpy(&states[value], &scan->plan->initial_states[value], sizeof *states);
    }
    const Register *pending =
        restore_registers(&scan->registers, snapshot,
                          (const LinkedRegister *)&snapshot->states[stretch->carried.count]);
    for (size_t i = 0; i < stretch->pending.count; i++)
        scan->boundaries[stretch->pending.items[i]] = pending[i];
    scan->spills.count = 0;
}

/* After the spills come the outcomes, the boundaries, and which finished values were spilled. */
struct StretchRecord {
    uint32_t spill_count;
    RefId spills[]; /* those that reach back into earlier stretches */
};

static size_t size_of(Range range)
{
    return range.end - range.first;
}

size_t stretch_records_size(const Plan *plan)
{
    return plan->ref_count * sizeof(Outcome) + plan->slot_count + plan->method->values.count;
}

static size_t record_size(const Stretch *stretch)
{
    return sizeof(StretchRecord) + size_of(stretch->refs) * sizeof(Outcome) +
           size_of(stretch->slots) + stretch->finished.count;
}

const StretchRecord *stretch_record(Arena *arena, const Scan *scan, const Stretch *stretch)
{
    StretchRecord *record =
        arena_allocate(arena, record_size(stretch) + scan->spills.count * sizeof(RefId), 1);
    for (size_t i = 0; i < scan->spills.count; i++) {
        if (scan->spills.items[i] < stretch->refs.first)
            record->spills[record->spill_count++] = scan->spills.items[i];
    }
    Register *boundaries =
        mempcpy(&record->spills[record->spill_count], &scan->outcomes[stretch->refs.first],
                size_of(stretch->refs) * sizeof(Outcome));
    bool *is_spilled =
        mempcpy(boundaries, &scan->boundaries[stretch->slots.first], size_of(stretch->slots));
    for (size_t i = 0; i < stretch->finished.count; i++)
        is_spilled[i] = scan->states[stretch->finished.items[i]].is_spilled;
    return record;
}

void stretch_replay(Scan *scan, const Stretch *stretch, const StretchRecord *record)
{
    for (size_t i = 0; i < record->spill_count; i++)
        mark_spilled_after(scan, record->spills[i]);
    const Outcome *outcomes = (const Outcome *)&record->spills[record->spill_count];
    const Register *boundaries = (const Register *)(outcomes + size_of(stretch->refs));
    const bool *is_spilled = (const bool *)(boundaries + size_of(stretch->slots));
    memcpy(&scan->outcomes[stretch->refs.first], outcomes,
           size_of(stretch->refs) * sizeof *outcomes);
    memcpy(&scan->boundaries[stretch->slots.first], boundaries, size_of(stretch->slots));
    for (size_t i = 0; i < stretch->finished.count; i++)
        scan->states[stretch->finished.items[i]].is_spilled = is_spilled[i];
}
