#include "lsra/scan/choice.h"

#include "lsra/orderings.h"
#include "lsra/scan/features.h"
#include "lsra/scan/registers.h"

enum {
    MAX_RELATIONS = 128, /* followed in one selection, or a long chain would take quadratic time */
};

/* What the heuristics see of pairs: each first register stands for both. */
typedef struct {
    Location next_fixed[MAX_REGISTERS + LOCATION_SPAN];
    Location occupant_next[MAX_REGISTERS + LOCATION_SPAN];
    float spill_costs[MAX_REGISTERS];
} PairView;

/* What following an interval's relations finds. */
typedef struct {
    ValueId related;  /* NO_ID if the relation is dropped */
    ValueId furthest; /* the last relation reached */
    RegSet preferences;
    bool prefers_callee_saved;
} Chain;

static RegSet current_preferences(const Scan *scan, ValueId value)
{
    const IntervalState *state = &scan->states[value];
    return state->previous != NO_REGISTER ? regset_of(state->previous) : state->preferences;
}

static const Ref *range_end_of(const Plan *plan, const Ref *ref)
{
    bool ends_here = ref->is_last_use || ref->next == NO_REF || ref->is_spilled_after;
    return ends_here ? ref : &plan->refs[ref->next];
}

static const Ref *next_ref_of(const Scan *scan, ValueId value)
{
    return &scan->plan->refs[scan->states[value].next];
}

static bool is_defined_next(const Scan *scan, ValueId value)
{
    if (value == NO_ID)
        return false;
    const Ref *next = next_ref_of(scan, value);
    return next->kind == REF_DEFINITION || ref_is_placeholder(next);
}

static Chain follow_relations(const Scan *scan, ValueId related, Location range_end)
{
    const Plan *plan = scan->plan;
    if (!is_defined_next(scan, related))
        return (Chain){.related = NO_ID, .furthest = NO_ID};
    Chain chain = {related, related, current_preferences(scan, related), false};

    ValueId step = related;
    for (size_t i = 0; i < MAX_RELATIONS && is_defined_next(scan, step); i++) {
        RegSet common = chain.preferences & current_preferences(scan, step);
        if (common == 0 || (regset_is_single(common) && (common & scan->registers.busy) != 0))
            break;
        chain.preferences = common;
        const Ref *definition = next_ref_of(scan, step);
        if (definition->location <= range_end)
            break;
        range_end = range_end_of(plan, definition)->location;
        chain.furthest = step;
        chain.prefers_callee_saved |= plan->intervals[step].prefers_callee_saved;
        step = plan->intervals[step].related;
    }
    return chain;
}

/* The location that the register had best last until. */
static Location last_of(const Scan *scan, const Ref *ref, ValueId furthest, const Ref *range_end)
{
    const Interval *intervals = scan->plan->intervals;
    if (intervals[ref->value].is_memory_only)
        return ref_end(ref);
    if (furthest != NO_ID && scan->states[furthest].previous == NO_REGISTER &&
        !intervals[furthest].is_write_through &&
        next_ref_of(scan, furthest)->location >= range_end->location)
        return intervals[furthest].last_end;
    return intervals[ref->value].last_end;
}

static void describe_saving(const Scan *scan, const Interval *interval, bool prefers_callee_saved,
                            Situation *situation)
{
    RegSet callee_saved = scan->plan->method->target->callee_saved;
    situation->save_set = prefers_callee_saved ? callee_saved : ~callee_saved;
    if (prefers_callee_saved && interval->is_write_through) {
        /* A register that some instruction kills is saved in any case. */
        RegSet unused = callee_saved & ~scan->registers.ever_used & ~scan->plan->killed;
        situation->save_set &= ~unused;
        situation->preferred &= ~unused;
    }
}

