#include "lsra/cleanup/cleanup.h"

#include <string.h>

void note_dropped(Cleanup *cleanup, AllocatorRule rule, BlockId block, const Step *step)
{
    DroppedStep dropped = {block, *step};
    dropped.step.rule = allocator_rule_name(rule);
    ARRAY_PUSH(cleanup->arena, &cleanup->allocation->dropped, dropped);
}

void code_remove(Code *code, size_t first, size_t count)
{
    if (count == 0)
        return;
    code->count -= count;
    memmove(code->items + first, code->items + first + count, (code->count - first) * sizeof(Step));
}

void code_insert(Arena *arena, Code *code, size_t index, Step step)
{
    ARRAY_PUSH(arena, code, step);
    memmove(code->items + index + 1, code->items + index, (code->count - 1 - index) * sizeof(Step));
    code->items[index] = step;
}

static Effect effect_of_instruction(const Cleanup *cleanup, const Step *step)
{
    const Method *method = cleanup->plan->method;
    const Instruction *instruction = &method->instructions.items[step->instruction];
    Effect effect = {.writes = instruction->kills};
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(method, instruction)[i];
        Register reg = cleanup->allocation->operands[instruction->first_operand + i];
        RegSet footprint = plan_footprint(cleanup->plan, operand->value, reg);
        /* An omitted load relies on what its register holds. */
        if (!operand->is_definition || step->kind == STEP_OMITTED)
            effect.reads |= footprint;
        if (operand->is_definition)
            effect.writes |= footprint;
    }
    return effect;
}

Effect effect_of(const Cleanup *cleanup, const Step *step)
{
    if (step_is_instruction(step))
        return effect_of_instruction(cleanup, step);
    RegSet from = plan_footprint(cleanup->plan, step->value, step->from);
    RegSet to = plan_footprint(cleanup->plan, step->value, step->to);
    return step->kind == STEP_EXCHANGE ? (Effect){from | to, from | to} : (Effect){from, to};
}

static Code *code_of_split_edge(const Cleanup *cleanup, const SplitEdge *split)
{
    Range edges = cleanup->plan->blocks[split->source].edges;
    while (edges.end - edges.first > 1) {
        uint32_t middle = edges.first + (edges.end - edges.first) / 2;
        if (cleanup->plan->edges[middle].edge <= split->edge)
            edges.first = middle;
        else
            edges.end = middle;
    }
    return &cleanup->edge_code[edges.first];
}

void clean_up(Arena *arena, const Plan *plan, Allocation *allocation)
{
    Cleanup cleanup = {
        .arena = arena,
        .plan = plan,
        .allocation = allocation,
        .edge_code = ARENA_NEW(arena, Code, plan->method->edges.count),
        .live_on_entry = ARENA_NEW(arena, RegSet, plan->method->blocks.count),
    };
    SplitEdge *splits = allocation->split_edges.items;
    for (size_t i = 0; i < allocation->split_edges.count; i++)
        *code_of_split_edge(&cleanup, &splits[i]) = splits[i].code;

    drop_redundant_steps(&cleanup);
    if (drop_dead_steps(&cleanup))
        move_edge_steps(&cleanup);

    /* An edge with nothing left to do needs no block, and no jump. */
    size_t kept = 0;
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        splits[i].code = *code_of_split_edge(&cleanup, &splits[i]);
        if (splits[i].code.count > 0)
            splits[kept++] = splits[i];
    }
    allocation->split_edges.count = kept;
}
