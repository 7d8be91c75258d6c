/* webs.c: LLVM's coalescer gives one name to many values. This splits each value into its webs:
 * definitions that reach a common use stay together, and no others do. */
#include "interop/llvm/lower/lower.h"
#include "ir/liveness.h"

/* Union-find, with a node for each operand, then each value on entry to the method, then each value
 * live into each block. */
typedef struct {
    const Method *method;
    Liveness liveness;
    uint32_t *parents;
    uint32_t *first_live_node; /* by block */
    uint32_t *current;         /* by value: the node that reaches the point being visited */
} Webs;

static uint32_t find_root(const Webs *webs, uint32_t node)
{
    while (webs->parents[node] != node) {
        webs->parents[node] = webs->parents[webs->parents[node]];
        node = webs->parents[node];
    }
    return node;
}

static void join(const Webs *webs, uint32_t left, uint32_t right)
{
    webs->parents[find_root(webs, left)] = find_root(webs, right);
}

static void join_across(const Webs *webs, BlockId target)
{
    const IdList *live = &webs->liveness.live_in[target];
    for (uint32_t i = 0; i < live->count; i++)
        join(webs, webs->current[live->items[i]], webs->first_live_node[target] + i);
}

/* A handler may see any of the block's definitions. */
static void join_with_handlers(const Webs *webs, const Block *block, ValueId value)
{
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &webs->method->edges.items[block->first_edge + i];
        uint32_t index =
            edge->is_handler ? id_list_find(&webs->liveness.live_in[edge->target], value) : NO_ID;
        if (index != NO_ID)
            join(webs, webs->current[value], webs->first_live_node[edge->target] + index);
    }
}

/* In a draft, an instruction's uses come before its definitions. */
static void visit_block(const Webs *webs, BlockId id)
{
    const Method *method = webs->method;
    const Block *block = &method->blocks.items[id];
    const IdList *live = &webs->liveness.live_in[id];
    for (uint32_t i = 0; i < live->count; i++) {
        if (id == 0)
            join(webs, webs->current[live->items[i]], webs->first_live_node[id] + i);
        webs->current[live->items[i]] = webs->first_live_node[id] + i;
    }
    for (size_t i = 0; i < block->instruction_count; i++) {
        const Instruction *instruction = &method->instructions.items[block->first_instruction + i];
        for (uint32_t j = 0; j < instruction->operand_count; j++) {
            OperandId node = instruction->first_operand + j;
            const Operand *operand = &method->operands.items[node];
            if (operand->is_definition) {
                join_with_handlers(webs, block, operand->value);
                webs->current[operand->value] = node;
            } else {
                join(webs, node, webs->current[operand->value]);
            }
        }
    }
    for (size_t i = 0; i < block->edge_count; i++)
        join_across(webs, method->edges.items[block->first_edge + i].target);
}

static size_t find_webs(Arena *arena, Webs *webs)
{
    const Method *method = webs->method;
    webs->liveness = liveness_compute(arena, method);
    webs->first_live_node = ARENA_NEW(arena, uint32_t, method->blocks.count);
    webs->current = ARENA_NEW(arena, uint32_t, method->values.count);
    size_t count = method->operands.count;
    for (size_t i = 0; i < method->values.count; i++)
        webs->current[i] = (uint32_t)count++;
    for (size_t i = 0; i < method->blocks.count; i++) {
        webs->first_live_node[i] = (uint32_t)count;
        count += webs->liveness.live_in[i].count;
    }
    webs->parents = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        webs->parents[i] = i;
    for (BlockId id = 0; id < method->blocks.count; id++)
        visit_block(webs, id);
    return count;
}

/* A physical range is one web already. Each web of a virtual register gets a new value, which
 * leaves the old one unused. */
void lower_split_webs(Arena *arena, Lowering *lowering)
{
    Method *method = &lowering->method;
    Arena scratch = {0};
    Webs webs = {.method = method};
    size_t node_count = find_webs(&scratch, &webs);
    ValueId *web_values = ARENA_NEW(&scratch, ValueId, node_count); /* 0 until made */
    for (OperandId id = 0; id < method->operands.count; id++) {
        Operand *operand = &method->operands.items[id];
        ValueOrigin origin = lowering->values.items[operand->value];
        if (origin.virtual_register == NO_ID)
            continue;
        ValueId *value = &web_values[find_root(&webs, id)];
        if (*value == 0) {
            *value = method_add_value(arena, method, method->values.items[operand->value]);
            ARRAY_PUSH(arena, &lowering->values, origin);
        }
        operand->value = *value;
    }
    arena_free(&scratch);
}
