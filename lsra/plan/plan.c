#include "lsra/plan/builder.h"

const Plan *plan_build(Arena *arena, const Method *method, Diag *diag)
{
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    plan->method = method;
    plan->blocks = ARENA_NEW(arena, PlanBlock, method->blocks.count);
    for (size_t i = 0; i < method->target->class_count; i++) {
        plan->allocatable[i] = method->target->classes[i].allocatable & ~method->reserved;
        plan->has_pairs |= method->target->classes[i].pair_above != 0;
    }

    Arena scratch = {0};
    Builder builder = {
        .arena = arena,
        .scratch = &scratch,
        .method = method,
        .plan = plan,
        .liveness = liveness_compute(&scratch, method),
        .first_cold = NEVER,
    };
    build_block_order(&builder);
    build_boundaries(&builder);
    build_intervals(&builder);
    bool is_possible = build_references(&builder, diag);
    if (is_possible) {
        build_claims(&builder);
        is_possible = build_preferences(&builder, diag);
    }
    if (is_possible)
        build_loops(&builder);
    arena_free(&scratch);
    return is_possible ? plan : NULL;
}

uint32_t plan_find_slot(const Plan *plan, Range slots, ValueId value)
{
    while (slots.first < slots.end) {
        uint32_t middle = slots.first + (slots.end - slots.first) / 2;
        if (plan->slots[middle].value == value)
            return middle;
        if (plan->slots[middle].value < value)
            slots.first = middle + 1;
        else
            slots.end = middle;
    }
    return NO_ID;
}
