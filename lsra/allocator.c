#include "lsra/allocator.h"

#include "lsra/code/emitter.h"

Allocation allocate(Arena *arena, const Plan *plan, const Candidate *candidate, Trace *trace)
{
    Scan scan;
    scan_prepare(&scan, arena, plan);
    scan.trace = trace;
    scan_run(&scan, candidate);
    return emit_allocation(arena, &scan);
}