static void describe_interval(const Scan *scan, const Ref *ref, Purpose purpose,
                              Situation *situation)
{
    const Plan *plan = scan->plan;
    const Interval *interval = &plan->intervals[ref->value];
    const IntervalState *state = &scan->states[ref->value];
    RegSet preferred = state->preferences & ref->permitted;
    situation->preferred = preferred != 0 ? preferred : ref->permitted;
    situation->previous = state->previous != NO_REGISTER ? regset_of(state->previous) : 0;

    const Ref *range_end = range_end_of(plan, ref);
    Chain chain = follow_relations(scan, purpose == FOR_COPY ? NO_ID : interval->related,
                                   range_end->location);
    situation->related_preferred = chain.preferences;
    situation->related_last = range_end->location;
    if (chain.related != NO_ID && !plan->intervals[chain.related].is_write_through)
        situation->related_last = plan->intervals[chain.related].last_location;

    /* RyuJIT is slow to spend a callee-saved register on a floating-point value. */
    if (situation->register_class->is_floating) {
        range_end = ref;
        chain.furthest = NO_ID;
        chain.prefers_callee_saved = false;
    }
    situation->range_end = ref_end(range_end);
    situation->demanded = range_end->fixed != NO_REGISTER ? regset_of(range_end->fixed) : 0;
    situation->last = last_of(scan, ref, chain.furthest, range_end);
    describe_saving(scan, interval, interval->prefers_callee_saved || chain.prefers_callee_saved,
                    situation);
}

static RegSet matching_constants(const Scan *scan, const Ref *ref)
{
    const Interval *intervals = scan->plan->intervals;
    uint64_t constant = intervals[ref->value].constant;
    if (constant == 0 || ref->kind != REF_DEFINITION)
        return 0;
    RegSet matching = 0;
    for (RegSet rest = scan->registers.constants & ref->permitted; rest != 0;) {
        Register reg = regset_pop(&rest);
        if (intervals[scan->registers.occupants[reg]].constant == constant)
            matching |= regset_of(reg);
    }
    return matching;
}

/* The homes that the later references at this location cannot do without. */
static RegSet needed_here(const Scan *scan, RefId id)
{
    if (ref_is_placeholder(&scan->plan->refs[id]))
        return 0;
    RegSet needed = 0;
    for (RefId later = id + 1; later < scan->group_end; later++) {
        const Ref *ref = &scan->plan->refs[later];
        if (!ref->is_optional)
            needed |= scan->states[ref->value].footprint;
    }
    return needed;
}

static Location earlier_of_pair(const Location *locations, Register first)
{
    return locations[first] < locations[first + 1] ? locations[first] : locations[first + 1];
}

static void view_as_pairs(Situation *situation, PairView *view)
{
    for (RegSet rest = situation->candidates; rest != 0;) {
        Register first = regset_pop(&rest);
        const float *costs = &situation->spill_costs[first];
        view->next_fixed[first] = earlier_of_pair(situation->next_fixed, first);
        view->occupant_next[first] = earlier_of_pair(situation->occupant_next, first);
        view->spill_costs[first] = costs[0] > costs[1] ? costs[0] : costs[1];
    }
    situation->next_fixed = view->next_fixed;
    situation->occupant_next = view->occupant_next;
    situation->spill_costs = view->spill_costs;
    situation->unspillable = places_touching(situation->unspillable, true);
}

static RegSet free_among(const Scan *scan, const Ref *ref, RegSet candidates)
{
    return candidates & ~places_touching(scan->registers.busy, ref->is_pair);
}

