/* coalesce.c: undoes the allocator's work. The webs at the two ends of a spill, a reload or one of
 * its moves become one value, unless they ever hold different things at once (Chaitin's test).
 * What remains are the program's own copies. Then the values that seem to have been one local are
 * joined too, since RyuJIT weighs a spill by all the references to the local. */
#include "interop/dotnet/lift/lifter.h"

/* One web is defined while the other is live. */
typedef struct {
    uint32_t other;
    uint32_t source; /* of that definition, if it is a transfer; or NO_ID */
} Conflict;

typedef struct {
    ARRAY(Conflict) conflicts;
    bool may_join; /* so its conflicts are kept */
    bool is_live_into_handler;
    bool is_spilled;
    uint32_t computation_count; /* definitions other than transfers */
} Group;

typedef struct {
    Lifter *lifter;
    uint32_t *parents;
    Group *groups;       /* by root */
    IdList live;         /* of the webs that may join */
    uint32_t *positions; /* by web: its place in `live`, plus 1 */
    size_t conflict_count;
} Coalescer;

static uint32_t source_of(const Operation *copy)
{
    return copy->accesses.items[0].web;
}

static uint32_t destination_of(const Operation *copy)
{
    return copy->accesses.items[1].web;
}

static uint32_t root_of(const Coalescer *coalescer, uint32_t web)
{
    return lift_find_root(coalescer->parents, web);
}

/* ---- Interference ---- */

static void make_live(Coalescer *coalescer, uint32_t web)
{
    if (coalescer->positions[web] != 0 || !coalescer->groups[web].may_join)
        return;
    ARRAY_PUSH(coalescer->lifter->arena, &coalescer->live, web);
    coalescer->positions[web] = (uint32_t)coalescer->live.count;
}

static void make_dead(Coalescer *coalescer, uint32_t web)
{
    uint32_t position = coalescer->positions[web];
    if (position == 0)
        return;
    uint32_t last = coalescer->live.items[--coalescer->live.count];
    coalescer->live.items[position - 1] = last;
    coalescer->positions[last] = position;
    coalescer->positions[web] = 0;
}

static void define(Coalescer *coalescer, uint32_t web, uint32_t source)
{
    Arena *arena = coalescer->lifter->arena;
    Group *groups = coalescer->groups;
    make_dead(coalescer, web);
    groups[web].computation_count += source == NO_ID;
    if (!groups[web].may_join || coalescer->conflict_count > MAX_TABLE_ENTRIES)
        return;
    coalescer->conflict_count += 2 * coalescer->live.count;
    for (size_t i = 0; i < coalescer->live.count; i++) {
        uint32_t other = coalescer->live.items[i];
        ARRAY_PUSH(arena, &groups[web].conflicts, (Conflict){other, source});
        ARRAY_PUSH(arena, &groups[other].conflicts, (Conflict){web, source});
    }
}

static void step_back(Coalescer *coalescer, const Operation *operation)
{
    const Access *accesses = operation->accesses.items;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        if (accesses[i].is_definition)
            make_live(coalescer, accesses[i].web);
    }
    for (size_t i = operation->accesses.count; i-- > 0;) {
        if (!accesses[i].is_definition)
            make_live(coalescer, accesses[i].web);
        else if (operation->kind == OPERATION_TRANSFER)
            define(coalescer, accesses[i].web, source_of(operation));
        else
            define(coalescer, accesses[i].web, NO_ID);
    }
}

static void enter_from(Coalescer *coalescer, const IdList *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        const IdList *webs = &coalescer->lifter->nodes.items[targets->items[i]].entry_webs;
        for (size_t j = 0; j < webs->count; j++)
            make_live(coalescer, webs->items[j]);
    }
}

static void find_conflicts(Coalescer *coalescer, const FlowNode *node)
{
    enter_from(coalescer, &node->successors);
    enter_from(coalescer, &node->handlers);
    for (size_t i = node->operations.count; i-- > 0;)
        step_back(coalescer, &node->operations.items[i]);
    while (coalescer->live.count > 0) {
        uint32_t web = coalescer->live.items[0];
        if (node == coalescer->lifter->nodes.items)
            define(coalescer, web, NO_ID);
        else
            make_dead(coalescer, web);
    }
}

static bool interfere(const Coalescer *coalescer, uint32_t smaller, uint32_t larger)
{
    const Group *group = &coalescer->groups[smaller];
    for (size_t i = 0; i < group->conflicts.count; i++) {
        coalescer->lifter->steps++;
        const Conflict *conflict = &group->conflicts.items[i];
        if (root_of(coalescer, conflict->other) != larger)
            continue;
        uint32_t source = conflict->source == NO_ID ? NO_ID : root_of(coalescer, conflict->source);
        if (source != smaller && source != larger)
            return true;
    }
    return false;
}

