/* batch.h: the fast way to one method's PerfScore under many candidates. */
#ifndef FITNESS_BATCH_H
#define FITNESS_BATCH_H
#include "lsra/allocator.h"

/* Gives exactly what allocate and perfscore_of would. Nothing in `scratch` is needed afterwards. */
void batch_score(const Plan *plan, const Candidate *candidates, size_t count, Arena *scratch,
                 double *scores);
#endif
