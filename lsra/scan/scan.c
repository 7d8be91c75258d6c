#include "lsra/scan/scan.h"

#include <string.h>

#include "lsra/options.h"
#include "lsra/scan/block_entry.h"
#include "lsra/scan/choice.h"
#include "lsra/scan/features.h"
#include "lsra/scan/registers.h"

enum {
    CACHED_REFS = 8000, /* a plan of about this size stays in the cache from one run to the next */
};

static inline void prefetch_for(const Scan *scan, const Ref *ref)
{
    __builtin_prefetch(&scan->states[ref->value]);
    __builtin_prefetch(&scan->plan->intervals[ref->value]);
    __builtin_prefetch(&scan->plan->refs[ref->next]);
    __builtin_prefetch(&scan->plan->next_fixed[ref->next_fixed]);
}

static inline const Ref *arrive_at(Scan *scan, RefId id)
{
    const Ref *ref = &scan->plan->refs[id];
    if (!scan->is_cached)
        prefetch_for(scan, ref + LOOK_AHEAD);
    IntervalState *state = &scan->states[ref->value];
    state->recent = id;
    state->next = ref->next;
    state->was_optional_reload = false;
    scan->outcomes[id] = (Outcome){0};
    return ref;
}

static inline RegSet conclude(Scan *scan, const Ref *ref, RefId id, Register reg)
{
    RegSet footprint = ref_footprint(ref, reg);
    scan->outcomes[id].reg = reg;
    scan->outcomes[id].home = scan->states[ref->value].home;
    scan->blocked |= footprint;
    refresh_home(scan, ref->value);
    return footprint;
}

static Register go_without(Scan *scan, ValueId value)
{
    unlink_home(scan, value);
    scan->states[value].is_spilled = true;
    return NO_REGISTER;
}

/* Makes the value active in the register that it is linked to, if that will do, or in a new one. */
static Register find_home(Scan *scan, RefId id, Purpose purpose)
{
    const Ref *ref = &scan->plan->refs[id];
    IntervalState *state = &scan->states[ref->value];
    if (ref->prefers_slot && purpose == FOR_HOME)
        return go_without(scan, ref->value);

    RegSet candidates = candidates_of(scan, ref);
    if (state->home == NO_REGISTER ||
        !regset_has(candidates & ~scan->registers.shared, state->home)) {
        unlink_home(scan, ref->value);
        Register reg = choose_register(scan, id, candidates, purpose);
        if (reg == NO_REGISTER) {
            assert(ref->is_optional && "only an optional reference goes without a register");
            state->previous = NO_REGISTER;
            return go_without(scan, ref->value);
        }
        link_home(scan, ref->value, reg);
    }
    activate(scan, ref->value);
    return state->home;
}

static bool is_claimed_here(const Scan *scan, const Ref *ref, Register reg)
{
    return ref->fixed == NO_REGISTER &&
           scan->plan->next_fixed[ref->next_fixed + reg] <= ref_end(ref);
}

static bool is_sharing(const Scan *scan, const Ref *ref)
{
    return ref->fixed != NO_REGISTER && regset_has(scan->registers.shared, ref->fixed) &&
           scan->registers.sharers[ref->fixed] == ref->value;
}

/* For a use that is not in a permitted register yet. */
static Register fetch(Scan *scan, const Ref *ref, RefId id)
{
    IntervalState *state = &scan->states[ref->value];
    if (!is_active(scan, ref->value)) {
        state->was_optional_reload = ref->is_optional;
        return find_home(scan, id, FOR_HOME);
    }
    if (is_claimed_here(scan, ref, state->home))
        return find_home(scan, id, FOR_NEW_HOME);
    return choose_register(scan, id, candidates_of(scan, ref), FOR_COPY);
}

/* Returns the registers that the operand takes up. */
static RegSet scan_use(Scan *scan, const Ref *ref, RefId id)
{
    const IntervalState *state = &scan->states[ref->value];
    if (is_active(scan, ref->value) && regset_has(ref->permitted, state->home))
        return conclude(scan, ref, id, state->home);
    if (!is_sharing(scan, ref))
        return conclude(scan, ref, id, fetch(scan, ref, id));

    RegSet footprint = ref_footprint(ref, ref->fixed);
    scan->registers.shared &= ~footprint;
    scan->outcomes[id] = (Outcome){.reg = ref->fixed, .home = ref->fixed};
    return footprint;
}

