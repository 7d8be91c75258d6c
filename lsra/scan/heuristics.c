#include "lsra/scan/heuristics.h"

#include <assert.h>
#include <math.h>

#include "lsra/scan/locations.h"

static void freeze(Selection *selection)
{
    if (selection->pool != 0)
        return;
    selection->own = selection->candidates & selection->situation->preferred;
    selection->pool = selection->own != 0 ? selection->own : selection->candidates;
}

static Location next_needed(const Situation *situation, Register reg)
{
    Location fixed = situation->next_fixed[reg];
    Location occupant = situation->occupant_next[reg];
    return fixed < occupant ? fixed : occupant;
}

/* A claim at the end of the range does not cut it short if it is the interval's own. */
static Location horizon(const Situation *situation, Register reg)
{
    Location location = next_needed(situation, reg);
    return location + (location == situation->range_end && regset_has(situation->demanded, reg));
}

static RegSet lasting_past(const Selection *selection, RegSet registers, Location location)
{
    const Situation *situation = selection->situation;
    registers &= selection->candidates;
    RegSet lasting = registers_past(situation->next_fixed, registers, location) &
                     registers_past(situation->occupant_next, registers, location);
    RegSet demanded = situation->demanded & registers;
    if (demanded != 0 && horizon(situation, regset_lowest(demanded)) > location)
        lasting |= demanded;
    return lasting;
}

/* The registers with the lowest rank so far. */
typedef struct {
    RegSet registers;
    uint64_t rank;
} Best;

static void consider(Best *best, Register reg, uint64_t rank)
{
    best->registers = rank < best->rank ? 0 : best->registers;
    best->rank = rank < best->rank ? rank : best->rank;
    best->registers |= (RegSet)(rank == best->rank) << reg;
}

static RegSet keep_free(Selection *selection)
{
    return selection->situation->free;
}

static RegSet keep_const_available(Selection *selection)
{
    return selection->situation->matching_constants;
}

static RegSet keep_this_assigned(Selection *selection)
{
    const Situation *situation = selection->situation;
    return situation->previous & situation->free & situation->preferred;
}

static RegSet keep_covers(Selection *selection)
{
    freeze(selection);
    return lasting_past(selection, selection->own, selection->situation->range_end);
}

static RegSet keep_own_preference(Selection *selection)
{
    freeze(selection);
    return selection->own & selection->situation->free;
}

static RegSet keep_covers_related(Selection *selection)
{
    const Situation *situation = selection->situation;
    freeze(selection);
    RegSet related = selection->pool & situation->free & situation->related_preferred;
    return lasting_past(selection, related, situation->related_last);
}

static RegSet keep_related_preference(Selection *selection)
{
    return selection->situation->related_preferred & selection->situation->free;
}

static RegSet keep_caller_callee(Selection *selection)
{
    return selection->situation->save_set & selection->situation->free;
}

static RegSet keep_unassigned(Selection *selection)
{
    const Situation *situation = selection->situation;
    freeze(selection);
    RegSet pool = selection->pool & selection->candidates;
    return registers_past(situation->occupant_next, pool, situation->last);
}

static RegSet keep_covers_full(Selection *selection)
{
    const Situation *situation = selection->situation;
    freeze(selection);
    RegSet covering = lasting_past(selection, selection->pool & situation->free, situation->last);
    selection->covers_full_matched = covering != 0;
    return covering;
}

static RegSet keep_best_fit(Selection *selection)
{
    const Situation *situation = selection->situation;
    RegSet lasting = lasting_past(selection, selection->candidates, situation->last);
    Best best = {.rank = UINT64_MAX};
    for (RegSet rest = lasting != 0 ? lasting : selection->candidates; rest != 0;) {
        Register reg = regset_pop(&rest);
        Location until = horizon(situation, reg);
        consider(&best, reg, lasting != 0 ? until : NEVER - until);
    }
    return best.registers;
}

