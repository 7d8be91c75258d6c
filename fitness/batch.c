#include "fitness/batch.h"

#include "lsra/code/emitter.h"

void batch_score(const Plan *plan, const Candidate *candidates, size_t count, Arena *scratch,
                 double *scores)
{
    Scan scan;
    Emitter emitter;
    scan_prepare(&scan, scratch, plan);
    emitter_prepare(&emitter, scratch, &scan, false);
    for (size_t i = 0; i < count; i++) {
        scan_run(&scan, &candidates[i]);
        emitter_run(&emitter);
        scores[i] = writer_score(&emitter.writer);
    }
}
