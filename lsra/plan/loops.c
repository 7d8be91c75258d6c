/* loops.c: what each loop will want of the registers, for the loop-awareness option. */
#include <stdlib.h>

#include "lsra/plan/builder.h"

/* A block that runs on fewer of a loop's iterations than this does not speak for the loop. */
#define HOT_SHARE 0.25

enum {
    MAX_LOOP_DEPTH = 16, /* keeps this pass linear in the method's size */
};

/* By class, in registers. */
typedef struct {
    int most[MAX_CLASSES];
    int across_kills[MAX_CLASSES];
    RegSet kills;
} Pressure;

static int size_of(const Interval *interval)
{
    return interval->is_pair ? 2 : 1;
}

static void raise_to(int *highest, const int *counts)
{
    for (size_t i = 0; i < MAX_CLASSES; i++)
        highest[i] = counts[i] > highest[i] ? counts[i] : highest[i];
}

static void count_refs(const Plan *plan, RefId first, size_t count, int *live)
{
    for (const Ref *ref = &plan->refs[first]; ref < &plan->refs[first + count]; ref++) {
        const Interval *interval = &plan->intervals[ref->value];
        int change = (ref->kind == REF_DEFINITION) - ref->is_last_use;
        live[interval->class_index] += interval->is_memory_only ? 0 : change * size_of(interval);
    }
}

static Pressure pressure_of(const Plan *plan, const PlanBlock *block)
{
    Pressure pressure = {0};
    int live[MAX_CLASSES] = {0};
    for (uint32_t slot = block->entry.first; slot < block->entry.end; slot++) {
        const Interval *interval = &plan->intervals[plan->slots[slot].value];
        live[interval->class_index] += interval->is_memory_only ? 0 : size_of(interval);
    }
    raise_to(pressure.most, live);
    for (InstructionId id = block->nodes.first; id < block->nodes.end; id++) {
        const Node *node = &plan->nodes[id];
        count_refs(plan, node->first_ref, node->use_count, live);
        if (node->kills != 0)
            raise_to(pressure.across_kills, live);
        pressure.kills |= node->kills;
        count_refs(plan, node->first_ref + node->use_count, node->definition_count, live);
        raise_to(pressure.most, live);
    }
    return pressure;
}

static int compare_hottest_first(const void *left_pointer, const void *right_pointer)
{
    const LoopValue *left = left_pointer;
    const LoopValue *right = right_pointer;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return left->slot < right->slot ? -1 : 1;
}

/* `weights` is by value: the weighted count within the loop. */
static void list_values(Builder *builder, const PlanBlock *header, const double *weights,
                        Loop *loop)
{
    const Plan *plan = builder->plan;
    loop->values = ARENA_NEW(builder->arena, LoopValue, header->entry.end - header->entry.first);
    for (uint32_t slot = header->entry.first; slot < header->entry.end; slot++) {
        ValueId value = plan->slots[slot].value;
        if (!plan->intervals[value].is_memory_only)
            loop->values[loop->value_count++] = (LoopValue){slot, weights[value]};
    }
    qsort(loop->values, loop->value_count, sizeof *loop->values, compare_hottest_first);
}

static const Loop *describe_loop(Builder *builder, uint32_t position, const Pressure *pressures,
                                 double *weights)
{
    const Plan *plan = builder->plan;
    const Block *blocks = builder->method->blocks.items;
    const PlanBlock *header = &plan->blocks[plan->order[position]];
    for (uint32_t slot = header->entry.first; slot < header->entry.end; slot++)
        weights[plan->slots[slot].value] = 0;

    Pressure hot = {0};
    for (uint32_t i = position; i < header->loop_end; i++) {
        BlockId id = plan->order[i];
        if (blocks[id].weight < HOT_SHARE * blocks[plan->order[position]].weight)
            continue;
        for (RefId ref = plan->blocks[id].placeholders.end;
             ref < plan->blocks[id].exposed_uses.first; ref++)
            weights[plan->refs[ref].value] += blocks[id].weight;
        raise_to(hot.most, pressures[id].most);
        raise_to(hot.across_kills, pressures[id].across_kills);
        hot.kills |= pressures[id].kills;
    }

    Loop *loop = ARENA_NEW(builder->arena, Loop, 1);
    loop->kills = hot.kills;
    for (size_t i = 0; i < builder->method->target->class_count; i++) {
        loop->shortage[i] = hot.most[i] - (int)regset_count(plan->allocatable[i]);
        loop->shortage_across_kills[i] =
            hot.across_kills[i] - (int)regset_count(plan->allocatable[i] & ~hot.kills);
    }
    list_values(builder, header, weights, loop);
    return loop;
}

void build_loops(Builder *builder)
{
    if (!builder->has_loop)
        return;
    Plan *plan = builder->plan;
    size_t block_count = builder->method->blocks.count;
    Pressure *pressures = ARENA_NEW(builder->scratch, Pressure, block_count);
    for (size_t i = 0; i < block_count; i++)
        pressures[i] = pressure_of(plan, &plan->blocks[i]);

    double *weights = ARENA_NEW(builder->scratch, double, builder->method->values.count);
    uint32_t open_loop_ends[MAX_LOOP_DEPTH];
    size_t depth = 0;
    for (uint32_t position = 0; position < block_count; position++) {
        while (depth > 0 && open_loop_ends[depth - 1] <= position)
            depth--;
        PlanBlock *block = &plan->blocks[plan->order[position]];
        if (block->loop_end == 0 || block->starts_in_memory || depth == MAX_LOOP_DEPTH)
            continue;
        open_loop_ends[depth++] = block->loop_end;
        block->loop = describe_loop(builder, position, pressures, weights);
    }
}
