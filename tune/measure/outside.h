/* outside.h: scores from other programs. Each run of one is dear, so its result is stored the
 * moment it arrives and never asked for again; a noisy one is run several times. */
#ifndef TUNE_MEASURE_OUTSIDE_H
#define TUNE_MEASURE_OUTSIDE_H
#include "tune/measure/workload.h"

/* Adds one suite's part to the evaluations, whose scores start as zeros. */
bool outside_measure(Workload *workload, const Suite *suite, const Measurement *measurement,
                     Arena *arena, Evaluation *evaluations, Diag *diag);
#endif
