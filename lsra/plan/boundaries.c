/* boundaries.c: a slot for each live value at each end of each block, the predecessor that supplies
 * a block's entry locations, and which slots each edge joins. */
#include "lsra/plan/builder.h"

static Range add_slots(Plan *plan, const IdList *values)
{
    Range range = {(uint32_t)plan->slot_count, (uint32_t)(plan->slot_count + values->count)};
    for (size_t i = 0; i < values->count; i++)
        plan->slots[plan->slot_count++] = (BoundarySlot){values->items[i], NO_ID};
    if (values->count > plan->most_live)
        plan->most_live = values->count;
    return range;
}

static void build_slots(Builder *builder)
{
    Plan *plan = builder->plan;
    const Liveness *liveness = &builder->liveness;
    size_t block_count = builder->method->blocks.count;
    size_t total = 0;
    for (size_t i = 0; i < block_count; i++)
        total += liveness->live_in[i].count + liveness->live_out[i].count;

    plan->slots = ARENA_NEW(builder->arena, BoundarySlot, total);
    for (size_t i = 0; i < block_count; i++) {
        BlockId id = plan->order[i];
        plan->blocks[id].entry = add_slots(plan, &liveness->live_in[id]);
        plan->blocks[id].exit = add_slots(plan, &liveness->live_out[id]);
        plan->blocks[id].predecessor_count = (uint32_t)liveness->predecessors[id].count;
    }
}

static void build_edges(Builder *builder)
{
    const Method *method = builder->method;
    Plan *plan = builder->plan;
    plan->edges = ARENA_NEW(builder->arena, PlanEdge, method->edges.count);
    IdList sources = {0};
    uint32_t count = 0;
    for (BlockId id = 0; id < method->blocks.count; id++) {
        const Block *block = &method->blocks.items[id];
        plan->blocks[id].edges.first = count;
        for (uint32_t i = block->first_edge; i < block->first_edge + block->edge_count; i++) {
            const Edge *edge = &method->edges.items[i];
            if (edge->is_handler)
                continue;
            bool enters_loop = plan->blocks[edge->target].loop_end != 0 &&
                               builder->positions[id] < builder->positions[edge->target];
            plan->edges[count++] =
                (PlanEdge){edge->target, i, (uint32_t)sources.count, enters_loop};
            Range entry = plan->blocks[edge->target].entry;
            for (uint32_t slot = entry.first; slot < entry.end; slot++)
                ARRAY_PUSH(builder->scratch, &sources,
                           plan_find_slot(plan, plan->blocks[id].exit, plan->slots[slot].value));
        }
        plan->blocks[id].edges.end = count;
    }
    plan->edge_sources = arena_copy(builder->arena, sources.items, sources.count, sizeof(uint32_t));
}

static BlockId heaviest_allocated_predecessor(const Builder *builder, BlockId block)
{
    const IdList *predecessors = &builder->liveness.predecessors[block];
    const Block *blocks = builder->method->blocks.items;
    BlockId heaviest = NO_ID;
    for (size_t i = 0; i < predecessors->count; i++) {
        BlockId source = predecessors->items[i];
        if (builder->positions[source] < builder->positions[block] &&
            (heaviest == NO_ID || blocks[source].weight > blocks[heaviest].weight))
            heaviest = source;
    }
    return heaviest;
}

/* A loop's exit starts from the same locations as its header, so that the moves on the back edge
 * are likely to suit both and can go before the branch. */
static BlockId choose_predecessor(const Builder *builder, const BlockId *chosen, BlockId block)
{
    const Plan *plan = builder->plan;
    if (builder->liveness.throwers[block].count > 0)
        return NO_ID;
    BlockId source = heaviest_allocated_predecessor(builder, block);
    if (source == NO_ID || plan->blocks[block].predecessor_count != 1)
        return source;

    Range edges = plan->blocks[source].edges;
    if (edges.end - edges.first != 2)
        return source;
    BlockId other = plan->edges[edges.first].target;
    if (other == block)
        other = plan->edges[edges.first + 1].target;
    bool is_allocated = builder->positions[other] < builder->positions[block];
    return is_allocated && chosen[other] != NO_ID ? chosen[other] : source;
}

void build_boundaries(Builder *builder)
{
    build_slots(builder);
    build_edges(builder);

    Plan *plan = builder->plan;
    BlockId *chosen = ARENA_NEW(builder->scratch, BlockId, builder->method->blocks.count);
    chosen[0] = NO_ID;
    for (size_t i = 1; i < builder->method->blocks.count; i++) {
        BlockId id = plan->order[i];
        PlanBlock *block = &plan->blocks[id];
        chosen[id] = choose_predecessor(builder, chosen, id);
        block->starts_in_memory = chosen[id] == NO_ID;
        if (block->starts_in_memory)
            continue;
        Range exit = plan->blocks[chosen[id]].exit;
        for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++)
            plan->slots[slot].source = plan_find_slot(plan, exit, plan->slots[slot].value);
    }
}
