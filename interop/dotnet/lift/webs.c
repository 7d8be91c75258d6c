/* webs.c: joins the definitions of each register and slot by the uses that they reach. */
#include "interop/dotnet/lift/lifter.h"

typedef struct {
    Lifter *lifter;
    uint32_t piece_count;
    uint32_t *parents; /* a union-find forest over definitions and entries to blocks */
    uint32_t *current; /* by location */
    uint32_t *numbers; /* by root: its web, plus 1 */
} Joiner;

static uint32_t add_piece(Joiner *joiner)
{
    uint32_t piece = joiner->piece_count++;
    joiner->parents[piece] = piece;
    return piece;
}

uint32_t lift_find_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static void join_along(Joiner *joiner, const IdList *targets)
{
    const Lifter *lifter = joiner->lifter;
    uint32_t *parents = joiner->parents;
    for (size_t i = 0; i < targets->count; i++) {
        const FlowNode *target = &lifter->nodes.items[targets->items[i]];
        LiftLocation location = 0;
        for (size_t j = 0; j < target->entry_webs.count; j++, location++) {
            location = lift_next_live(lifter, target, location);
            uint32_t root = lift_find_root(parents, target->entry_webs.items[j]);
            parents[root] = lift_find_root(parents, joiner->current[location]);
        }
    }
}

static void join_node(Joiner *joiner, const FlowNode *node)
{
    LiftLocation location = 0;
    for (size_t i = 0; i < node->entry_webs.count; i++, location++) {
        location = lift_next_live(joiner->lifter, node, location);
        joiner->current[location] = node->entry_webs.items[i];
    }
    join_along(joiner, &node->handlers);
    for (size_t i = 0; i < node->operations.count; i++) {
        const Operation *operation = &node->operations.items[i];
        for (size_t j = 0; j < operation->accesses.count; j++) {
            Access *access = &operation->accesses.items[j];
            if (access->is_definition)
                joiner->current[access->location] = add_piece(joiner);
            access->web = joiner->current[access->location];
        }
    }
    join_along(joiner, &node->successors);
}

/* Turns a piece into its web. */
static Web *resolve(Joiner *joiner, uint32_t *piece, LiftLocation location)
{
    Lifter *lifter = joiner->lifter;
    uint32_t *number = &joiner->numbers[lift_find_root(joiner->parents, *piece)];
    if (*number == 0) {
        ARRAY_PUSH(lifter->arena, &lifter->webs, (Web){.location = location});
        *number = (uint32_t)lifter->webs.count;
    }
    *piece = *number - 1;
    return &lifter->webs.items[*piece];
}

static void describe_accesses(Joiner *joiner, const Operation *operation)
{
    for (size_t i = 0; i < operation->accesses.count; i++) {
        Access *access = &operation->accesses.items[i];
        Web *web = resolve(joiner, &access->web, access->location);
        uint8_t *width = access->is_definition ? &web->width : &web->widest_use;
        *width = access->width > *width ? access->width : *width;
        if (access->is_definition) {
            web->definition_count++;
            web->definition = operation;
        } else {
            web->use_count++;
            web->has_fixed_use |= regset_is_single(access->permitted);
            web->constrained_use_count += access->permitted != 0;
        }
        if (access->tied != NOT_TIED) {
            uint32_t tied = operation->accesses.items[access->tied].web;
            joiner->lifter->webs.items[tied].constrained_use_count +=
                operation->accesses.items[access->tied].permitted == 0;
        }
    }
}

static void describe_node(Joiner *joiner, const FlowNode *node)
{
    LiftLocation location = 0;
    for (size_t i = 0; i < node->entry_webs.count; i++, location++) {
        location = lift_next_live(joiner->lifter, node, location);
        Web *web = resolve(joiner, &node->entry_webs.items[i], location);
        web->is_live_in = true;
        if (node == joiner->lifter->nodes.items) {
            web->is_parameter = true;
            web->definition_count++;
        }
    }
    for (size_t i = 0; i < node->operations.count; i++)
        describe_accesses(joiner, &node->operations.items[i]);
}

/* A 32-bit move whose result is read as 64 bits is a conversion, not a copy. */
static void find_extensions(const Lifter *lifter, const FlowNode *node)
{
    for (size_t i = 0; i < node->operations.count; i++) {
        Operation *operation = &node->operations.items[i];
        if (operation->kind != OPERATION_TRANSFER)
            continue;
        Access *source = &operation->accesses.items[0];
        const Access *definition = &operation->accesses.items[1];
        const InstructionSet *set = lifter->machine->set;
        if (set->word_size == 8 && definition->width == 4 &&
            lifter->webs.items[definition->web].widest_use == 8 &&
            (set->folds_loads || source->location < FIRST_SLOT)) {
            operation->kind = OPERATION_PLAIN;
            source->is_optional = set->folds_loads;
        }
    }
}

bool lift_is_constant(const Web *web)
{
    return !web->is_live_in && !web->is_transferred && web->definition->constant != 0;
}

bool lift_is_pair(const Web *web)
{
    return web->width == PAIR_WIDTH || web->widest_use == PAIR_WIDTH;
}

