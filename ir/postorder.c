#include "ir/postorder.h"

typedef struct {
    bool is_seen;
    uint32_t edges_followed;
} Visit;

/* The walk keeps its own stack, since a method may have any number of blocks. */
Postorder postorder_of(Arena *arena, const Method *method)
{
    Postorder postorder = {.positions = ARENA_NEW(arena, uint32_t, method->blocks.count)};
    for (size_t i = 0; i < method->blocks.count; i++)
        postorder.positions[i] = NO_ID;

    Visit *visits = ARENA_NEW(arena, Visit, method->blocks.count);
    IdList path = {0};
    ARRAY_PUSH(arena, &path, 0);
    while (path.count > 0) {
        BlockId id = path.items[path.count - 1];
        const Block *block = &method->blocks.items[id];
        visits[id].is_seen = true;
        if (visits[id].edges_followed == block->edge_count) {
            postorder.positions[id] = (uint32_t)postorder.blocks.count;
            ARRAY_PUSH(arena, &postorder.blocks, id);
            path.count--;
            continue;
        }
        const Edge *edge = &method->edges.items[block->first_edge + visits[id].edges_followed++];
        if (!visits[edge->target].is_seen)
            ARRAY_PUSH(arena, &path, edge->target);
    }
    return postorder;
}