static Choice run_heuristics(Scan *scan, RefId id, RegSet candidates, Purpose purpose,
                             Location *last)
{
    const Plan *plan = scan->plan;
    const Ref *ref = &plan->refs[id];
    RegSet free = free_among(scan, ref, candidates);
    /* RyuJIT's P also matches vacant registers, but only on the target that has pairs. */
    RegSet vacant = plan->has_pairs ? ~scan->registers.linked : 0;
    Situation situation = {
        .register_class = plan_class(plan, ref->value),
        .candidates = candidates,
        .free = free,
        .matching_constants = matching_constants(scan, ref),
        .unspillable = needed_here(scan, id),
        .optional_reloads = scan->registers.optional_reloads | vacant,
        .is_optional = ref->is_optional && purpose == FOR_HOME,
        .weight = ref->is_optional ? reference_weight(scan, id) : 0,
        .next_fixed = plan->next_fixed + ref->next_fixed,
        .occupant_next = scan->registers.occupant_next,
        .spill_costs = scan->registers.spill_costs,
    };
    describe_interval(scan, ref, purpose, &situation);
    *last = situation.last;
    if (scan_knows_answer(scan))
        return (Choice){.reg = *scan->selector->known++};
    PairView view;
    if (ref->is_pair)
        view_as_pairs(&situation, &view);
    Appraisal appraisal;
    if (scan->features != 0) {
        appraise(scan, id, &situation, &appraisal);
        situation.appraisal = &appraisal;
    }
    if (scan->selector != NULL)
        return (Choice){.reg = scan->selector->select(scan->selector->context, &situation)};
    return select_register(&situation, &scan->candidate->ordering, scan->candidate->numbers);
}

static void record_pick(const Scan *scan, RefId id, RegSet candidates, Choice choice)
{
    const Plan *plan = scan->plan;
    const Ref *ref = &plan->refs[id];
    RegSet victims = ref_footprint(ref, choice.reg) & scan->registers.busy;
    Pick pick = {
        .block = scan->block,
        .operand = ref_is_operand(ref) ? plan->ref_details[id].place : NO_ID,
        .value = ref->value,
        .candidates = candidates,
        .chosen = choice.reg,
        .decided_by = choice.decided_by,
        .narrowed_by = choice.narrowed_by,
        .decider = heuristic_name(choice.decided_by),
        .evicted = victims != 0 ? scan->registers.occupants[regset_lowest(victims)] : NO_ID,
    };
    ARRAY_PUSH(scan->arena, scan->trace, pick);
}

/* An inactive occupant that the newcomer will have left again by the time that it is needed. */
static ValueId occupant_to_remember(const Scan *scan, ValueId value, Register reg, Location last)
{
    const RegisterFile *registers = &scan->registers;
    if (!regset_has(registers->linked & ~registers->busy, reg) ||
        registers->occupant_next[reg] <= last)
        return NO_ID;
    ValueId occupant = registers->occupants[reg];
    const Interval *intervals = scan->plan->intervals;
    return intervals[value].is_pair || intervals[occupant].is_pair ? NO_ID : occupant;
}

Register choose_register(Scan *scan, RefId id, RegSet candidates, Purpose purpose)
{
    const Ref *ref = &scan->plan->refs[id];
    assert((candidates != 0 || ref_is_placeholder(ref)) &&
           "the plan leaves each operand a register");
    Location last = NEVER;
    Choice choice = {NO_REGISTER, DECIDED_BY_CONSTRAINTS, 0};
    if (ref->kind == REF_PARAMETER) /* none may evict another */
        candidates = free_among(scan, ref, candidates);
    if (regset_is_single(candidates))
        choice.reg = regset_lowest(candidates);
    else if (!ref_is_placeholder(ref) || free_among(scan, ref, candidates) != 0)
        choice = run_heuristics(scan, id, candidates, purpose, &last);
    if (scan->trace != NULL)
        record_pick(scan, id, candidates, choice);
    if (choice.reg == NO_REGISTER)
        return NO_REGISTER;

    assert(regset_has(candidates, choice.reg) && "a selection only narrows its candidates");
    RegisterFile *registers = &scan->registers;
    RegSet footprint = ref_footprint(ref, choice.reg);
    registers->remembered[choice.reg] = occupant_to_remember(scan, ref->value, choice.reg, last);
    if ((footprint & (registers->linked | registers->shared)) != 0) {
        RegSet reusable = matching_constants(scan, ref) & ~registers->busy;
        scan->outcomes[id].reuses_constant =
            regset_has(reusable, choice.reg) &&
            (ref->fixed == NO_REGISTER || ref->fixed == choice.reg);
        vacate(scan, footprint);
    }
    if (scan->plan->intervals[ref->value].is_local)
        prefer_register(scan, ref->value, choice.reg);
    return choice.reg;
}
