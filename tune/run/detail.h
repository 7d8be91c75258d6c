/* detail.h: the winner against the incumbent, method by method. */
#ifndef TUNE_RUN_DETAIL_H
#define TUNE_RUN_DETAIL_H
#include "db/results.h"
#include "tune/judge/trial.h"

/* Adds a row for each method of both trials. With the built-in allocator it also splits each change
 * into its parts, counts instructions, and lists the held-out methods that changed most. The last
 * rows of the results' corpora must be the workload's. */
bool detail_add(Arena *arena, const Challenge *challenge, const Trial *train, const Trial *holdout,
                RunResults *results, Diag *diag);
#endif