/* A live local that is in its argument's register already need not give it up before the call. */
static bool share_source(Scan *scan, RefId id)
{
    const Ref *ref = &scan->plan->refs[id];
    ValueId source = scan->plan->refs[id - 1].value;
    RegisterFile *registers = &scan->registers;
    RegSet footprint = ref_footprint(ref, ref->fixed);
    if (!is_active(scan, source) || scan->states[source].home != ref->fixed ||
        (registers->shared & footprint) != 0)
        return false;

    registers->shared |= footprint;
    while (footprint != 0)
        registers->sharers[regset_pop(&footprint)] = ref->value;
    scan->outcomes[id] = (Outcome){.reg = ref->fixed, .home = ref->fixed};
    return true;
}

static Register place_definition(Scan *scan, const Ref *ref, RefId id)
{
    Register home = find_home(scan, id, FOR_HOME);
    if (ref->fixed == NO_REGISTER || home == ref->fixed || home == NO_REGISTER)
        return home;
    /* The result arrives in its fixed register, and is moved on from there. */
    scan->blocked |= ref_footprint(ref, home);
    vacate(scan, ref_footprint(ref, ref->fixed));
    return ref->fixed;
}

/* Of several tied definitions, each may take its own use's register, and no other's. */
static RegSet scan_tied_definition(Scan *scan, const Ref *ref, RefId id, RegSet defined)
{
    RegSet source = ref_footprint(ref, scan->outcomes[id - ref->tied_offset].reg);
    scan->blocked &= ~source | defined;
    RegSet taken = conclude(scan, ref, id, place_definition(scan, ref, id));
    scan->blocked |= source;
    return taken;
}

/* Frees the registers that these references were the last to need. */
static void release_finished(Scan *scan, RefId first, RefId end)
{
    for (RefId id = first; id < end; id++) {
        const Ref *ref = &scan->plan->refs[id];
        if (ref->is_last_use) {
            ValueId related = scan->plan->intervals[ref->value].related;
            if (related != NO_ID && scan->outcomes[id].reg != NO_REGISTER)
                prefer_register(scan, related, scan->outcomes[id].reg);
            release(scan, ref->value);
        } else if (ref->is_spilled_after) {
            evict(scan, ref->value);
        }
    }
}

/* Returns the registers that the instruction's definitions must avoid. */
static RegSet scan_uses(Scan *scan, RefId first, RefId end)
{
    RegSet delay_free = 0;
    bool has_finished = false;
    scan->blocked = 0;
    scan->group_end = end;
    for (RefId id = first; id < end; id++) {
        const Ref *ref = arrive_at(scan, id);
        RegSet taken = scan_use(scan, ref, id);
        delay_free |= ref->is_delay_free ? taken : 0;
        has_finished |= ref->is_last_use || ref->is_spilled_after;
    }
    if (has_finished)
        release_finished(scan, first, end);
    return delay_free;
}

static void scan_definitions(Scan *scan, RefId first, RefId end, RegSet delay_free)
{
    bool has_finished = false;
    RegSet defined = 0;
    scan->blocked = delay_free;
    scan->group_end = end;
    for (RefId id = first; id < end; id++) {
        const Ref *ref = arrive_at(scan, id);
        if (ref->may_take_source)
            defined |= scan_tied_definition(scan, ref, id, defined);
        else if (!ref->may_share_source || !share_source(scan, id))
            defined |= conclude(scan, ref, id, place_definition(scan, ref, id));
        has_finished |= ref->is_last_use || ref->is_spilled_after;
    }
    if (has_finished)
        release_finished(scan, first, end);
}

static void scan_node(Scan *scan, InstructionId id)
{
    const Node *node = &scan->plan->nodes[id];
    RefId first_definition = node->first_ref + node->use_count;
    RegSet delay_free = 0;
    scan->node = id;
    scan->busy_before = scan->registers.busy;
    scan->is_past_uses = false;
    if (node->use_count > 0)
        delay_free = scan_uses(scan, node->first_ref, first_definition);
    scan->is_past_uses = true;
    if (node->kills != 0)
        vacate(scan, node->kills);
    if (node->definition_count > 0)
        scan_definitions(scan, first_definition, first_definition + node->definition_count,
                         delay_free);
}

