/* batch.h: the fast way to one method's PerfScore under many candidates. */
#ifndef FITNESS_BATCH_H
#define FITNESS_BATCH_H
#include "lsra/allocator.h"
#include "lsra/scan/roster.h"

enum {
    /* Shorter stretches let groups meet again sooner, but cost more snapshots. */
    USUAL_STRETCH_REFS = 48,
    USUAL_RECORD_BYTES = 64 << 20,
};

typedef struct {
    const Roster *roster;
    size_t first; /* the candidates to score */
    size_t count;

    /* No score depends on these. */
    size_t stretch_refs;
    size_t record_bytes; /* about the most to hold, even if no two candidates are ever together */
} Batch;

/* Fills in `count` scores, each exactly what allocate and perfscore_of would give. Nothing in
 * `scratch` is needed afterwards. */
void batch_score(const Plan *plan, const Batch *batch, Arena *scratch, double *scores);

/* The same for any number of candidates, where no other method shares their roster. */
void batch_score_candidates(const Plan *plan, const Candidate *candidates, size_t count,
                            double *scores);
#endif
