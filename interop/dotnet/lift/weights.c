/* weights.c: block weights as RyuJIT estimates them without a profile. A block that some path to a
 * return avoids weighs half; a loop scales its blocks by 8, or by 4 where an iteration may skip
 * them; and blocks that can only throw, handlers of exceptions and slow paths weigh nothing. */
#include <math.h>

#include "interop/dotnet/lift/lifter.h"

#define LOOP_SCALE 8.0
#define HEAVIEST 1e15

/* The flow graph without exceptions, in which a called funclet follows its callers. */
typedef struct {
    Lifter *lifter;
    FlowNode *nodes;
    IdList *successors;
    IdList *predecessors; /* those that the entry reaches */
    BlockId *postorder;
    uint32_t reached_count;
    IdList body;    /* of the latest loop */
    uint32_t *rank; /* in postorder */
} Graph;

static void find_successors(Graph *graph)
{
    Lifter *lifter = graph->lifter;
    for (BlockId block = 0; block < lifter->nodes.count; block++) {
        const FlowNode *node = &graph->nodes[block];
        for (size_t i = 0; i < node->successors.count; i++)
            ARRAY_PUSH(lifter->arena, &graph->successors[block], node->successors.items[i]);
        if (node->handlers.count > 0 && !node->returns)
            ARRAY_PUSH(lifter->arena, &graph->successors[block], node->handlers.items[0]);
    }
}

static void find_postorder(Graph *graph)
{
    Arena *arena = graph->lifter->arena;
    uint32_t *visited_edges = ARENA_NEW(arena, uint32_t, graph->lifter->nodes.count);
    IdList path = {0};
    ARRAY_PUSH(arena, &path, 0);
    while (path.count > 0) {
        BlockId block = path.items[path.count - 1];
        if (visited_edges[block] == graph->successors[block].count) {
            graph->rank[block] = graph->reached_count;
            graph->postorder[graph->reached_count++] = block;
            path.count--;
            continue;
        }
        BlockId next = graph->successors[block].items[visited_edges[block]++];
        if (graph->predecessors[next].count == 0)
            ARRAY_PUSH(arena, &path, next);
        ARRAY_PUSH(arena, &graph->predecessors[next], block);
    }
}

static BlockId common_dominator(const Graph *graph, BlockId left, BlockId right)
{
    if (left == NO_ID)
        return right;
    while (left != right) {
        graph->lifter->steps++;
        if (graph->rank[left] < graph->rank[right])
            left = graph->nodes[left].dominator;
        else
            right = graph->nodes[right].dominator;
    }
    return left;
}

/* Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". */
static bool find_dominators(const Graph *graph)
{
    for (size_t block = 0; block < graph->lifter->nodes.count; block++)
        graph->nodes[block].dominator = block == 0 ? 0 : NO_ID;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t rank = graph->reached_count - 1; rank-- > 0;) {
            BlockId block = graph->postorder[rank];
            const IdList *predecessors = &graph->predecessors[block];
            BlockId dominator = NO_ID;
            for (size_t i = 0; i < predecessors->count; i++) {
                if (graph->nodes[predecessors->items[i]].dominator != NO_ID)
                    dominator = common_dominator(graph, dominator, predecessors->items[i]);
            }
            changed |= dominator != graph->nodes[block].dominator;
            graph->nodes[block].dominator = dominator;
            if (!lift_spend(graph->lifter, predecessors->count))
                return false;
        }
    }
    return true;
}

static void number_subtrees(const Graph *graph)
{
    uint32_t *sizes = ARENA_NEW(graph->lifter->arena, uint32_t, graph->lifter->nodes.count);
    for (size_t rank = 0; rank + 1 < graph->reached_count; rank++) {
        BlockId block = graph->postorder[rank];
        sizes[graph->nodes[block].dominator] += ++sizes[block];
    }
    /* Each range grows to its full size as the children take their places in it. */
    graph->nodes[0].subtree_end = 1;
    for (size_t rank = graph->reached_count - 1; rank-- > 0;) {
        BlockId block = graph->postorder[rank];
        FlowNode *node = &graph->nodes[block];
        FlowNode *parent = &graph->nodes[node->dominator];
        node->subtree_start = parent->subtree_end;
        node->subtree_end = node->subtree_start + 1;
        parent->subtree_end += sizes[block];
    }
}

bool lift_dominates(const Lifter *lifter, BlockId dominator, BlockId block)
{
    const FlowNode *above = &lifter->nodes.items[dominator];
    const FlowNode *below = &lifter->nodes.items[block];
    return below->dominator != NO_ID && below->subtree_start >= above->subtree_start &&
           below->subtree_start < above->subtree_end;
}

static void weigh_by_returns(const Graph *graph)
{
    BlockId before_returns = NO_ID;
    for (size_t rank = 0; rank < graph->reached_count; rank++) {
        BlockId block = graph->postorder[rank];
        if (graph->nodes[block].returns && !graph->nodes[block].is_in_funclet)
            before_returns = common_dominator(graph, before_returns, block);
    }
    for (size_t rank = graph->reached_count; rank-- > 0;) {
        BlockId block = graph->postorder[rank];
        FlowNode *node = &graph->nodes[block];
        const FlowNode *dominator = &graph->nodes[node->dominator];
        if (node->is_in_funclet && (node->is_called || dominator->successors.count == 1))
            node->weight = dominator->weight;
        else if (before_returns == NO_ID || lift_dominates(graph->lifter, block, before_returns))
            node->weight = 1;
        else
            node->weight = 0.5;
    }
}

