/* experiment.h: scores orderings on both sides of the line between winning and losing.
 *
 * A converged search is a biased sample: its winners share much that does not matter. So winners
 * are perturbed, and those that still win are perturbed again, until what they share is what they
 * need. Those that lose are the near misses. */
#ifndef TUNE_EXPLAIN_EXPERIMENT_H
#define TUNE_EXPLAIN_EXPERIMENT_H
#include "base/progress.h"
#include "ga/ablation.h"
#include "ga/search.h"
#include "tune/explain/evidence.h"

typedef struct {
    SearchProblem problem; /* its seeds are known winners, the best first; no option is searched */
    const Constraints *constraints;
    FitnessOracle oracle;
    size_t samples;
    uint64_t seed;
    const Progress *progress;
} Experiment;

/* Given the evidence's winner threshold, fills in its observations, no two of them equivalent.
 * Counts the fitted losers that were made by at most two moves from a winner. */
bool experiment_run(Arena *arena, const Experiment *experiment, Evidence *evidence,
                    size_t *near_misses, Diag *diag);
#endif
