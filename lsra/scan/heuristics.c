#include "lsra/scan/heuristics.h"

#include <assert.h>
#include <math.h>

#include "lsra/plan/locations.h"
#include "lsra/scan/cost.h"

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

RegSet registers_lasting(const Situation *situation, RegSet registers, Location location)
{
    RegSet lasting = registers_past(situation->next_fixed, registers, location) &
                     registers_past(situation->occupant_next, registers, location);
    RegSet demanded = situation->demanded & registers;
    if (demanded != 0 && horizon(situation, regset_lowest(demanded)) > location)
        lasting |= demanded;
    return lasting;
}

static RegSet lasting_past(const Selection *selection, RegSet registers, Location location)
{
    return registers_lasting(selection->situation, registers & selection->candidates, location);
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

/* RyuJIT asserts if N or P meets a vacant register, which cannot happen after M. It also does if a
 * parameter takes the register of one that is yet to be placed, as M or Q could before A. */
const Heuristic heuristics[HEURISTIC_COUNT] = {
    ['A' - 'A'] = {"FREE", "free registers", .keep = keep_free, .needs_free = true},
    ['B' - 'A'] = {"CONST_AVAILABLE", "registers that hold the constant already",
                   .keep = keep_const_available, .needs_free = true},
    ['C' - 'A'] = {"THIS_ASSIGNED", "the previous register, if free and preferred",
                   .keep = keep_this_assigned, .needs_free = true},
    ['D' - 'A'] = {"COVERS", "preferred registers that last until the next reference",
                   .keep = keep_covers, .needs_free = true},
    ['E' - 'A'] = {"OWN_PREFERENCE", "free preferred registers", .keep = keep_own_preference,
                   .needs_free = true},
    ['F' - 'A'] = {"COVERS_RELATED", "free registers that suit the related interval to its end",
                   .keep = keep_covers_related, .needs_free = true},
    ['G' - 'A'] = {"RELATED_PREFERENCE", "free registers that the related interval prefers",
                   .keep = keep_related_preference, .needs_free = true},
    ['H' - 'A'] = {"CALLER_CALLEE", "free registers of the wanted kind, callee- or caller-saved",
                   .keep = keep_caller_callee, .needs_free = true},
    ['I' - 'A'] = {"UNASSIGNED", "registers whose occupant will not want them back in time",
                   .keep = keep_unassigned, .needs_free = true},
    ['J' - 'A'] = {"COVERS_FULL", "free registers that last for the whole interval",
                   .keep = keep_covers_full, .needs_free = true},
    ['K' - 'A'] = {"BEST_FIT", "the registers that last just long enough", .keep = keep_best_fit,
                   .needs_free = true},
    ['L' - 'A'] = {"IS_PREV_REG", "the previous register, once COVERS_FULL has matched",
                   .keep = keep_is_prev_reg, .needs_free = true, .acts_after = 'J'},
    ['M' - 'A'] = {"REG_ORDER", "the first in allocation order", .keep = keep_reg_order,
                   .needs_free = true, .is_final = true, .unsafe_until = 'A'},
    ['N' - 'A'] = {"SPILL_COST", "the registers that are cheapest to spill",
                   .keep = keep_spill_cost, .unsafe_until = 'M'},
    ['O' - 'A'] = {"FAR_NEXT_REF", "the registers that are next needed latest",
                   .keep = keep_far_next_ref},
    ['P' - 'A'] = {"PREV_REG_OPT", "a register that was just reloaded for an optional use",
                   .keep = keep_prev_reg_opt, .unsafe_until = 'M'},
    ['Q' - 'A'] = {"REG_NUM", "the lowest register number", .keep = keep_reg_num, .is_final = true,
                   .unsafe_until = 'A'},
};

void selection_apply(Selection *selection, uint8_t heuristic)
{
    if (heuristics[heuristic].needs_free && selection->situation->free == 0)
        return;
    /* A heuristic that would reject every candidate abstains. */
    RegSet kept = heuristics[heuristic].keep(selection) & selection->candidates;
    selection->candidates = kept != 0 ? kept : selection->candidates;
}

Choice selection_finish(Selection *selection, const uint8_t *letters, const Number *numbers)
{
    Choice choice = {0};
    /* Q leaves one candidate, so the loop ends there at the latest. */
    while (!selection_is_over(selection)) {
        RegSet before = selection->candidates;
        choice.decided_by = *letters++;
        if (choice.decided_by < HEURISTIC_COUNT)
            selection_apply(selection, choice.decided_by);
        else
            keep_cheapest(selection, numbers + weight_index(choice.decided_by, 0));
        choice.narrowed_by |= (uint32_t)(selection->candidates != before) << choice.decided_by;
    }
    choice.reg = selection_result(selection);
    return choice;
}

Choice select_register(const Situation *situation, const Ordering *ordering, const Number *numbers)
{
    assert(!regset_is_single(situation->candidates) && "a sole candidate needs no selection");
    Selection selection = selection_start(situation);
    return selection_finish(&selection, ordering->step, numbers);
}