/* `marks` has, for each block, the latest header whose loop took it in. */
static bool weigh_loop(Graph *graph, BlockId header, BlockId *marks)
{
    Lifter *lifter = graph->lifter;
    IdList latches = {0};
    IdList *body = &graph->body;
    body->count = 0;
    ARRAY_PUSH(lifter->arena, body, header);
    marks[header] = header;
    for (size_t next = 0; next < body->count; next++) {
        const IdList *predecessors = &graph->predecessors[body->items[next]];
        lifter->steps += predecessors->count;
        for (size_t i = 0; i < predecessors->count; i++) {
            BlockId block = predecessors->items[i];
            if (!lift_dominates(lifter, header, block))
                continue;
            if (next == 0)
                ARRAY_PUSH(lifter->arena, &latches, block);
            if (marks[block] != header)
                ARRAY_PUSH(lifter->arena, body, block);
            marks[block] = header;
        }
    }
    if (!lift_spend(lifter, body->count * latches.count))
        return false;
    for (size_t next = 0; latches.count > 0 && next < body->count; next++) {
        bool is_on_spine = false;
        for (size_t i = 0; !is_on_spine && i < latches.count; i++)
            is_on_spine = lift_dominates(lifter, body->items[next], latches.items[i]);
        FlowNode *node = &graph->nodes[body->items[next]];
        node->weight = fmin(node->weight * (is_on_spine ? LOOP_SCALE : LOOP_SCALE / 2), HEAVIEST);
        node->loop_depth++;
    }
    return true;
}

/* In a method that always throws, throwing is not the rare case. */
static void cool_throws(const Graph *graph)
{
    bool *only_throws = ARENA_NEW(graph->lifter->arena, bool, graph->lifter->nodes.count);
    for (size_t rank = 0; rank < graph->reached_count; rank++) {
        BlockId block = graph->postorder[rank];
        const FlowNode *node = &graph->nodes[block];
        only_throws[block] = !node->returns;
        for (size_t i = 0; i < node->successors.count; i++)
            only_throws[block] &= only_throws[node->successors.items[i]];
    }
    for (size_t block = 0; !only_throws[0] && block < graph->lifter->nodes.count; block++) {
        if (only_throws[block])
            graph->nodes[block].weight = 0;
    }
}

/* The JIT tests whether a helper is needed, and takes it that it never is. */
static bool is_slow_path(const Graph *graph, const FlowNode *node)
{
    if (node->successors.count != 1 || node->predecessors.count == 0 ||
        graph->nodes[node->predecessors.items[0]].successors.count == 1 ||
        graph->nodes[node->successors.items[0]].predecessors.count == 1)
        return false;
    bool has_call = false;
    for (uint32_t i = node->first_line; i < node->end_line; i++) {
        const Line *line = &graph->lifter->lines.items[i];
        if (line->shape == SHAPE_CALL && !line->callee->is_slow_path)
            return false;
        has_call |= line->shape == SHAPE_CALL;
    }
    return has_call;
}

/* Blocks that only exceptions reach go first, as if they followed all the others. */
static BlockId *whole_postorder(const Graph *graph)
{
    size_t count = graph->lifter->nodes.count;
    BlockId *order = ARENA_NEW(graph->lifter->arena, BlockId, count);
    size_t next = 0;
    for (BlockId block = (BlockId)count; block-- > 0;) {
        if (graph->nodes[block].dominator == NO_ID)
            order[next++] = block;
    }
    for (size_t rank = 0; rank < graph->reached_count; rank++)
        order[next++] = graph->postorder[rank];
    return order;
}

bool lift_weigh(Lifter *lifter)
{
    size_t count = lifter->nodes.count;
    Graph graph = {
        .lifter = lifter,
        .nodes = lifter->nodes.items,
        .successors = ARENA_NEW(lifter->arena, IdList, count),
        .predecessors = ARENA_NEW(lifter->arena, IdList, count),
        .postorder = ARENA_NEW(lifter->arena, BlockId, count),
        .rank = ARENA_NEW(lifter->arena, uint32_t, count),
    };
    find_successors(&graph);
    find_postorder(&graph);
    if (!find_dominators(&graph))
        return false;
    number_subtrees(&graph);
    lifter->postorder = whole_postorder(&graph);

    weigh_by_returns(&graph);
    BlockId *marks = ARENA_NEW(lifter->arena, BlockId, count);
    for (size_t rank = 0; rank + 1 < graph.reached_count; rank++) {
        if (!weigh_loop(&graph, graph.postorder[rank], marks))
            return false;
    }
    cool_throws(&graph);
    for (size_t block = 0; block < count; block++) {
        if (is_slow_path(&graph, &graph.nodes[block]))
            graph.nodes[block].weight = 0;
    }
    lift_apply_weights(lifter);
    return true;
}
