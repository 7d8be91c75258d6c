#include "lsra/allocator.h"

#include "lsra/cleanup/cleanup.h"
#include "lsra/code/emitter.h"
#include "lsra/options.h"

Allocation allocate(Arena *arena, const Plan *plan, const Candidate *candidate, Trace *trace)
{
    Scan scan;
    scan_prepare(&scan, arena, plan);
    scan.trace = trace;
    scan.trace_arena = arena;
    scan_run(&scan, candidate);

    Emitter emitter;
    emitter_prepare(&emitter, arena, &scan, true);
    emitter_run(&emitter);
    Allocation allocation = writer_finish(&emitter.writer);
    if (option_is_on(candidate, OPTION_RESOLUTION_CLEANUP))
        clean_up(arena, plan, &allocation);
    return allocation;
}