/* Returns whether a copy showed that one of its ends is a double, as the other is. */
static bool spread_pairs(const Lifter *lifter, const FlowNode *node)
{
    bool changed = false;
    for (size_t i = 0; i < node->operations.count; i++) {
        const Operation *copy = &node->operations.items[i];
        if (copy->kind == OPERATION_PLAIN)
            continue;
        Web *source = &lifter->webs.items[copy->accesses.items[0].web];
        Web *destination = &lifter->webs.items[copy->accesses.items[1].web];
        if (lift_is_pair(source) == lift_is_pair(destination))
            continue;
        Web *other = lift_is_pair(source) ? destination : source;
        if (other->width == 0)
            other->width = PAIR_WIDTH;
        else
            other->widest_use = PAIR_WIDTH;
        changed = true;
    }
    return changed;
}

static bool settle_pairs(Lifter *lifter)
{
    for (bool changed = true; changed;) {
        if (!lift_spend(lifter, lifter->lines.count))
            return false;
        changed = false;
        for (size_t i = 0; i < lifter->nodes.count; i++)
            changed |= spread_pairs(lifter, &lifter->nodes.items[i]);
    }
    for (size_t i = 0; i < lifter->webs.count; i++) {
        const Web *web = &lifter->webs.items[i];
        if (lift_is_pair(web) && web->width != 0 && web->widest_use != 0 &&
            web->width != web->widest_use)
            return lift_refuse(lifter, "it uses a double and its halves as one");
    }
    return true;
}

/* A move or load whose result nothing reads is the program's own, as for GC.KeepAlive: a copy that
 * the allocator could drop would make us seem better than RyuJIT. */
static void find_idle_transfers(const Lifter *lifter, const FlowNode *node)
{
    const JitMachine *machine = lifter->machine;
    for (size_t i = 0; i < node->operations.count; i++) {
        Operation *operation = &node->operations.items[i];
        if (operation->kind != OPERATION_TRANSFER)
            continue;
        Access *definition = &operation->accesses.items[1];
        if (definition->location >= FIRST_SLOT || lifter->webs.items[definition->web].use_count > 0)
            continue;
        operation->kind = OPERATION_PLAIN;
        operation->accesses.items[0].is_optional = true;
        RegSet saved = lift_saved_registers(lifter) &
                       machine->target->classes[machine->class_of[definition->location]].members;
        if (regset_has(saved, (Register)definition->location))
            definition->permitted = saved;
    }
}

static void mark_transferred_webs(const Lifter *lifter, const FlowNode *node)
{
    for (size_t i = 0; i < node->operations.count; i++) {
        const Operation *operation = &node->operations.items[i];
        if (operation->kind != OPERATION_TRANSFER)
            continue;
        lifter->webs.items[operation->accesses.items[0].web].is_transferred = true;
        lifter->webs.items[operation->accesses.items[1].web].is_transferred = true;
    }
}

static void mark_handler_webs(const Lifter *lifter, const FlowNode *node)
{
    for (size_t i = 0; i < node->handlers.count; i++) {
        const IdList *webs = &lifter->nodes.items[node->handlers.items[i]].entry_webs;
        for (size_t j = 0; j < webs->count; j++)
            lifter->webs.items[webs->items[j]].is_live_into_handler = true;
    }
}

static size_t most_pieces(const Lifter *lifter)
{
    size_t count = 0;
    for (size_t block = 0; block < lifter->nodes.count; block++) {
        const FlowNode *node = &lifter->nodes.items[block];
        count += lift_live_count(lifter, node);
        for (size_t i = 0; i < node->operations.count; i++)
            count += node->operations.items[i].accesses.count;
    }
    return count;
}

bool lift_find_webs(Lifter *lifter)
{
    size_t count = most_pieces(lifter);
    if (count > MAX_TABLE_ENTRIES)
        return lift_refuse(lifter, TOO_LARGE);
    Joiner joiner = {
        .lifter = lifter,
        .parents = ARENA_NEW(lifter->arena, uint32_t, count),
        .current = ARENA_NEW(lifter->arena, uint32_t, FIRST_SLOT + lifter->slots.count),
        .numbers = ARENA_NEW(lifter->arena, uint32_t, count),
    };
    FlowNode *nodes = lifter->nodes.items;
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        for (LiftLocation at = lift_next_live(lifter, &nodes[i], 0); at != NO_ID;
             at = lift_next_live(lifter, &nodes[i], at + 1))
            ARRAY_PUSH(lifter->arena, &nodes[i].entry_webs, add_piece(&joiner));
    }
    for (size_t i = 0; i < lifter->nodes.count; i++)
        join_node(&joiner, &nodes[i]);
    for (size_t i = 0; i < lifter->nodes.count; i++)
        describe_node(&joiner, &nodes[i]);
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        find_extensions(lifter, &nodes[i]);
        find_idle_transfers(lifter, &nodes[i]);
        mark_transferred_webs(lifter, &nodes[i]);
        mark_handler_webs(lifter, &nodes[i]);
    }
    return !machine_has_pairs(lifter->machine) || settle_pairs(lifter);
}
