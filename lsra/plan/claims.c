/* claims.c: a register is claimed where it is killed or a fixed reference names it. Walking
 * backwards, this notes for each reference when each register is next claimed, and uses that to fit
 * the definitions of temporaries to their uses. */
#include "lsra/plan/builder.h"

typedef struct {
    Builder *builder;
    Plan *plan;
    Location next[MAX_REGISTERS];
    ARRAY(Location) rows;
    uint32_t current_row[MAX_CLASSES]; /* valid unless a member of the class is in `changed` */
    RegSet changed;
} Claims;

static void claim(Claims *claims, RegSet registers, Location location)
{
    claims->changed |= registers;
    while (registers != 0)
        claims->next[regset_pop(&registers)] = location;
}

static RegSet fixed_registers(const Plan *plan, Range refs)
{
    RegSet registers = 0;
    for (RefId i = refs.first; i < refs.end; i++)
        registers |= plan_footprint(plan, plan->refs[i].value, plan->refs[i].fixed);
    return registers;
}

/* A row holds only its class's registers, and starts where register 0's entry would be. */
static void attach_row(Claims *claims, Ref *ref)
{
    uint8_t class_index = claims->plan->intervals[ref->value].class_index;
    RegSet members = plan_class(claims->plan, ref->value)->members;
    if ((claims->changed & members) != 0) {
        claims->changed &= ~members;
        claims->current_row[class_index] = (uint32_t)claims->rows.count - regset_lowest(members);
        for (size_t reg = regset_lowest(members); reg <= regset_highest(members); reg++)
            ARRAY_PUSH(claims->builder->scratch, &claims->rows, claims->next[reg]);
    }
    ref->next_fixed = claims->current_row[class_index];
}

static void attach_rows(Claims *claims, Range refs)
{
    for (RefId i = refs.first; i < refs.end; i++) {
        Ref *ref = &claims->plan->refs[i];
        if (ref->fixed == NO_REGISTER || !regset_is_single(ref->permitted))
            attach_row(claims, ref);
    }
}

/* Those of `places` where the value could wait for its use undisturbed. */
static RegSet unclaimed_until(const Claims *claims, RegSet places, const Ref *use)
{
    bool is_pair = claims->plan->intervals[use->value].is_pair;
    RegSet claimed = 0;
    for (RegSet rest = footprint_of(places, is_pair); rest != 0;) {
        Register reg = regset_pop(&rest);
        if (claims->next[reg] < use->location)
            claimed |= regset_of(reg);
    }
    return places & ~places_touching(claimed, is_pair);
}

/* A fixed result whose register is claimed before its use may be moved on at once. */
static void widen(const Claims *claims, Ref *definition, const Ref *use, RegSet fixed_here)
{
    if (unclaimed_until(claims, definition->permitted, use) != 0)
        return;
    RegSet places = plan_places(claims->plan, use->value) &
                    ~places_touching(fixed_here, claims->plan->intervals[use->value].is_pair);
    bool use_has_room = unclaimed_until(claims, use->permitted & places, use) != 0;
    definition->permitted |= use_has_room ? use->permitted & places : places;
}

static void narrow(const Claims *claims, Ref *definition, const Ref *use, unsigned rivals)
{
    RegSet common = definition->permitted & use->permitted;
    if (regset_count(common) > rivals && unclaimed_until(claims, common, use) != 0)
        definition->permitted = common;
}

static void fit_temporaries(Claims *claims, Range definitions)
{
    Plan *plan = claims->plan;
    for (RefId i = definitions.first; i < definitions.end; i++) {
        Ref *definition = &plan->refs[i];
        if (plan->intervals[definition->value].is_local || definition->next == NO_REF)
            continue;
        const Ref *use = &plan->refs[definition->next];
        if (definition->fixed != NO_REGISTER)
            widen(claims, definition, use, fixed_registers(plan, definitions));
        else
            narrow(claims, definition, use, plan->ref_details[i].rivals);
    }
}

/* A copy into a fixed register is RyuJIT's PUTARG_REG, which fixes its source there too. */
static void place_argument(Plan *plan, const Node *node)
{
    Ref *source = &plan->refs[node->first_ref];
    Ref *definition = source + 1;
    /* Other copies may be narrowed to one register too, but claim nothing. */
    bool is_argument = definition->fixed != NO_REGISTER || plan->refs[definition->next].is_in_call;
    if (!is_argument || !regset_is_single(definition->permitted) ||
        (definition->permitted & source->permitted & plan_places(plan, source->value)) == 0)
        return;
    definition->fixed = regset_lowest(definition->permitted);
    definition->may_share_source = !plan->intervals[definition->value].is_local &&
                                   plan->refs[definition->next].fixed == definition->fixed;
    source->fixed = definition->fixed;
    source->permitted = definition->permitted;
}

static void visit_node(Claims *claims, const Node *node, Location location)
{
    Range uses = {node->first_ref, node->first_ref + node->use_count};
    Range definitions = {uses.end, uses.end + node->definition_count};
    fit_temporaries(claims, definitions);
    if (node->is_copy)
        place_argument(claims->plan, node);

    claim(claims, fixed_registers(claims->plan, definitions), location + 1);
    attach_rows(claims, definitions);
    claim(claims, node->kills, location + 1);
    claim(claims, fixed_registers(claims->plan, uses), location);
    attach_rows(claims, uses);
}

void build_claims(Builder *builder)
{
    Plan *plan = builder->plan;
    Claims claims = {.builder = builder, .plan = plan};
    claim(&claims, ~(RegSet)0, NEVER);
    /* Padding, so that the first row does not start before the array. */
    for (size_t i = 0; i < builder->method->target->register_count; i++)
        ARRAY_PUSH(builder->scratch, &claims.rows, NEVER);

    for (size_t i = builder->method->blocks.count; i-- > 0;) {
        BlockId id = plan->order[i];
        const PlanBlock *block = &plan->blocks[id];
        for (InstructionId node = block->nodes.end; node-- > block->nodes.first;)
            visit_node(&claims, &plan->nodes[node],
                       builder->first_locations[id] + 2 * (node - block->nodes.first));
        attach_rows(&claims, block->placeholders);
    }
    for (size_t i = 0; i < LOCATION_SPAN; i++)
        ARRAY_PUSH(builder->scratch, &claims.rows, NEVER);
    plan->next_fixed =
        arena_copy(builder->arena, claims.rows.items, claims.rows.count, sizeof(Location));
}
