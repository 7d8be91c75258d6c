/* trial.h: a challenger, the incumbent and the default, measured on the same methods. */
#ifndef TUNE_JUDGE_TRIAL_H
#define TUNE_JUDGE_TRIAL_H
#include "tune/measure/workload.h"

/* One run of each contender. Scores go by position in the sample. */
typedef struct {
    const double *baseline;
    const double *incumbent;
    const double *challenger;
} Bout;

typedef struct {
    Sample sample;
    Bout mean;
    ARRAY(Bout) bouts; /* several, for a noisy evaluator */

    /* Why the challenger, and the default, failed some method; or NULL. */
    const char *failure;
    const char *baseline_failure;
} Trial;

typedef struct {
    Workload *workload;
    Candidate challenger;

    /* A noisy evaluator is run afresh, since the measurements that chose the challenger flatter it.
     * Its runs are numbered from here, as in a Measurement, and take TRIAL_MAX_BOUTS at most. */
    size_t first_repeat;
} Challenge;

enum {
    TRIAL_MAX_BOUTS = 2 * CONFIG_MAX_REPEATS,
};

/* The checker sees every allocation. */
bool trial_hold(Arena *arena, const Challenge *challenge, Sample sample, Trial *trial, Diag *diag);
#endif