static void receive_parameters(Scan *scan, Range placeholders)
{
    for (RefId id = placeholders.first; id < placeholders.end; id++) {
        const Ref *ref = &scan->plan->refs[id];
        Register incoming = scan->plan->method->values.items[ref->value].incoming;
        if (ref->kind == REF_PARAMETER && incoming != NO_REGISTER) {
            link_home(scan, ref->value, incoming);
            activate(scan, ref->value);
            describe_home(scan, &scan->states[ref->value], ref->location, 0);
        }
    }
}

static void scan_placeholder(Scan *scan, RefId id)
{
    const Ref *ref = arrive_at(scan, id);
    if (ref->kind == REF_PARAMETER && !ref->keeps_incoming)
        unlink_home(scan, ref->value);
    scan->boundaries[scan->plan->ref_details[id].place] = find_home(scan, id, FOR_HOME);
    refresh_home(scan, ref->value);
}

static void scan_block(Scan *scan, const PlanBlock *block)
{
    scan->node = NO_ID;
    if (scan->block == 0)
        receive_parameters(scan, block->placeholders);

    scan->blocked = 0;
    for (RefId id = block->placeholders.first; id < block->placeholders.end; id++)
        scan_placeholder(scan, id);
    if (scan->is_loop_aware && block->loop != NULL)
        enter_loop(scan, block->loop);
    for (InstructionId id = block->nodes.first; id < block->nodes.end; id++)
        scan_node(scan, id);
    for (RefId id = block->exposed_uses.first; id < block->exposed_uses.end; id++)
        refresh_home(scan, arrive_at(scan, id)->value);
    assert((scan->registers.busy & ~scan->registers.linked) == 0 && "a busy register is occupied");
    record_locations(scan, block->exit);
}

void scan_prepare(Scan *scan, Arena *arena, const Plan *plan)
{
    *scan = (Scan){
        .plan = plan,
        .arena = arena,
        .outlook = plan->outlook,
        .states = ARENA_NEW(arena, IntervalState, plan->method->values.count),
        .outcomes = ARENA_NEW(arena, Outcome, plan->ref_count),
        .boundaries = ARENA_NEW(arena, Register, plan->slot_count),
        .is_pinned = ARENA_NEW(arena, bool, plan->slot_count),
        .pins = ARENA_NEW(arena, Pin, plan->method->values.count),
    };
}

static void take_up(Scan *scan, const Candidate *candidate)
{
    scan->candidate = candidate;
    scan->spills_at_definition = option_is_on(candidate, OPTION_SPILL_AT_DEFINITION);
    scan->is_loop_aware = option_is_on(candidate, OPTION_LOOP_AWARENESS);
    scan->relocates = option_is_on(candidate, OPTION_MOVE_INSTEAD_OF_SPILL);
    scan->features = scan->selector != NULL ? scan->selector->features : features_used(candidate);
    if (scan->outlook == NULL && (scan->features != 0 || scan->relocates))
        scan->outlook = outlook_build(scan->arena, scan->plan);
}

void scan_start(Scan *scan, const Candidate *candidate)
{
    const Plan *plan = scan->plan;
    take_up(scan, candidate);
    scan->relocations.count = 0;
    scan->spills.count = 0;
    memset(scan->is_pinned, 0, plan->slot_count * sizeof *scan->is_pinned);
    if (scan->is_loop_aware)
        memset(scan->pins, 0xFF, plan->method->values.count * sizeof *scan->pins);
    memcpy(scan->states, plan->initial_states, plan->method->values.count * sizeof *scan->states);
    scan->registers = (RegisterFile){0};
    for (size_t reg = 0; reg < MAX_REGISTERS; reg++) {
        scan->registers.occupant_next[reg] = NEVER;
        scan->registers.remembered[reg] = NO_ID;
    }
    enter_block(scan, &plan->blocks[plan->order[0]]);
}

void scan_blocks(Scan *scan, Range positions)
{
    const Plan *plan = scan->plan;
    for (size_t i = positions.first; i < positions.end; i++) {
        scan->block = plan_block_at(plan, i);
        scan_block(scan, &plan->blocks[scan->block]);
        if (i + 1 < plan->method->blocks.count)
            enter_block(scan, &plan->blocks[plan->order[i + 1]]);
    }
}

void scan_run(Scan *scan, const Candidate *candidate)
{
    scan_start(scan, candidate);
    scan_blocks(scan, (Range){0, (uint32_t)scan->plan->method->blocks.count});
    scan->is_cached = scan->plan->ref_count <= CACHED_REFS;
}
