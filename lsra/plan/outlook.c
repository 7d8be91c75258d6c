/* outlook.c: a forward pass finds each reference's gap and partner, and a backward one sums them.
 */
#include "lsra/plan/outlook.h"

#include <math.h>

#include "lsra/plan/locations.h"

static const float zero_row[MAX_REGISTERS];

/* Where a value stands in the forward pass. */
typedef struct {
    RefId recent;
    Location since; /* claims after this are yet to be charged to it */
} Standing;

typedef struct {
    Arena *arena;
    const Plan *plan;
    Outlook *outlook;
    Standing *standings; /* by value */
    float **gaps;        /* by reference; NULL while nothing is claimed */
    RefId *heirs;        /* by reference: the definition that it dies into, or NO_REF */

    float weight; /* of the current block */
    Location now;
    Location latest_claim;
    Location claims[MAX_REGISTERS + LOCATION_SPAN]; /* by register: its latest */
    ValueId sharers[MAX_REGISTERS]; /* by register: the value that this claim spares, or NO_ID */
} Survey;

static ClassOutlook describe_class(const RegisterClass *register_class, RegSet allocatable)
{
    ClassOutlook described = {
        .move = (float)register_class->move / COST_UNIT,
        .load = (float)register_class->load / COST_UNIT,
        .store = (float)register_class->store / COST_UNIT,
        .save = (float)register_class->save / COST_UNIT,
    };
    if (allocatable != 0) {
        described.lanes.first = (uint32_t)regset_lowest(allocatable) / LANE_GROUP * LANE_GROUP;
        described.lanes.end = ((uint32_t)regset_highest(allocatable) / LANE_GROUP + 1) * LANE_GROUP;
    }
    return described;
}

static const ClassOutlook *class_of(const Survey *survey, ValueId value)
{
    return &survey->outlook->classes[survey->plan->intervals[value].class_index];
}

static size_t width_of(const ClassOutlook *prices)
{
    return prices->lanes.end - prices->lanes.first;
}

static void claim(Survey *survey, RegSet registers)
{
    survey->now++;
    survey->outlook->claimed |= registers;
    if (registers != 0)
        survey->latest_claim = survey->now;
    while (registers != 0) {
        Register reg = regset_pop(&registers);
        survey->claims[reg] = survey->now;
        survey->sharers[reg] = NO_ID;
    }
}

/* An argument claims its register from all but the value that it is a copy of. */
static void note_sharers(Survey *survey, RefId first, RefId end)
{
    for (RefId id = first; id < end; id++) {
        const Ref *ref = &survey->plan->refs[id];
        const Ref *copy = &survey->plan->refs[survey->standings[ref->value].recent];
        if (ref->fixed == NO_REGISTER || !copy->may_share_source || copy->fixed != ref->fixed)
            continue;
        for (RegSet rest = ref_footprint(ref, ref->fixed); rest != 0;)
            survey->sharers[regset_pop(&rest)] = copy[-1].value;
    }
}

static RegSet fixed_registers(const Plan *plan, RefId first, RefId end)
{
    RegSet fixed = 0;
    for (RefId id = first; id < end; id++)
        fixed |= ref_footprint(&plan->refs[id], plan->refs[id].fixed);
    return fixed;
}

/* Adds to the gap of the value's recent reference the claims that it has lived through since. */
static void charge(Survey *survey, ValueId value)
{
    const Plan *plan = survey->plan;
    Standing standing = survey->standings[value];
    if (survey->latest_claim <= standing.since || standing.recent == NO_REF)
        return;
    const Interval *interval = &plan->intervals[value];
    RegSet claimed =
        registers_past(survey->claims, plan->allocatable[interval->class_index], standing.since);
    claimed = places_touching(claimed, interval->is_pair) & plan_places(plan, value);
    if (claimed == 0)
        return;
    const ClassOutlook *prices = class_of(survey, value);
    float **gap = &survey->gaps[standing.recent];
    if (*gap == NULL)
        *gap = ARENA_NEW(survey->arena, float, width_of(prices));
    while (claimed != 0) {
        Register reg = regset_pop(&claimed);
        float *entry = &(*gap)[reg - prices->lanes.first];
        *entry = survey->sharers[reg] != value ? greater(*entry, survey->weight) : *entry;
    }
}

