/* yardstick.h: a sample of methods with the scores that candidates are compared to, and the
 * fitness that follows from the comparison. */
#ifndef TUNE_MEASURE_YARDSTICK_H
#define TUNE_MEASURE_YARDSTICK_H
#include "db/runs.h"
#include "tune/measure/workload.h"

typedef struct {
    const Workload *workload;
    Sample sample;
    const double *baseline;
    const double *incumbent;
    const double *weights; /* under the config's objective; 0 where the default fails */
    const double *counted; /* 1, or 0 where the default fails */
} Yardstick;

Yardstick yardstick_of(Arena *arena, const Workload *workload, Sample sample,
                       const double *baseline, const double *incumbent);

/* Measures the default, under the checker, and the incumbent. */
bool yardstick_measure(Arena *arena, Workload *workload, Sample sample, Yardstick *out, Diag *diag);

/* Sets the row's fitness, failures and `train`, which is the geometric mean over the sample
 * whatever part that is, and NAN over none. Corpora count by their weights, not their sizes. */
EvaluationRow yardstick_rate(const Yardstick *yardstick, const double *scores);
#endif
