/* race.h: spares clearly worse candidates a whole evaluation. */
#ifndef TUNE_RUN_RACE_H
#define TUNE_RUN_RACE_H
#include "tune/measure/scorer.h"

/* As scorer_score with spot checks, but a candidate that clearly loses to the leader on a quarter
 * of the training methods goes no further. Its row is an estimate, worse than the leader's. */
bool race_score(Scorer *scorer, const Candidate *leader, const Candidate *candidates, size_t count,
                EvaluationRow *rows, Diag *diag);
#endif
