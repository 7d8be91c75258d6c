/* intervals.c: what kind of interval each value is, and how much it weighs. */
#include <float.h>

#include "lsra/plan/builder.h"

/* RyuJIT counts two references for arriving in a register. */
#define INCOMING_REGISTER_WEIGHT 2.0

typedef struct {
    double weight;
    uint32_t definitions;
} Count;

static void count_operands(Builder *builder, const Block *block, Count *counts)
{
    const Method *method = builder->method;
    for (size_t i = 0; i < block->instruction_count; i++) {
        const Instruction *instruction = &method->instructions.items[block->first_instruction + i];
        const Operand *operands = method_operands(method, instruction);
        for (size_t j = 0; j < instruction->operand_count; j++) {
            const Operand *operand = &operands[j];
            const Value *value = &method->values.items[operand->value];
            counts[operand->value].weight += block->weight;
            counts[operand->value].definitions += operand->is_definition;
            /* A load with kills is never omitted, since the saves would then depend on it. */
            if (operand->constant != 0 && value->kind == VALUE_TEMPORARY && instruction->kills == 0)
                builder->plan->intervals[operand->value].constant =
                    (uint64_t)operand->constant << 8 | value->width;
        }
    }
}

static void describe_interval(Builder *builder, ValueId id, Count count)
{
    const Value *value = &builder->method->values.items[id];
    if (value->kind == VALUE_PARAMETER) {
        count.definitions++;
        count.weight += value->incoming != NO_REGISTER ? INCOMING_REGISTER_WEIGHT : 0;
    }

    Interval *interval = &builder->plan->intervals[id];
    interval->related = NO_ID;
    interval->weight = count.weight < (double)FLT_MAX ? (float)count.weight : FLT_MAX;
    interval->class_index = value->class_index;
    interval->is_local = value->kind != VALUE_TEMPORARY;
    interval->is_pair = method_is_pair(builder->method, id);
    interval->is_single_definition = interval->is_local && count.definitions == 1;
    interval->is_memory_only = interval->is_write_through && !interval->is_single_definition;
}

void build_intervals(Builder *builder)
{
    const Method *method = builder->method;
    Plan *plan = builder->plan;
    plan->intervals = ARENA_NEW(builder->arena, Interval, method->values.count);
    Count *counts = ARENA_NEW(builder->scratch, Count, method->values.count);
    for (BlockId id = 0; id < method->blocks.count; id++) {
        count_operands(builder, &method->blocks.items[id], counts);
        if (builder->liveness.throwers[id].count == 0)
            continue;
        const IdList *live = &builder->liveness.live_in[id];
        plan->has_write_through |= live->count > 0;
        for (size_t i = 0; i < live->count; i++)
            plan->intervals[live->items[i]].is_write_through = true;
    }
    for (ValueId id = 0; id < method->values.count; id++)
        describe_interval(builder, id, counts[id]);
}
