/* block_order.c: reverse postorder, likely successors first, with each loop's body kept together.
 * Unreachable blocks come last. */
#include <stdlib.h>

#include "lsra/plan/builder.h"

typedef struct {
    uint32_t preorder;  /* from 1; 0 if unreachable */
    uint32_t postorder; /* from 1, once its descendants are done */
    uint32_t edges_followed;
    BlockId loop;    /* the header of the innermost loop around it, itself aside; or NO_ID */
    BlockId merged;  /* leads towards the outermost such header found so far */
    uint32_t size;   /* of its loop, in blocks; 1 if it heads none */
    uint32_t cursor; /* the next position within its loop */
    bool is_header;
} Vertex;

typedef struct {
    Builder *builder;
    Vertex *vertices;
    const Edge **edges; /* each block's, in the order in which the search follows them */
    IdList postorder;
    IdList pending;
} Graph;

/* What the search follows last comes first in reverse postorder. */
static int compare_edges(const void *left_pointer, const void *right_pointer)
{
    const Edge *left = *(const Edge *const *)left_pointer;
    const Edge *right = *(const Edge *const *)right_pointer;
    if (left->is_handler != right->is_handler)
        return left->is_handler ? -1 : 1;
    if (left->probability != right->probability)
        return left->probability < right->probability ? -1 : 1;
    return left > right ? -1 : 1;
}

static void sort_edges(Graph *graph)
{
    const Method *method = graph->builder->method;
    graph->edges = ARENA_NEW(graph->builder->scratch, const Edge *, method->edges.count);
    for (size_t i = 0; i < method->edges.count; i++)
        graph->edges[i] = &method->edges.items[i];
    for (size_t i = 0; i < method->blocks.count; i++) {
        const Block *block = &method->blocks.items[i];
        qsort(graph->edges + block->first_edge, block->edge_count, sizeof(Edge *), compare_edges);
    }
}

static void search_depth_first(Graph *graph)
{
    Arena *scratch = graph->builder->scratch;
    uint32_t visited = 1;
    graph->vertices[0].preorder = visited;
    ARRAY_PUSH(scratch, &graph->pending, 0);
    while (graph->pending.count > 0) {
        BlockId id = graph->pending.items[graph->pending.count - 1];
        const Block *block = &graph->builder->method->blocks.items[id];
        Vertex *vertex = &graph->vertices[id];
        if (vertex->edges_followed == block->edge_count) {
            graph->pending.count--;
            ARRAY_PUSH(scratch, &graph->postorder, id);
            vertex->postorder = (uint32_t)graph->postorder.count;
            continue;
        }
        BlockId target = graph->edges[block->first_edge + vertex->edges_followed++]->target;
        if (graph->vertices[target].preorder == 0) {
            graph->vertices[target].preorder = ++visited;
            ARRAY_PUSH(scratch, &graph->pending, target);
        }
    }
}

static bool is_ancestor(const Graph *graph, BlockId ancestor, BlockId block)
{
    const Vertex *above = &graph->vertices[ancestor];
    const Vertex *below = &graph->vertices[block];
    return below->preorder >= above->preorder && below->postorder <= above->postorder;
}

static BlockId outermost_header(Graph *graph, BlockId block)
{
    Vertex *vertices = graph->vertices;
    while (vertices[block].merged != block) {
        vertices[block].merged = vertices[vertices[block].merged].merged;
        block = vertices[block].merged;
    }
    return block;
}

/* A source that does not descend from the header is a side entrance to an irreducible loop. */
static void add_sources(Graph *graph, BlockId header, const IdList *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        if (!is_ancestor(graph, header, sources->items[i]))
            continue;
        graph->vertices[header].is_header = true;
        BlockId member = outermost_header(graph, sources->items[i]);
        if (member == header)
            continue;
        graph->vertices[member].loop = header;
        graph->vertices[member].merged = header;
        graph->vertices[header].size += graph->vertices[member].size;
        ARRAY_PUSH(graph->builder->scratch, &graph->pending, member);
    }
}

/* Walks back from the header's back edges. Inner loops are done already, and count as one block. */
static void find_loop(Graph *graph, BlockId header)
{
    const Liveness *liveness = &graph->builder->liveness;
    ARRAY_PUSH(graph->builder->scratch, &graph->pending, header);
    while (graph->pending.count > 0) {
        BlockId member = graph->pending.items[--graph->pending.count];
        add_sources(graph, header, &liveness->predecessors[member]);
        add_sources(graph, header, &liveness->throwers[member]);
    }
}

static void place(Builder *builder, BlockId block, uint32_t position)
{
    builder->plan->order[position] = block;
    builder->positions[block] = position;
}

static void place_blocks(Graph *graph)
{
    Builder *builder = graph->builder;
    uint32_t outer_cursor = 0;
    for (size_t i = graph->postorder.count; i-- > 0;) {
        BlockId block = graph->postorder.items[i];
        Vertex *vertex = &graph->vertices[block];
        uint32_t *cursor =
            vertex->loop == NO_ID ? &outer_cursor : &graph->vertices[vertex->loop].cursor;
        place(builder, block, *cursor);
        vertex->cursor = *cursor + 1;
        *cursor += vertex->size;
        if (vertex->is_header) {
            builder->plan->blocks[block].loop_end = *cursor;
            builder->has_loop = true;
        }
    }
    for (BlockId block = 0; block < builder->method->blocks.count; block++) {
        if (graph->vertices[block].preorder == 0)
            place(builder, block, outer_cursor++);
    }
}

void build_block_order(Builder *builder)
{
    size_t count = builder->method->blocks.count;
    builder->plan->order = ARENA_NEW(builder->arena, BlockId, count);
    builder->positions = ARENA_NEW(builder->scratch, uint32_t, count);

    Graph graph = {.builder = builder, .vertices = ARENA_NEW(builder->scratch, Vertex, count)};
    for (BlockId block = 0; block < count; block++)
        graph.vertices[block] = (Vertex){.loop = NO_ID, .merged = block, .size = 1};
    sort_edges(&graph);
    search_depth_first(&graph);
    for (size_t i = 0; i < graph.postorder.count; i++)
        find_loop(&graph, graph.postorder.items[i]);
    place_blocks(&graph);
}