/* Returns whether two groups became one. */
static bool join(Coalescer *coalescer, uint32_t left, uint32_t right)
{
    Group *groups = coalescer->groups;
    uint32_t source = root_of(coalescer, left);
    uint32_t destination = root_of(coalescer, right);
    bool is_smaller = groups[source].conflicts.count < groups[destination].conflicts.count;
    uint32_t smaller = is_smaller ? source : destination;
    uint32_t larger = is_smaller ? destination : source;
    Group *from = &groups[smaller];
    Group *into = &groups[larger];
    bool is_live_into_handler = from->is_live_into_handler || into->is_live_into_handler;
    uint32_t computation_count = from->computation_count + into->computation_count;
    if (source == destination || !lift_spend(coalescer->lifter, 1) ||
        (is_live_into_handler && computation_count > 1) || interfere(coalescer, smaller, larger))
        return false;

    coalescer->parents[smaller] = larger;
    into->is_live_into_handler = is_live_into_handler;
    into->computation_count = computation_count;
    into->is_spilled |= from->is_spilled;
    for (size_t i = 0; i < from->conflicts.count; i++)
        ARRAY_PUSH(coalescer->lifter->arena, &into->conflicts, from->conflicts.items[i]);
    return true;
}

/* ---- Which transfers are the allocator's ---- */

static bool is_temporary(const Web *web)
{
    return web->definition_count == 1 && web->use_count == 1 && !web->is_live_in;
}

/* It spills, reloads, gives a parameter its home, or takes a result from its fixed register. */
static bool finds_home(const Lifter *lifter, const Operation *transfer)
{
    const Web *source = &lifter->webs.items[source_of(transfer)];
    const Web *destination = &lifter->webs.items[destination_of(transfer)];
    if (lift_is_in_prolog(lifter, transfer->line))
        return true;
    /* A variable that a handler reads is stored as soon as it is defined: a later store is of
     * another variable. */
    if (destination->is_live_into_handler)
        return source->is_parameter || source->definition + 1 == transfer;
    return source->location >= FIRST_SLOT || destination->location >= FIRST_SLOT ||
           (is_temporary(source) && source->definition->kind == OPERATION_RESULT);
}

static bool serves_constraint(const Lifter *lifter, const Operation *transfer)
{
    const Web *source = &lifter->webs.items[source_of(transfer)];
    const Web *destination = &lifter->webs.items[destination_of(transfer)];
    if (destination->definition_count > 1 || destination->is_live_in ||
        destination->constrained_use_count < destination->use_count)
        return false;
    /* A temporary would have been computed in its fixed register, so a source that looks like one
     * is a variable. It keeps the copy, without which the allocator would take it for one too. */
    return !destination->has_fixed_use || !is_temporary(source) ||
           (source->definition->kind == OPERATION_TRANSFER &&
            finds_home(lifter, source->definition));
}

static bool is_only_transfers(Lifter *lifter, const Operation *first, const Operation *end)
{
    for (; first < end; first++) {
        lifter->steps++;
        if (first->kind != OPERATION_TRANSFER && !first->is_branch)
            return false;
    }
    return true;
}

/* Resolution works at the ends of blocks, mostly on values that a spill has displaced. */
static bool may_resolve(const Coalescer *coalescer, const FlowNode *node, const Operation *transfer)
{
    const Operation *first = node->operations.items;
    const Operation *end = first + node->operations.count;
    bool is_spilled = coalescer->groups[root_of(coalescer, source_of(transfer))].is_spilled ||
                      coalescer->groups[root_of(coalescer, destination_of(transfer))].is_spilled;
    return is_spilled && transfer->accesses.items[1].location < FIRST_SLOT &&
           (is_only_transfers(coalescer->lifter, first, transfer) ||
            is_only_transfers(coalescer->lifter, transfer, end));
}

/* Returns whether any groups were joined, and the steps have not run out. */
static bool join_transfers(Coalescer *coalescer, bool includes_resolution)
{
    Lifter *lifter = coalescer->lifter;
    bool changed = false;
    for (size_t block = 0; block < lifter->nodes.count; block++) {
        const FlowNode *node = &lifter->nodes.items[block];
        for (size_t i = 0; i < node->operations.count; i++) {
            const Operation *operation = &node->operations.items[i];
            if (!lift_spend(lifter, 1))
                return false;
            if (operation->kind == OPERATION_TRANSFER &&
                (finds_home(lifter, operation) || serves_constraint(lifter, operation) ||
                 (includes_resolution && may_resolve(coalescer, node, operation))))
                changed |= join(coalescer, source_of(operation), destination_of(operation));
        }
    }
    return changed;
}

/* A result that is used where it arrives was never stored in a variable. */
static void join_results(Coalescer *coalescer, const FlowNode *node)
{
    for (size_t i = 0; i < node->operations.count; i++) {
        const Operation *copy = &node->operations.items[i];
        if (copy->kind != OPERATION_RESULT)
            continue;
        const Web *result = &coalescer->lifter->webs.items[destination_of(copy)];
        if (!result->is_transferred && is_temporary(result))
            coalescer->parents[destination_of(copy)] = source_of(copy);
    }
}

