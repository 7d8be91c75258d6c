/* preferences.c: the registers that each interval would like, its related interval, and which
 * references are better off without a register. */
#include "lsra/plan/builder.h"

/* RyuJIT's thresholds, as weighted counts. */
#define FLOAT_CALLEE_SAVED_WEIGHT 4.0F
#define FLOAT_CALLEE_SAVED_WEIGHT_IN_KERNELS 2.0F
#define WRITE_THROUGH_CALLEE_SAVED_WEIGHT 7.0F
#define STACK_PARAMETER_WEIGHT 1.0F

enum {
    FLOATS_OF_A_KERNEL = 7,
    MAX_SURVIVALS = 20000000, /* each takes time, and they can grow as the square of the size */
};

typedef struct {
    Plan *plan;
    float float_threshold;
    RegSet call_kills; /* a kill of all these is a call */
    ValueId *live;
    uint32_t *live_index; /* by value: its place in `live`, if it is there */
    uint32_t live_count;
    size_t survivals; /* of a kill by a live value, so far */
    RegSet placed;    /* argument registers that await their call */
    ValueId placed_from[MAX_REGISTERS];
} Walk;

static void prefer(Plan *plan, ValueId value, RegSet registers)
{
    RegSet *preferences = &plan->initial_states[value].preferences;
    *preferences = preferences_merged(plan, value, *preferences, registers);
}

static void set_live(Walk *walk, ValueId value, bool is_live)
{
    uint32_t index = walk->live_index[value];
    bool was_live = index < walk->live_count && walk->live[index] == value;
    if (is_live && !was_live) {
        walk->live_index[value] = walk->live_count;
        walk->live[walk->live_count++] = value;
    } else if (was_live && !is_live) {
        walk->live[index] = walk->live[--walk->live_count];
        walk->live_index[walk->live[index]] = index;
    }
}

/* Arriving in a register counts less here, since a callee-saved one would take a move as well. */
static float float_weight(const Plan *plan, ValueId id)
{
    const Value *value = &plan->method->values.items[id];
    bool arrives_in_register = value->kind == VALUE_PARAMETER && value->incoming != NO_REGISTER;
    return plan->intervals[id].weight - (arrives_in_register ? 1.0F : 0.0F);
}

static void survive_kill(Walk *walk, ValueId value, RegSet kills)
{
    Plan *plan = walk->plan;
    Interval *interval = &plan->intervals[value];
    bool is_call = (walk->call_kills & ~kills) == 0;
    interval->outlives_kill |= (kills & plan->allocatable[interval->class_index]) != 0;
    if (interval->is_memory_only ||
        (plan_class(plan, value)->is_floating && float_weight(plan, value) < walk->float_threshold))
        return;
    interval->prefers_callee_saved |= is_call;
    /* A call costs such a value only a reload. */
    if (interval->is_write_through && is_call)
        return;

    RegSet killed = places_touching(kills, interval->is_pair);
    RegSet survivors = plan_places(plan, value) & ~killed;
    if (survivors == 0)
        return;
    if (!interval->is_write_through)
        interval->avoided |= killed;
    prefer(plan, value, survivors);
}

static void relate(Plan *plan, const Ref *use, const Ref *definition)
{
    Interval *interval = &plan->intervals[use->value];
    if (use->is_last_use && use->value != definition->value && interval->related == NO_ID &&
        !plan->intervals[definition->value].is_memory_only)
        interval->related = definition->value;
}

/* A local whose last use comes after an argument is placed would be evicted from its register. */
static void avoid_placed_arguments(Walk *walk, ValueId value)
{
    Interval *interval = &walk->plan->intervals[value];
    RegSet taken = 0;
    for (RegSet rest = walk->placed; rest != 0;) {
        Register reg = regset_pop(&rest);
        if (walk->placed_from[reg] != value)
            taken |= regset_of(reg);
    }
    if (taken == 0 || !interval->is_local || interval->is_write_through)
        return;
    taken = places_touching(taken, interval->is_pair);
    interval->avoided |= taken;
    prefer(walk->plan, value, plan_places(walk->plan, value) & ~taken);
}

static void note_placed_arguments(Walk *walk, const Node *node)
{
    const Ref *source = &walk->plan->refs[node->first_ref];
    if (node->kills != 0)
        walk->placed = 0;
    if (!node->is_copy || !source[1].may_share_source)
        return;
    for (RegSet rest = ref_footprint(source, source->fixed); rest != 0;) {
        walk->placed |= rest;
        walk->placed_from[regset_pop(&rest)] = source->value;
    }
}

