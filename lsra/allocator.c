#include "lsra/allocator.h"

#include "lsra/code/emitter.h"
#include "lsra/scan/features.h"

const Plan *plan_for_policies(Arena *arena, const Plan *plan)
{
    if (plan->outlook != NULL)
        return plan;
    Plan *copy = arena_copy(arena, plan, 1, sizeof *plan);
    copy->outlook = outlook_build(arena, plan);
    return copy;
}

bool candidate_needs_tables(const Candidate *candidate)
{
    return features_used(candidate) != 0 || option_is_on(candidate, OPTION_MOVE_INSTEAD_OF_SPILL);
}

Allocation allocate(Arena *arena, const Plan *plan, const Candidate *candidate, Trace *trace)
{
    Scan scan;
    scan_prepare(&scan, arena, plan);
    scan.trace = trace;
    scan_run(&scan, candidate);
    return emit_allocation(arena, &scan);
}