static void start_groups(Coalescer *coalescer)
{
    const Lifter *lifter = coalescer->lifter;
    for (uint32_t i = 0; i < lifter->webs.count; i++) {
        const Web *web = &lifter->webs.items[i];
        coalescer->parents[i] = i;
        coalescer->groups[i] = (Group){
            .may_join = web->is_transferred || !is_temporary(web),
            .is_live_into_handler = web->is_live_into_handler,
            .is_spilled = web->location >= FIRST_SLOT,
        };
    }
}

/* ---- Which values were one local ---- */

static bool is_local(const Web *web)
{
    return web->is_variable && web->use_count > 0 && !lift_is_constant(web);
}

/* A double is never the same local as the float that it is converted to. */
static void join_local(Coalescer *coalescer, uint32_t left, uint32_t right)
{
    const Lifter *lifter = coalescer->lifter;
    const Web *webs = lifter->webs.items;
    if (!machine_has_pairs(lifter->machine) ||
        lift_is_pair(&webs[left]) == lift_is_pair(&webs[right]))
        join(coalescer, left, right);
}

/* The use that the definition replaces in its register, or NULL. */
static const Access *replaced_by(const Operation *operation, const Access *definition)
{
    if (operation->kind != OPERATION_PLAIN || !definition->is_definition || operation->kills != 0)
        return NULL;
    for (const Access *use = operation->accesses.items; !use->is_definition; use++) {
        if (use->location == definition->location)
            return use;
    }
    return NULL;
}

/* `origins` has, for a temporary, the local that it was computed from in place, plus 1. */
static void join_updates(Coalescer *coalescer, const Operation *operation, uint32_t *origins)
{
    const Web *webs = coalescer->lifter->webs.items;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *definition = &operation->accesses.items[i];
        const Access *use = replaced_by(operation, definition);
        if (use == NULL)
            continue;
        uint32_t origin = is_local(&webs[use->web]) ? use->web + 1 : origins[use->web];
        if (!is_local(&webs[definition->web]))
            origins[definition->web] = origin;
        else if (origin != 0)
            join_local(coalescer, origin - 1, definition->web);
    }
}

/* An update in place, as in "x = f(x)", is of one local. So is all that a variable's slot holds. */
static void join_locals(Coalescer *coalescer)
{
    const Lifter *lifter = coalescer->lifter;
    uint32_t *origins = ARENA_NEW(lifter->arena, uint32_t, lifter->webs.count);
    for (size_t block = 0; block < lifter->nodes.count; block++) {
        const Operations *operations = &lifter->nodes.items[block].operations;
        for (size_t i = 0; i < operations->count; i++)
            join_updates(coalescer, &operations->items[i], origins);
    }
    uint32_t *owners = ARENA_NEW(lifter->arena, uint32_t, lifter->slots.count);
    for (uint32_t i = 0; i < lifter->webs.count; i++) {
        const Web *web = &lifter->webs.items[i];
        if (web->location < FIRST_SLOT || !is_local(web))
            continue;
        uint32_t *owner = &owners[web->location - FIRST_SLOT];
        if (*owner != 0)
            join_local(coalescer, *owner - 1, i);
        *owner = i + 1;
    }
}

/* A temporary that was spilled or moved is a group of temporaries. */
static void describe_groups(const Coalescer *coalescer)
{
    const Lifter *lifter = coalescer->lifter;
    bool *is_variable = ARENA_NEW(lifter->arena, bool, lifter->webs.count);
    for (uint32_t i = 0; i < lifter->webs.count; i++) {
        Web *web = &lifter->webs.items[i];
        web->group = root_of(coalescer, i);
        is_variable[web->group] |= !is_temporary(web);
    }
    for (size_t i = 0; i < lifter->webs.count; i++)
        lifter->webs.items[i].is_variable = is_variable[lifter->webs.items[i].group];
}

bool lift_coalesce(Lifter *lifter)
{
    Coalescer coalescer = {
        .lifter = lifter,
        .parents = ARENA_NEW(lifter->arena, uint32_t, lifter->webs.count),
        .groups = ARENA_NEW(lifter->arena, Group, lifter->webs.count),
        .positions = ARENA_NEW(lifter->arena, uint32_t, lifter->webs.count),
    };
    start_groups(&coalescer);
    for (size_t i = 0; i < lifter->nodes.count; i++)
        find_conflicts(&coalescer, &lifter->nodes.items[i]);
    if (coalescer.conflict_count > MAX_TABLE_ENTRIES)
        return lift_refuse(lifter, TOO_LARGE);

    /* One join can excuse the conflict that barred another. */
    while (join_transfers(&coalescer, false) || join_transfers(&coalescer, true))
        continue;
    if (lifter->refusal != NULL)
        return false;
    for (size_t i = 0; i < lifter->nodes.count; i++)
        join_results(&coalescer, &lifter->nodes.items[i]);
    describe_groups(&coalescer);
    join_locals(&coalescer);
    describe_groups(&coalescer);
    return lift_spend(lifter, 0);
}