static void visit_node(Walk *walk, const Node *node)
{
    Plan *plan = walk->plan;
    const Ref *uses = &plan->refs[node->first_ref];
    const Ref *definitions = uses + node->use_count;
    for (const Ref *use = uses; use < definitions; use++) {
        if (use->fixed != NO_REGISTER && !node->is_copy)
            walk->placed &= ~ref_footprint(use, use->fixed);
        if (use->is_last_use)
            avoid_placed_arguments(walk, use->value);
        prefer(plan, use->value, use->permitted);
        set_live(walk, use->value, !use->is_last_use);
    }

    note_placed_arguments(walk, node);

    /* RyuJIT lists the fixed results of a division, and the like, among its kills. */
    RegSet kills = node->kills;
    for (size_t i = 0; i < node->definition_count; i++) {
        set_live(walk, definitions[i].value, false);
        if (!node->is_copy)
            kills |= plan_footprint(plan, definitions[i].value, definitions[i].fixed);
    }
    for (size_t i = 0; kills != 0 && i < walk->live_count && walk->survivals++ < MAX_SURVIVALS; i++)
        survive_kill(walk, walk->live[i], kills);

    for (size_t i = 0; i < node->definition_count; i++) {
        const Ref *definition = &definitions[i];
        prefer(plan, definition->value, definition->permitted);
        set_live(walk, definition->value, !definition->is_last_use);
        if (node->is_copy)
            relate(plan, uses, definition);
        else if (definition->tied_offset != 0)
            relate(plan, definition - definition->tied_offset, definition);
    }
}

static void visit_block(Walk *walk, const PlanBlock *block)
{
    walk->live_count = 0;
    walk->placed = 0;
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++)
        set_live(walk, walk->plan->slots[slot].value, true);
    for (InstructionId node = block->nodes.first; node < block->nodes.end; node++)
        visit_node(walk, &walk->plan->nodes[node]);
}

/* Saving a floating-point register pays sooner in a loop with many such values and one way out. */
static float float_threshold(const Builder *builder)
{
    const Method *method = builder->method;
    size_t heavy_floats = 0;
    for (ValueId value = 0; value < method->values.count; value++) {
        const Interval *interval = &builder->plan->intervals[value];
        heavy_floats += interval->is_local && method_class_of(method, value)->is_floating &&
                        float_weight(builder->plan, value) >= FLOAT_CALLEE_SAVED_WEIGHT_IN_KERNELS;
    }
    size_t returns = 0;
    for (size_t i = 0; i < method->blocks.count; i++)
        returns += method->blocks.items[i].edge_count == 0 && method->blocks.items[i].weight > 0;

    bool is_kernel = heavy_floats >= FLOATS_OF_A_KERNEL && builder->has_loop && returns <= 1;
    return is_kernel ? FLOAT_CALLEE_SAVED_WEIGHT_IN_KERNELS : FLOAT_CALLEE_SAVED_WEIGHT;
}

static RegSet call_kills(const Plan *plan)
{
    const Target *target = plan->method->target;
    size_t integers = 0;
    while (integers + 1 < target->class_count && target->classes[integers].is_floating)
        integers++;
    return plan->allocatable[integers] & ~target->callee_saved;
}

static void start_states(Builder *builder)
{
    Plan *plan = builder->plan;
    const Method *method = builder->method;
    plan->initial_states = ARENA_NEW(builder->arena, IntervalState, method->values.count);
    for (ValueId value = 0; value < method->values.count; value++) {
        plan->initial_states[value] = (IntervalState){
            .preferences = plan_places(plan, value),
            .next = plan->intervals[value].first,
            .home = NO_REGISTER,
            .previous = NO_REGISTER,
            .is_pair = plan->intervals[value].is_pair,
            .is_constant = plan->intervals[value].constant != 0,
        };
        const Value *described = &method->values.items[value];
        if (described->kind == VALUE_PARAMETER && described->incoming != NO_REGISTER)
            prefer(plan, value, regset_of(described->incoming) & plan_places(plan, value));
    }
}

/* The weights of each class's heaviest locals, descending, and then zeros. */
typedef struct {
    float weights[MAX_CLASSES][MAX_REGISTERS];
} Ranking;

