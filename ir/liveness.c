/* liveness.c: walks back from the uses of one value at a time, until it meets definitions. */
#include "ir/liveness.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    Liveness result;
    IdList *exposed_in;    /* by value: blocks that read it before they define it */
    IdList *defined_in;    /* by value */
    ValueId *last_defined; /* by block: the value being walked plus 1, if the block defines it */
    IdList pending;
    size_t crossings; /* of an edge by a live value, so far */
} Walk;

static bool ends_with(const IdList *list, uint32_t id)
{
    return list->count > 0 && list->items[list->count - 1] == id;
}

/* Ids arrive in ascending order, so a repeat can only be the last one. */
static bool append_once(Arena *arena, IdList *list, uint32_t id)
{
    if (ends_with(list, id))
        return false;
    ARRAY_PUSH(arena, list, id);
    return true;
}

static void index_operands(Walk *walk, const Method *method, BlockId block,
                           const Instruction *instruction)
{
    const Operand *operands = method_operands(method, instruction);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        ValueId value = operands[i].value;
        if (!operands[i].is_definition && !ends_with(&walk->defined_in[value], block))
            append_once(walk->scratch, &walk->exposed_in[value], block);
    }
    for (size_t i = 0; i < instruction->operand_count; i++) {
        if (operands[i].is_definition)
            append_once(walk->scratch, &walk->defined_in[operands[i].value], block);
    }
}

static void index_block(Walk *walk, const Method *method, BlockId id)
{
    const Block *block = &method->blocks.items[id];
    for (size_t i = 0; i < block->instruction_count; i++)
        index_operands(walk, method, id, &method->instructions.items[block->first_instruction + i]);
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &method->edges.items[block->first_edge + i];
        IdList *sources = edge->is_handler ? walk->result.throwers : walk->result.predecessors;
        ARRAY_PUSH(walk->arena, &sources[edge->target], id);
    }
}

static void mark_live_in(Walk *walk, BlockId block, ValueId value)
{
    if (append_once(walk->arena, &walk->result.live_in[block], value))
        ARRAY_PUSH(walk->scratch, &walk->pending, block);
}

static void walk_value(Walk *walk, ValueId value)
{
    for (size_t i = 0; i < walk->defined_in[value].count; i++)
        walk->last_defined[walk->defined_in[value].items[i]] = value + 1;
    for (size_t i = 0; i < walk->exposed_in[value].count; i++)
        mark_live_in(walk, walk->exposed_in[value].items[i], value);

    while (walk->pending.count > 0) {
        BlockId block = walk->pending.items[--walk->pending.count];
        const IdList *predecessors = &walk->result.predecessors[block];
        for (size_t i = 0; i < predecessors->count; i++) {
            BlockId source = predecessors->items[i];
            append_once(walk->arena, &walk->result.live_out[source], value);
            if (walk->last_defined[source] != value + 1)
                mark_live_in(walk, source, value);
        }
        const IdList *throwers = &walk->result.throwers[block];
        walk->crossings += predecessors->count + throwers->count;
        for (size_t i = 0; i < throwers->count; i++) {
            append_once(walk->arena, &walk->result.live_out[throwers->items[i]], value);
            mark_live_in(walk, throwers->items[i], value);
        }
    }
}

/* Gives up, and returns false, once live values have crossed edges more than `limit` times. */
static bool compute(Arena *arena, const Method *method, size_t limit, Liveness *out)
{
    size_t block_count = method->blocks.count;
    Arena scratch = {0};
    Walk walk = {
        .arena = arena,
        .scratch = &scratch,
        .result.predecessors = ARENA_NEW(arena, IdList, block_count),
        .result.throwers = ARENA_NEW(arena, IdList, block_count),
        .result.live_in = ARENA_NEW(arena, IdList, block_count),
        .result.live_out = ARENA_NEW(arena, IdList, block_count),
        .exposed_in = ARENA_NEW(&scratch, IdList, method->values.count),
        .defined_in = ARENA_NEW(&scratch, IdList, method->values.count),
        .last_defined = ARENA_NEW(&scratch, ValueId, block_count),
    };
    for (BlockId block = 0; block < block_count; block++)
        index_block(&walk, method, block);
    for (ValueId value = 0; value < method->values.count && walk.crossings <= limit; value++)
        walk_value(&walk, value);
    arena_free(&scratch);
    *out = walk.result;
    return walk.crossings <= limit;
}

Liveness liveness_compute(Arena *arena, const Method *method)
{
    Liveness liveness;
    compute(arena, method, SIZE_MAX, &liveness);
    return liveness;
}

bool liveness_is_within(const Method *method, size_t limit)
{
    if (method->values.count * method->edges.count <= limit)
        return true;
    Arena arena = {0};
    Liveness unused;
    bool is_within = compute(&arena, method, limit, &unused);
    arena_free(&arena);
    return is_within;
}

uint32_t id_list_find(const IdList *list, uint32_t id)
{
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->items[low] == id ? (uint32_t)low : NO_ID;
}
