#include "interop/llvm/mir/flow.h"

#include <string.h>

enum {
    ENDLESS_LOOP_TRIPS = 4096,
};

#define NEVER_LEAVES 1e-10 /* below the least probability that MIR can state */

/* A loop's head is the target of an edge that goes back in reverse postorder. The heads' weights
 * are the only unknowns: all others follow from them in one forward pass. */
typedef struct {
    const MirFunction *function;
    double **probabilities; /* by block, then by successor */
    BlockId *order;
    size_t reached;
    size_t *position;     /* in `order`, by block */
    uint32_t *head_index; /* by block; NO_ID unless it is a head */
    ARRAY(BlockId) heads;
} Graph;

static double total_share(const MirBlock *block)
{
    double total = 0;
    for (size_t i = 0; i < block->successors.count; i++)
        total += block->successors.items[i].share;
    return total;
}

double flow_probability(const MirBlock *block, size_t successor)
{
    double total = total_share(block);
    if (total == 0)
        return 1 / (double)block->successors.count;
    return block->successors.items[successor].share / total;
}

static void order_blocks(Arena *arena, Graph *graph)
{
    const MirFunction *function = graph->function;
    size_t count = function->blocks.count;
    BlockId *stack = ARENA_NEW(arena, BlockId, count);
    size_t *tried = ARENA_NEW(arena, size_t, count);
    bool *is_seen = ARENA_NEW(arena, bool, count);
    BlockId *first = ARENA_NEW(arena, BlockId, count) + count;
    size_t depth = 1;
    is_seen[0] = true;
    while (depth > 0) {
        BlockId id = stack[depth - 1];
        const MirBlock *block = &function->blocks.items[id];
        if (tried[id] == block->successors.count) {
            *--first = id;
            graph->reached++;
            depth--;
            continue;
        }
        BlockId next = flow_successor(function, block, tried[id]++);
        if (!is_seen[next])
            stack[depth++] = next;
        is_seen[next] = true;
    }
    graph->order = first;
    graph->position = ARENA_NEW(arena, size_t, count);
    for (size_t i = 0; i < graph->reached; i++)
        graph->position[first[i]] = i;
}

/* Inner loops come first, so that elimination finds each loop's own chance of ending. */
static void find_heads(Arena *arena, Graph *graph)
{
    const MirFunction *function = graph->function;
    size_t count = function->blocks.count;
    bool *is_head = ARENA_NEW(arena, bool, count);
    graph->head_index = ARENA_NEW(arena, uint32_t, count);
    graph->probabilities = ARENA_NEW(arena, double *, count);
    for (size_t i = graph->reached; i-- > 0;) {
        BlockId id = graph->order[i];
        const MirBlock *block = &function->blocks.items[id];
        graph->probabilities[id] = ARENA_NEW(arena, double, block->successors.count);
        for (size_t j = 0; j < block->successors.count; j++) {
            BlockId next = flow_successor(function, block, j);
            is_head[next] |= graph->position[next] <= i;
            graph->probabilities[id][j] = flow_probability(block, j);
        }
        graph->head_index[id] = is_head[id] ? (uint32_t)graph->heads.count : NO_ID;
        if (is_head[id])
            ARRAY_PUSH(arena, &graph->heads, id);
    }
}

/* Pushes weights forward. What goes back along an edge is added to its head's entry in `returns`,
 * whose entries lie `stride` apart. */
static void propagate(const Graph *graph, double *weights, double *returns, size_t stride)
{
    for (size_t i = 0; i < graph->reached; i++) {
        BlockId id = graph->order[i];
        const MirBlock *block = &graph->function->blocks.items[id];
        for (size_t j = 0; weights[id] != 0 && j < block->successors.count; j++) {
            BlockId next = flow_successor(graph->function, block, j);
            double flow = weights[id] * graph->probabilities[id][j];
            if (graph->position[next] > i)
                weights[next] += flow;
            else
                returns[graph->head_index[next] * stride] += flow;
        }
    }
}

/* Row i says: what returns to head i is the last column, plus column j times what returns to head
 * j. Gauss-Jordan elimination leaves the answer in the last column. */
static void solve(double *rows, size_t count)
{
    size_t stride = count + 1;
    for (size_t pivot = 0; pivot < count; pivot++) {
        double *row = rows + pivot * stride;
        double leaves = 1 - row[pivot];
        double trips = leaves > NEVER_LEAVES ? 1 / leaves : ENDLESS_LOOP_TRIPS;
        row[pivot] = 0;
        for (size_t j = pivot; j < stride; j++)
            row[j] *= trips;
        for (size_t i = 0; i < count; i++) {
            double *other = rows + i * stride;
            double factor = other[pivot];
            other[pivot] = 0;
            for (size_t j = pivot; factor != 0 && j < stride; j++)
                other[j] += factor * row[j];
        }
    }
}

double *flow_weights(Arena *arena, const MirFunction *function)
{
    Graph graph = {.function = function};
    order_blocks(arena, &graph);
    find_heads(arena, &graph);
    size_t count = graph.heads.count;
    if (count > MIR_MAX_LOOPS)
        return NULL;

    size_t stride = count + 1;
    double *rows = ARENA_NEW(arena, double, count *stride + 1);
    double *weights = ARENA_NEW(arena, double, function->blocks.count);
    for (size_t column = 0; column < stride; column++) {
        weights[column < count ? graph.heads.items[column] : 0] = 1;
        propagate(&graph, weights, rows + column, stride);
        memset(weights, 0, function->blocks.count * sizeof *weights);
    }
    solve(rows, count);

    weights[0] = 1;
    for (size_t i = 0; i < count; i++)
        weights[graph.heads.items[i]] += rows[i * stride + count];
    propagate(&graph, weights, rows, stride);
    return weights;
}