static void pass_references(Survey *survey, RefId first, RefId end)
{
    for (RefId id = first; id < end; id++) {
        survey->standings[survey->plan->refs[id].value] = (Standing){id, survey->now};
        survey->outlook->refs[id].weight = survey->weight;
    }
}

static void add_partner(Survey *survey, ValueId value, ValueId partner)
{
    Partners *partners = &survey->outlook->partners[value];
    if (partners->count < MAX_PARTNERS)
        ARRAY_PUSH(survey->arena, partners, (Partner){partner, survey->weight});
}

static void note_heir(Survey *survey, RefId use_id, RefId definition_id)
{
    const Plan *plan = survey->plan;
    const Ref *use = &plan->refs[use_id];
    const Ref *definition = &plan->refs[definition_id];
    if (!use->is_last_use || use->value == definition->value ||
        use->is_pair != definition->is_pair ||
        plan_class(plan, use->value) != plan_class(plan, definition->value))
        return;
    survey->heirs[use_id] = definition_id;
    add_partner(survey, use->value, definition->value);
    add_partner(survey, definition->value, use->value);
}

static void survey_node(Survey *survey, const Node *node)
{
    const Plan *plan = survey->plan;
    RefId first_definition = node->first_ref + node->use_count;
    RefId end = first_definition + node->definition_count;

    /* A fixed use's own claim is no conflict, so it is charged before the claims are made. */
    for (RefId id = node->first_ref; id < first_definition; id++) {
        if (plan->refs[id].fixed != NO_REGISTER)
            charge(survey, plan->refs[id].value);
    }
    claim(survey, fixed_registers(plan, node->first_ref, first_definition));
    note_sharers(survey, node->first_ref, first_definition);
    for (RefId id = node->first_ref; id < first_definition; id++) {
        if (plan->refs[id].fixed == NO_REGISTER)
            charge(survey, plan->refs[id].value);
    }
    pass_references(survey, node->first_ref, first_definition);

    claim(survey, node->kills | fixed_registers(plan, first_definition, end));
    pass_references(survey, first_definition, end);
    note_sharers(survey, first_definition, end);
    for (RefId id = first_definition; id < end; id++) {
        if (node->is_copy || plan->refs[id].tied_offset != 0)
            note_heir(survey, node->is_copy ? node->first_ref : id - plan->refs[id].tied_offset,
                      id);
    }
}

static void survey_block(Survey *survey, BlockId id)
{
    const Plan *plan = survey->plan;
    const PlanBlock *block = &plan->blocks[id];
    survey->weight = bounded_weight(plan->method->blocks.items[id].weight);
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++)
        survey->standings[plan->slots[slot].value].since = survey->now;
    pass_references(survey, block->placeholders.first, block->placeholders.end);
    for (InstructionId node = block->nodes.first; node < block->nodes.end; node++)
        survey_node(survey, &plan->nodes[node]);
    for (uint32_t slot = block->exit.first; slot < block->exit.end; slot++)
        charge(survey, plan->slots[slot].value);
    pass_references(survey, block->exposed_uses.first, block->exposed_uses.end);
}

/* Loops are runs of the order, so those that hold a block are a stack of headers. */
static void find_headers(const Plan *plan, BlockId *headers, Arena *scratch)
{
    BlockId *open = ARENA_NEW(scratch, BlockId, plan->method->blocks.count);
    size_t depth = 0;
    for (size_t position = 0; position < plan->method->blocks.count; position++) {
        BlockId id = plan->order[position];
        while (depth > 0 && plan->blocks[open[depth - 1]].loop_end <= position)
            depth--;
        if (plan->blocks[id].loop_end > position)
            open[depth++] = id;
        headers[id] = depth > 0 ? open[depth - 1] : NO_ID;
    }
}

