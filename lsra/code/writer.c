#include "lsra/code/writer.h"

#include <assert.h>

#include "lsra/rules.h"

enum {
    SPLIT_STORE_FACTOR = 3, /* a store on a split edge is often all that its jump is there for */
};

void writer_prepare(Writer *writer, Arena *arena, const Plan *plan)
{
    const Method *method = plan->method;
    *writer = (Writer){
        .plan = plan,
        .block_costs = ARENA_NEW(arena, uint64_t, method->blocks.count),
        .split_costs = ARENA_NEW(arena, EdgeCost, method->edges.count),
    };
}

void writer_restart(Writer *writer, Arena *steps)
{
    const Method *method = writer->plan->method;
    writer->arena = steps;
    writer->allocation = (Allocation){0};
    writer->tops = NULL;
    if (steps != NULL) {
        writer->allocation.blocks = ARENA_NEW(steps, Code, method->blocks.count);
        writer->allocation.operands = ARENA_NEW(steps, Register, method->operands.count);
        writer->tops = ARENA_NEW(steps, Code, method->blocks.count);
    }
    writer->prolog_cost = 0;
    writer->split_count = 0;
    writer->written = writer->plan->killed;
    for (size_t i = 0; i < method->blocks.count; i++)
        writer->block_costs[i] = writer->plan->blocks[i].plain_cost;
}

void writer_go_to_prolog(Writer *writer)
{
    writer->weight = 1;
    writer->cost = &writer->prolog_cost;
    writer->code = writer->arena != NULL ? &writer->allocation.prolog : NULL;
    writer->is_resolution = false;
}

static void go_to_block(Writer *writer, BlockId block, Code *codes, bool is_resolution)
{
    writer->weight = writer->plan->method->blocks.items[block].weight;
    writer->cost = &writer->block_costs[block];
    writer->code = codes != NULL ? &codes[block] : NULL;
    writer->is_resolution = is_resolution;
}

void writer_go_to_body(Writer *writer, BlockId block)
{
    go_to_block(writer, block, writer->allocation.blocks, false);
}

void writer_go_to_top(Writer *writer, BlockId block)
{
    go_to_block(writer, block, writer->tops, true);
}

void writer_go_to_bottom(Writer *writer, BlockId block)
{
    go_to_block(writer, block, writer->allocation.blocks, true);
}

void writer_split_edge(Writer *writer, BlockId source, uint32_t edge)
{
    const Method *method = writer->plan->method;
    EdgeCost *split = &writer->split_costs[writer->split_count++];
    split->weight = method->blocks.items[source].weight * method->edges.items[edge].probability;
    split->cost = method->target->jump;
    writer->weight = SPLIT_STORE_FACTOR * split->weight;
    writer->cost = &split->cost;
    writer->is_resolution = true;
    if (writer->arena != NULL) {
        Allocation *allocation = &writer->allocation;
        ARRAY_PUSH(writer->arena, &allocation->split_edges,
                   (SplitEdge){.source = source, .edge = edge});
        writer->code = &allocation->split_edges.items[allocation->split_edges.count - 1].code;
    }
}

Cost transfer_cost(const Plan *plan, ValueId value, Register from, Register to)
{
    const RegisterClass *register_class = plan_class(plan, value);
    if (from == to)
        return 0;
    if (from == NO_REGISTER)
        return register_class->load;
    return to == NO_REGISTER ? register_class->store : register_class->move;
}

static void keep(Writer *writer, Step step)
{
    step.is_resolution = writer->is_resolution;
    ARRAY_PUSH(writer->arena, writer->code, step);
}

static void justify_last(Writer *writer, AllocatorRule rule)
{
    writer->code->items[writer->code->count - 1].rule = allocator_rule_name(rule);
}

void write_transfer(Writer *writer, ValueId value, Register from, Register to)
{
    assert(from != to && "a transfer goes somewhere");
    *writer->cost += transfer_cost(writer->plan, value, from, to);
    writer->written |= plan_footprint(writer->plan, value, to);
    if (writer->store_weights != NULL && to == NO_REGISTER)
        writer->store_weights[value] += bounded_weight(writer->weight);
    if (writer->code == NULL)
        return;
    StepKind kind = STEP_MOVE;
    if (from == NO_REGISTER)
        kind = STEP_LOAD;
    else if (to == NO_REGISTER)
        kind = STEP_STORE;
    keep(writer, (Step){.kind = kind, .from = from, .to = to, .value = value});
    if (writer->prepares_loop && kind != STEP_MOVE)
        justify_last(writer, kind == STEP_STORE ? RULE_SPILL_BEFORE_LOOP : RULE_RELOAD_BEFORE_LOOP);
}

void write_relocation(Writer *writer, ValueId value, Register from, Register to)
{
    write_transfer(writer, value, from, to);
    if (writer->code != NULL)
        justify_last(writer, RULE_MOVE_INSTEAD_OF_SPILL);
}

void write_store_at_definition(Writer *writer, ValueId value, Register from)
{
    write_transfer(writer, value, from, NO_REGISTER);
    const Interval *interval = &writer->plan->intervals[value];
    if (writer->code != NULL && !interval->is_write_through)
        justify_last(writer, interval->is_single_definition ? RULE_SPILL_AT_DEFINITION
                                                            : RULE_STORE_AT_DEFINITIONS);
}

void write_exchange(Writer *writer, ValueId value, Register from, ValueId other, Register to)
{
    *writer->cost += plan_class(writer->plan, value)->exchange;
    writer->written |= regset_of(from) | regset_of(to);
    Step step = {
        .kind = STEP_EXCHANGE, .from = from, .to = to, .value = value, .other_value = other};
    if (writer->code != NULL)
        keep(writer, step);
}

void write_instruction(Writer *writer, InstructionId id, const Outcome *outcomes, bool is_omitted)
{
    const Instruction *instruction = &writer->plan->method->instructions.items[id];
    for (size_t i = 0; i < instruction->operand_count; i++) {
        size_t operand = instruction->first_operand + i;
        writer->allocation.operands[operand] = outcomes[writer->plan->operand_refs[operand]].reg;
    }
    if (!instruction->is_branch)
        keep(writer,
             (Step){.kind = is_omitted ? STEP_OMITTED : STEP_INSTRUCTION, .instruction = id});
}

static uint64_t save_cost(const Writer *writer)
{
    return (uint64_t)target_cost_of_saves(writer->plan->method->target, writer->written);
}

double writer_score(const Writer *writer)
{
    const Method *method = writer->plan->method;
    double total = (double)(writer->prolog_cost + save_cost(writer));
    for (size_t i = 0; i < method->blocks.count; i++)
        total += method->blocks.items[i].weight * (double)writer->block_costs[i];
    for (size_t i = 0; i < writer->split_count; i++)
        total += writer->split_costs[i].weight * (double)writer->split_costs[i].cost;
    return total / COST_UNIT;
}

Allocation writer_finish(Writer *writer)
{
    for (BlockId id = 0; id < writer->plan->method->blocks.count; id++) {
        const PlanBlock *block = &writer->plan->blocks[id];
        Code *body = &writer->allocation.blocks[id];
        if (block->ends_in_branch)
            ARRAY_PUSH(writer->arena, body,
                       (Step){.kind = STEP_INSTRUCTION, .instruction = block->nodes.end - 1});
        Code *top = &writer->tops[id];
        if (top->count == 0)
            continue;
        for (size_t i = 0; i < body->count; i++)
            ARRAY_PUSH(writer->arena, top, body->items[i]);
        *body = *top;
    }
    return writer->allocation;
}
