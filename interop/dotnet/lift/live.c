/* live.c: which registers and slots are live. Only slots are live along a handler edge. */
#include <string.h>

#include "interop/dotnet/lift/lifter.h"

enum {
    WORD_BITS = 64,
};

static void add_live_in(const Lifter *lifter, const IdList *blocks, size_t first_word,
                        uint64_t *live)
{
    for (size_t i = 0; i < blocks->count; i++) {
        const uint64_t *live_in = lifter->nodes.items[blocks->items[i]].live_in;
        for (size_t word = first_word; word < lifter->word_count; word++)
            live[word] |= live_in[word];
    }
}

static uint64_t bit_of(LiftLocation location)
{
    return (uint64_t)1 << location % WORD_BITS;
}

bool lift_set_has(const uint64_t *set, LiftLocation location)
{
    return (set[location / WORD_BITS] & bit_of(location)) != 0;
}

void lift_step_back(Operation *operation, uint64_t *live)
{
    for (size_t i = 0; i < operation->accesses.count; i++) {
        Access *access = &operation->accesses.items[i];
        access->is_unread = access->is_definition && !lift_set_has(live, access->location);
        if (access->is_definition)
            live[access->location / WORD_BITS] &= ~bit_of(access->location);
    }
    live[0] = (live[0] & ~operation->kills) | operation->arguments;
    for (size_t i = 0; i < operation->accesses.count; i++) {
        const Access *access = &operation->accesses.items[i];
        if (!access->is_definition)
            live[access->location / WORD_BITS] |= bit_of(access->location);
    }
}

void lift_find_live_out(const Lifter *lifter, const FlowNode *node, uint64_t *live)
{
    memset(live, 0, lifter->word_count * sizeof *live);
    add_live_in(lifter, &node->successors, 0, live);
}

/* Returns whether the node's set changed. */
static bool update(const Lifter *lifter, FlowNode *node, uint64_t *live)
{
    size_t size = lifter->word_count * sizeof *live;
    lift_find_live_out(lifter, node, live);
    for (size_t i = node->operations.count; i-- > 0;)
        lift_step_back(&node->operations.items[i], live);
    add_live_in(lifter, &node->handlers, 1, live);
    bool changed = memcmp(node->live_in, live, size) != 0;
    memcpy(node->live_in, live, size);
    return changed;
}

static size_t sweep_steps(const Lifter *lifter)
{
    size_t steps = 0;
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        const FlowNode *node = &lifter->nodes.items[i];
        size_t set_count = 1 + node->successors.count + node->handlers.count;
        steps += node->operations.count + set_count * lifter->word_count;
    }
    return steps;
}

size_t lift_live_count(const Lifter *lifter, const FlowNode *node)
{
    size_t count = 0;
    for (size_t word = 0; word < lifter->word_count; word++)
        count += regset_count(node->live_in[word]);
    return count;
}

static size_t live_along(const Lifter *lifter, const IdList *targets)
{
    size_t count = 0;
    for (size_t i = 0; i < targets->count; i++)
        count += lift_live_count(lifter, &lifter->nodes.items[targets->items[i]]);
    return count;
}

/* Later passes visit each location that is live along each edge. */
static bool check_live_on_edges(Lifter *lifter)
{
    size_t count = 0;
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        const FlowNode *node = &lifter->nodes.items[i];
        count += live_along(lifter, &node->successors) + live_along(lifter, &node->handlers);
    }
    return count <= MAX_LIVE_ON_EDGES || lift_refuse(lifter, TOO_LARGE);
}

static void clear_sets(const Lifter *lifter)
{
    for (size_t i = 0; i < lifter->nodes.count; i++) {
        FlowNode *node = &lifter->nodes.items[i];
        if (node->live_in == NULL)
            node->live_in = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count);
        memset(node->live_in, 0, lifter->word_count * sizeof *node->live_in);
    }
}

bool lift_find_liveness(Lifter *lifter)
{
    lifter->word_count = (FIRST_SLOT + lifter->slots.count + WORD_BITS - 1) / WORD_BITS;
    if (lifter->word_count * lifter->nodes.count > MAX_TABLE_ENTRIES)
        return lift_refuse(lifter, TOO_LARGE);
    clear_sets(lifter);

    uint64_t *live = ARENA_NEW(lifter->arena, uint64_t, lifter->word_count);
    size_t steps = sweep_steps(lifter);
    for (bool changed = true; changed;) {
        if (!lift_spend(lifter, steps))
            return false;
        changed = false;
        for (size_t i = 0; i < lifter->nodes.count; i++)
            changed |= update(lifter, &lifter->nodes.items[lifter->postorder[i]], live);
    }
    return check_live_on_edges(lifter);
}

LiftLocation lift_next_live(const Lifter *lifter, const FlowNode *node, LiftLocation start)
{
    for (size_t word = start / WORD_BITS; word < lifter->word_count; word++) {
        uint64_t bits = node->live_in[word];
        if (word == start / WORD_BITS)
            bits &= ~(uint64_t)0 << start % WORD_BITS;
        if (bits != 0)
            return (LiftLocation)word * WORD_BITS + regset_lowest(bits);
    }
    return NO_ID;
}
