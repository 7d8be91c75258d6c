#include "lsra/scan/relocation.h"

#include <assert.h>

#include "lsra/options.h"
#include "lsra/scan/block_entry.h"
#include "lsra/scan/prices.h"

/* Small shares, which mostly break ties between refuges. */
#define LATER_CONFLICTS_SHARE 0.06F
#define HINTS_SHARE 0.1F
#define OCCUPANT_SHARE 0.05F

/* A free register, and what it would cost to go there. */
typedef struct {
    Register reg;
    float opening;
    float conflict;
    float nuisance;
} Refuge;

typedef struct {
    float spill;
    float move;
    size_t count;
    Refuge refuges[MAX_REGISTERS];
} Offer;

static uint8_t decide_on_refuge(const void *facts, const Number *numbers)
{
    const Offer *offer = facts;
    float opening = threshold_value(numbers, THRESHOLD_MOVE_OPENING);
    float conflict = threshold_value(numbers, THRESHOLD_MOVE_CONFLICT);
    float least = offer->spill - threshold_value(numbers, THRESHOLD_MOVE_COST) * offer->move;
    Register best = NO_REGISTER;
    for (const Refuge *refuge = offer->refuges; refuge < offer->refuges + offer->count; refuge++) {
        float cost = opening * refuge->opening + conflict * refuge->conflict + refuge->nuisance;
        best = cost < least ? refuge->reg : best;
        least = lesser(cost, least);
    }
    return best;
}

/* The registers that the current instruction needs after the point where a move would go. */
static RegSet touched_registers(const Scan *scan)
{
    const Node *node = &scan->plan->nodes[scan->node];
    RefId first_definition = node->first_ref + node->use_count;
    RegSet touched = node->kills | (scan->is_past_uses ? 0 : scan->busy_before | scan->blocked);
    for (RefId id = node->first_ref; id < first_definition + node->definition_count; id++) {
        const Ref *ref = &scan->plan->refs[id];
        touched |= ref_footprint(ref, ref->fixed);
        if (scan->is_past_uses && id < first_definition)
            touched |= ref_footprint(ref, scan->outcomes[id].reg);
    }
    return touched;
}

/* The move goes before all of the instruction's uses or after them, so it cannot follow a
 * reference in the same group. */
static bool may_move(const Scan *scan, ValueId value)
{
    const Node *node = &scan->plan->nodes[scan->node];
    const IntervalState *state = &scan->states[value];
    RefId group_first = node->first_ref + (scan->is_past_uses ? node->use_count : 0);
    return state->recent < group_first && state->next != NO_REF &&
           !scan->plan->intervals[value].is_memory_only;
}

static Register choose_refuge(const Scan *scan, ValueId value, RegSet free)
{
    const IntervalState *state = &scan->states[value];
    const ClassOutlook *prices = prices_for(scan, value);
    const RefOutlook *recent = &scan->outlook->refs[state->recent];
    const RefOutlook *next = &scan->outlook->refs[state->next];
    const RegisterClass *register_class = plan_class(scan->plan, value);
    float weight = weight_here(scan);
    float spill = prices->load + prices->store;

    Offer offer;
    offer.spill = price_of_spill(scan, value, weight);
    offer.move = prices->move * weight;
    offer.count = 0;
    for (size_t i = 0; i < register_class->order_count; i++) {
        Register reg = register_class->order[i];
        if (!regset_has(free, reg))
            continue;
        size_t lane = reg - prices->lanes.first;
        RegSet footprint = footprint_of(regset_of(reg), state->is_pair);
        bool is_linked = (footprint & scan->registers.linked) != 0;
        offer.refuges[offer.count++] = (Refuge){
            .reg = reg,
            .opening = (footprint & unopened_registers(scan)) != 0 ? prices->save : 0,
            .conflict = spill * recent->gap[lane],
            .nuisance = LATER_CONFLICTS_SHARE * spill * lesser(weight, next->conflicts[lane]) +
                        HINTS_SHARE * lesser(offer.move, next->hints[lane]) +
                        (is_linked ? OCCUPANT_SHARE * offer.move : 0),
        };
    }
    return scan_decide(scan, decide_on_refuge, &offer);
}

static ValueId heaviest_occupant(const Scan *scan, RegSet registers)
{
    const Interval *intervals = scan->plan->intervals;
    ValueId heaviest = scan->registers.occupants[regset_pop(&registers)];
    while (registers != 0) {
        ValueId value = scan->registers.occupants[regset_pop(&registers)];
        heaviest = intervals[value].weight > intervals[heaviest].weight ? value : heaviest;
    }
    return heaviest;
}

void relocate_occupants(Scan *scan, RegSet vacated)
{
    if (scan->node == NO_ID)
        return;
    const RegisterFile *registers = &scan->registers;
    RegSet closed = vacated | touched_registers(scan) | registers->shared;
    for (RegSet rest = vacated & registers->busy; rest != 0;) {
        ValueId value = heaviest_occupant(scan, rest);
        const IntervalState *state = &scan->states[value];
        rest &= ~state->footprint;
        RegSet free = plan_places(scan->plan, value) &
                      ~places_touching(closed | registers->busy, state->is_pair);
        if (free == 0 || !may_move(scan, value))
            continue;
        Register refuge = choose_refuge(scan, value, free);
        if (refuge == NO_REGISTER)
            continue;
        assert(regset_has(free, refuge) && "a relocation disturbs no other value");
        move_in(scan, value, refuge);
        ARRAY_PUSH(scan->arena, &scan->relocations,
                   (Relocation){scan->node, value, refuge, scan->is_past_uses});
    }
}
