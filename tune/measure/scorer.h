/* scorer.h: a candidate's fitness on a workload's training methods, worked out at most once. */
#ifndef TUNE_MEASURE_SCORER_H
#define TUNE_MEASURE_SCORER_H
#include "base/key_table.h"
#include "db/runs.h"
#include "ga/ablation.h"
#include "tune/measure/yardstick.h"

typedef struct {
    Arena arena;
    Workload *workload;
    Yardstick train;
    const char *score_hash; /* of all that a fitness depends on */
    KeyTable known;         /* canonical candidates, numbered as `rows` is */
    EvaluationRows rows;
} Scorer;

/* Scores the default, under the checker, and the incumbent. Returns NULL on failure. */
Scorer *scorer_new(Workload *workload, Diag *diag);
void scorer_free(Scorer *scorer); /* accepts NULL */

/* Fills a row for each candidate, from memory, from earlier runs in the workload's database, or by
 * evaluating it. With `spot_check`, the checker sees a fixed sample of the candidates. */
bool scorer_score(Scorer *scorer, const Candidate *candidates, size_t count, bool spot_check,
                  EvaluationRow *rows, Diag *diag);

/* The candidate's row once the checker has seen it, if the evaluator has one. */
bool scorer_verify(Scorer *scorer, const Candidate *candidate, EvaluationRow *row, Diag *diag);

/* Makes the row what the scorer says of its candidate from now on. */
void scorer_remember(Scorer *scorer, const EvaluationRow *row);

/* Gives each candidate the `fitness` of its row. */
FitnessOracle scorer_oracle(Scorer *scorer);
#endif