static RegSet keep_is_prev_reg(Selection *selection)
{
    return selection->covers_full_matched ? selection->situation->previous : 0;
}

static RegSet keep_reg_order(Selection *selection)
{
    const RegisterClass *register_class = selection->situation->register_class;
    for (size_t i = 0; i < register_class->order_count; i++) {
        if (regset_has(selection->candidates, register_class->order[i]))
            return regset_of(register_class->order[i]);
    }
    return 0;
}

static RegSet keep_spill_cost(Selection *selection)
{
    const Situation *situation = selection->situation;
    RegSet cheapest = 0;
    float lowest = INFINITY;
    for (RegSet rest = selection->candidates & ~situation->unspillable; rest != 0;) {
        Register reg = regset_pop(&rest);
        float cost = situation->spill_costs[reg];
        cheapest = cost < lowest ? 0 : cheapest;
        lowest = cost < lowest ? cost : lowest;
        cheapest |= (RegSet)(cost == lowest) << reg;
    }
    selection->is_refused = cheapest != 0 && situation->is_optional && lowest >= situation->weight;
    return cheapest;
}

static RegSet keep_far_next_ref(Selection *selection)
{
    Best best = {.rank = UINT64_MAX};
    for (RegSet rest = selection->candidates; rest != 0;) {
        Register reg = regset_pop(&rest);
        consider(&best, reg, NEVER - next_needed(selection->situation, reg));
    }
    return best.registers;
}

static RegSet keep_prev_reg_opt(Selection *selection)
{
    RegSet matching = selection->candidates & selection->situation->optional_reloads;
    return matching != 0 ? regset_of(regset_highest(matching)) : 0;
}

static RegSet keep_reg_num(Selection *selection)
{
    return regset_of(regset_lowest(selection->candidates));
}

static const struct {
    RegSet (*keep)(Selection *);
    bool needs_free; /* does nothing unless some candidate was free at the start */
} heuristics[HEURISTIC_COUNT] = {
    ['A' - 'A'] = {keep_free, true},
    ['B' - 'A'] = {keep_const_available, true},
    ['C' - 'A'] = {keep_this_assigned, true},
    ['D' - 'A'] = {keep_covers, true},
    ['E' - 'A'] = {keep_own_preference, true},
    ['F' - 'A'] = {keep_covers_related, true},
    ['G' - 'A'] = {keep_related_preference, true},
    ['H' - 'A'] = {keep_caller_callee, true},
    ['I' - 'A'] = {keep_unassigned, true},
    ['J' - 'A'] = {keep_covers_full, true},
    ['K' - 'A'] = {keep_best_fit, true},
    ['L' - 'A'] = {keep_is_prev_reg, true},
    ['M' - 'A'] = {keep_reg_order, true},
    ['N' - 'A'] = {keep_spill_cost, false},
    ['O' - 'A'] = {keep_far_next_ref, false},
    ['P' - 'A'] = {keep_prev_reg_opt, false},
    ['Q' - 'A'] = {keep_reg_num, false},
};

void selection_apply(Selection *selection, uint8_t heuristic)
{
    if (heuristics[heuristic].needs_free && selection->situation->free == 0)
        return;
    /* A heuristic that would reject every candidate abstains. */
    RegSet kept = heuristics[heuristic].keep(selection) & selection->candidates;
    selection->candidates = kept != 0 ? kept : selection->candidates;
}

Choice select_register(const Situation *situation, const Ordering *ordering)
{
    Selection selection = selection_start(situation);
    Choice choice = {0};
    /* Q leaves one candidate, so the loop ends there at the latest. */
    for (size_t i = 0; !selection_is_over(&selection); i++) {
        assert(i < HEURISTIC_COUNT);
        RegSet before = selection.candidates;
        choice.decided_by = ordering->step[i];
        selection_apply(&selection, choice.decided_by);
        choice.narrowed_by |= (uint32_t)(selection.candidates != before) << choice.decided_by;
    }
    choice.reg = selection_result(&selection);
    return choice;
}
