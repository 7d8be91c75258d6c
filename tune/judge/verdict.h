/* verdict.h: whether a challenger should replace the incumbent. docs/nightly.md gives the rules. */
#ifndef TUNE_JUDGE_VERDICT_H
#define TUNE_JUDGE_VERDICT_H
#include "db/results.h"
#include "tune/judge/trial.h"

#define VERDICT_CANDIDATE "candidate"
#define VERDICT_KEEP "keep"
#define VERDICT_INCONCLUSIVE "inconclusive"

typedef struct {
    const char *name;
    const char *reason; /* one line */
} Verdict;

/* All that a verdict is reached from. */
typedef struct {
    const Challenge *challenge;
    const Trial *unseen; /* held-out or sealed methods */
    const Trial *hot;
    const Trial *seen; /* other methods, of which only the failures count; may be NULL */

    /* The other config on which the challenger does worst, or NULL, and its ratio there. */
    const char *worst_config;
    double worst_ratio;
} Hearing;

/* Adds a row for each of the workload's corpora, and its gates, with `run` and `stage` as given.
 * Returns the verdict on all of them: a candidate must be one on each. */
Verdict verdict_reach(Arena *arena, const Hearing *hearing, RunId run, size_t stage,
                      RunResults *results);

/* A ratio in words: "1.23% better", "0.40% worse", "unchanged" or "not measured". */
const char *change_text(Arena *arena, double ratio);
#endif