static void rank_locals(const Plan *plan, Ranking *ranking)
{
    for (ValueId value = 0; value < plan->method->values.count; value++) {
        const Interval *interval = &plan->intervals[value];
        float *weights = ranking->weights[interval->class_index];
        size_t place = MAX_REGISTERS - 1;
        if (!interval->is_local || interval->weight <= weights[place])
            continue;
        for (; place > 0 && weights[place - 1] < interval->weight; place--)
            weights[place] = weights[place - 1];
        weights[place] = interval->weight;
    }
}

/* Whether the locals that outweigh this one would leave it a callee-saved register. */
static bool is_top_ranked(const Plan *plan, const Ranking *ranking, ValueId value)
{
    const Interval *interval = &plan->intervals[value];
    unsigned count = regset_count(plan_places(plan, value) & plan->method->target->callee_saved);
    return count > 0 && interval->weight >= ranking->weights[interval->class_index][count - 1];
}

static void review_write_through(Plan *plan, const Ranking *ranking, ValueId value)
{
    Interval *interval = &plan->intervals[value];
    if (!interval->is_write_through || !interval->prefers_callee_saved)
        return;
    bool is_parameter = plan->method->values.items[value].kind == VALUE_PARAMETER;
    float without_definition = interval->weight - (is_parameter ? 2.0F : 1.0F);
    interval->prefers_callee_saved = without_definition > WRITE_THROUGH_CALLEE_SAVED_WEIGHT &&
                                     is_top_ranked(plan, ranking, value);
    /* They are added to its preferences, so a parameter may still keep its incoming register. */
    if (interval->prefers_callee_saved)
        plan->initial_states[value].preferences |=
            plan_places(plan, value) & plan->method->target->callee_saved;
}

static bool incoming_register_suits(const Plan *plan, const Ref *ref, Register incoming)
{
    if (!regset_has(plan->initial_states[ref->value].preferences, incoming))
        return false;
    const Ref *next = &plan->refs[ref->next];
    Location claimed = plan->next_fixed[ref->next_fixed + incoming];
    return claimed > ref_end(next) || (claimed >= next->location && next->fixed == incoming);
}

static void review_parameter(Plan *plan, Ref *ref)
{
    ref->prefers_slot |= plan->intervals[ref->value].weight <= STACK_PARAMETER_WEIGHT;
    Register incoming = plan->method->values.items[ref->value].incoming;
    if (incoming == NO_REGISTER)
        return;
    ref->keeps_incoming = incoming_register_suits(plan, ref, incoming);
    if (ref->keeps_incoming)
        return;
    RegSet *preferences = &plan->initial_states[ref->value].preferences;
    *preferences &= ~regset_of(incoming);
    if (*preferences == 0)
        *preferences = ref->permitted;
}

static void review_ref(const Builder *builder, Ref *ref)
{
    const Interval *interval = &builder->plan->intervals[ref->value];
    bool is_done = builder->plan->refs[ref->next].location >= builder->first_cold;
    ref->prefers_slot =
        ref->is_optional && ((ref->kind == REF_USE && ref->is_last_use) ||
                             interval->is_memory_only || (interval->is_write_through && is_done));
    if (ref->kind == REF_PARAMETER)
        review_parameter(builder->plan, ref);
}

bool build_preferences(Builder *builder, Diag *diag)
{
    Plan *plan = builder->plan;
    const Method *method = builder->method;
    start_states(builder);
    Walk walk = {
        .plan = plan,
        .float_threshold = float_threshold(builder),
        .call_kills = call_kills(plan),
        .live = ARENA_NEW(builder->scratch, ValueId, method->values.count),
        .live_index = ARENA_NEW(builder->scratch, uint32_t, method->values.count),
    };
    for (size_t i = 0; i < method->blocks.count; i++)
        visit_block(&walk, &plan->blocks[plan->order[i]]);
    if (walk.survivals > MAX_SURVIVALS) {
        diag_error(diag, method->position,
                   "method %s has over %d live values, summed over its calls and other kills",
                   method->name, MAX_SURVIVALS);
        diag_help(diag, "leave it out of the corpus");
        return false;
    }
    Ranking ranking = {0};
    rank_locals(plan, &ranking);
    for (ValueId value = 0; value < method->values.count; value++)
        review_write_through(plan, &ranking, value);
    for (RefId i = NO_REF + 1; i < plan->ref_count; i++)
        review_ref(builder, &plan->refs[i]);
    return true;
}