/* A register costs what it would cost the heir more than the best one, or else a move. */
static void add_heirs_hints(const Survey *survey, RefId id, float *hints)
{
    ValueId value = survey->plan->refs[id].value;
    const ClassOutlook *prices = class_of(survey, value);
    const RefOutlook *heir = &survey->outlook->refs[survey->heirs[id]];
    RegSet places = plan_places(survey->plan, value) >> prices->lanes.first;
    float costs[MAX_REGISTERS];
    float least = INFINITY;
    for (size_t lane = 0; lane < width_of(prices); lane++) {
        costs[lane] = (prices->load + prices->store) * heir->conflicts[lane] + heir->hints[lane];
        least = regset_has(places, (Register)lane) ? lesser(least, costs[lane]) : least;
    }
    float move = prices->move * survey->outlook->refs[id].weight;
    for (size_t lane = 0; lane < width_of(prices); lane++)
        hints[lane] += lesser(greater(costs[lane] - least, 0), move);
}

static const float *hints_from(const Survey *survey, RefId id, const float *later)
{
    const Ref *ref = &survey->plan->refs[id];
    if (ref->fixed == NO_REGISTER && survey->heirs[id] == NO_REF)
        return later;
    const ClassOutlook *prices = class_of(survey, ref->value);
    float *hints = arena_copy(survey->arena, later, width_of(prices), sizeof *hints);
    if (ref->fixed == NO_REGISTER) {
        add_heirs_hints(survey, id, hints);
        return hints;
    }
    float move = prices->move * survey->outlook->refs[id].weight;
    for (uint32_t reg = prices->lanes.first; reg < prices->lanes.end; reg++)
        hints[reg - prices->lanes.first] += reg != ref->fixed ? move : 0;
    return hints;
}

static void sum_from(const Survey *survey, RefId id)
{
    const Ref *ref = &survey->plan->refs[id];
    RefOutlook *own = &survey->outlook->refs[id];
    const RefOutlook *next = &survey->outlook->refs[ref->next];
    uint8_t next_kind = survey->plan->refs[ref->next].kind;
    bool is_used_next = next_kind == REF_USE || next_kind == REF_EXPOSED_USE;
    own->later_uses = next->later_uses + (is_used_next ? next->weight : 0);
    own->hints = hints_from(survey, id, next->hints);
    own->gap = zero_row;
    own->conflicts = next->conflicts;
    if (survey->gaps[id] == NULL)
        return;

    size_t width = width_of(class_of(survey, ref->value));
    float *conflicts = arena_copy(survey->arena, next->conflicts, width, sizeof *conflicts);
    for (size_t lane = 0; lane < width; lane++)
        conflicts[lane] += survey->gaps[id][lane];
    own->gap = survey->gaps[id];
    own->conflicts = conflicts;
}

const Outlook *outlook_build(Arena *arena, const Plan *plan)
{
    const Method *method = plan->method;
    Outlook *outlook = ARENA_NEW(arena, Outlook, 1);
    outlook->refs = ARENA_NEW(arena, RefOutlook, plan->ref_count);
    outlook->partners = ARENA_NEW(arena, Partners, method->values.count);
    outlook->headers = ARENA_NEW(arena, BlockId, method->blocks.count);
    for (size_t i = 0; i < method->target->class_count; i++)
        outlook->classes[i] = describe_class(&method->target->classes[i], plan->allocatable[i]);

    Arena scratch = {0};
    find_headers(plan, outlook->headers, &scratch);
    Survey survey = {
        .arena = arena,
        .plan = plan,
        .outlook = outlook,
        .standings = ARENA_NEW(&scratch, Standing, method->values.count),
        .gaps = ARENA_NEW(&scratch, float *, plan->ref_count),
        .heirs = ARENA_NEW(&scratch, RefId, plan->ref_count),
    };
    for (size_t reg = 0; reg < MAX_REGISTERS; reg++)
        survey.sharers[reg] = NO_ID;
    for (size_t position = 0; position < method->blocks.count; position++)
        survey_block(&survey, plan->order[position]);
    outlook->refs[NO_REF] = (RefOutlook){zero_row, zero_row, zero_row, 0, 0};
    for (RefId id = (RefId)plan->ref_count - 1; id > NO_REF; id--)
        sum_from(&survey, id);
    arena_free(&scratch);
    return outlook;
}
