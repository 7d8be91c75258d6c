#include "fitness/batch.h"

#include "fitness/perfscore.h"
#include "lsra/code/emitter.h"
#include "lsra/options.h"

void batch_score(const Plan *plan, const Candidate *candidates, size_t count, Arena *scratch,
                 double *scores)
{
    Scan scan;
    Emitter emitter;
    scan_prepare(&scan, scratch, plan);
    emitter_prepare(&emitter, scratch, &scan, false);
    for (size_t i = 0; i < count; i++) {
        if (option_is_on(&candidates[i], OPTION_RESOLUTION_CLEANUP)) {
            Arena arena = {0};
            Allocation allocation = allocate(&arena, plan, &candidates[i], NULL);
            scores[i] = perfscore_of(plan->method, &allocation).total;
            arena_free(&arena);
            continue;
        }
        scan_run(&scan, &candidates[i]);
        emitter_run(&emitter);
        scores[i] = writer_score(&emitter.writer);
    }
}
