/* blocks.c: a draft's blocks and edges, with their weights and probabilities. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "interop/llvm/lower/lower.h"
#include "interop/llvm/mir/flow.h"

enum {
    WEIGHT_DIGITS = 5,
    PROBABILITY_DIGITS = 4,
    MOST_PRUNING_ROUNDS = 100, /* bounds the time; a block wrongly kept costs only speed */
};

/* Short decimals keep .lir files small. */
static double to_digits(double number, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return strtod(text, NULL);
}

/* The likeliest edge takes up the rounding, so that the sum stays 1. */
static void shorten_probabilities(Edge *edges, size_t count)
{
    const double grain = 1e9;
    Edge *likeliest = &edges[0];
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += edges[i].probability;
        if (edges[i].probability > likeliest->probability)
            likeliest = &edges[i];
    }
    double rest = grain;
    for (size_t i = 0; i < count && total > 0; i++) {
        if (&edges[i] == likeliest)
            continue;
        double grains = round(to_digits(edges[i].probability / total, PROBABILITY_DIGITS) * grain);
        edges[i].probability = grains / grain;
        rest -= grains;
    }
    /* Among thousands of equal edges, the others' rounding can add up to more than one's share. */
    if (rest >= 0)
        likeliest->probability = rest / grain;
}

uint32_t *lower_count_predecessors(Arena *arena, const MirFunction *function)
{
    uint32_t *counts = ARENA_NEW(arena, uint32_t, function->blocks.count);
    for (size_t i = 0; i < function->blocks.count; i++) {
        const MirBlock *block = &function->blocks.items[i];
        for (size_t j = 0; j < block->successors.count; j++)
            counts[flow_successor(function, block, j)]++;
    }
    return counts;
}

void lower_start_block(Arena *arena, Lowering *lowering, double weight,
                       const uint32_t *predecessor_counts)
{
    const MirFunction *function = lowering->function;
    Method *method = &lowering->method;
    BlockId id = method_add_block(arena, method, to_digits(weight, WEIGHT_DIGITS));
    const MirBlock *block = &function->blocks.items[id];
    bool can_split = block->successors.count == 1 || lowering->jumps.can_retarget[id];
    for (size_t i = 0; i < block->successors.count; i++) {
        Edge edge = {.target = flow_successor(function, block, i)};
        edge.is_handler = function->blocks.items[edge.target].is_landing_pad ||
                          (!can_split && predecessor_counts[edge.target] > 1);
        edge.probability = edge.is_handler ? 0 : flow_probability(block, i);
        method_add_edge(arena, method, edge);
    }
    const Block *lowered = &method->blocks.items[id];
    if (lowered->edge_count > 0)
        shorten_probabilities(&method->edges.items[lowered->first_edge], lowered->edge_count);
}

static bool makes_call(const Method *method, const Block *block)
{
    for (uint32_t i = 0; i < block->instruction_count; i++) {
        /* A division kills a register or two as well. */
        if (regset_count(method->instructions.items[block->first_instruction + i].kills) > 2)
            return true;
    }
    return false;
}

/* Keeps the blocks that have a way in and a way out among those kept. Returns whether any went. */
static bool prune_loose_ends(const Method *method, bool *is_kept, bool *is_entered)
{
    bool has_pruned = false;
    memset(is_entered, 0, method->blocks.count * sizeof *is_entered);
    for (size_t id = method->blocks.count; id-- > 0;) {
        const Block *block = &method->blocks.items[id];
        bool goes_on = false;
        for (size_t i = 0; is_kept[id] && i < block->edge_count; i++) {
            BlockId target = method->edges.items[block->first_edge + i].target;
            goes_on |= is_kept[target];
            is_entered[target] = true;
        }
        has_pruned |= is_kept[id] && !goes_on;
        is_kept[id] = goes_on;
    }
    for (size_t id = 0; id < method->blocks.count; id++) {
        has_pruned |= is_kept[id] && !is_entered[id];
        is_kept[id] &= is_entered[id];
    }
    return has_pruned;
}

bool *lower_find_tight_loops(Arena *arena, const Method *method)
{
    bool *is_tight = ARENA_NEW(arena, bool, method->blocks.count);
    bool *is_entered = ARENA_NEW(arena, bool, method->blocks.count);
    for (size_t id = 0; id < method->blocks.count; id++)
        is_tight[id] = !makes_call(method, &method->blocks.items[id]);
    size_t round = 0;
    while (round < MOST_PRUNING_ROUNDS && prune_loose_ends(method, is_tight, is_entered))
        round++;
    return is_tight;
}
