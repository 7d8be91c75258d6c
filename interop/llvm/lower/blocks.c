/* blocks.c: a draft's blocks and edges, with their weights and probabilities. */
#include <math.h>
#include <stdlib.h>

#include "interop/llvm/lower/lower.h"
#include "interop/llvm/mir/flow.h"

enum {
    WEIGHT_DIGITS = 5,
    PROBABILITY_DIGITS = 4,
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
