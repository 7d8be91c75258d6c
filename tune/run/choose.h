/* choose.h: from all that a search evaluated, to the one candidate that it reports. Only training
 * methods have a say. */
#ifndef TUNE_RUN_CHOOSE_H
#define TUNE_RUN_CHOOSE_H
#include "db/results.h"
#include "tune/run/tuner.h"

/* Adds the "found" pick, and any second stage's scores. `best` is the search's own choice. */
bool choose_winner(Tuner *tuner, Arena *arena, Candidate best, RunResults *results, Diag *diag);

/* Whether the config's constraints and fixed options allow the candidate. */
bool choose_allows(const Config *config, const Candidate *candidate);

/* Adds all the candidates that the run evaluated in full and did not rule out, the best first. */
bool choose_ranked(Tuner *tuner, Arena *arena, Candidates *ranked, Diag *diag);

/* At most `limit` of the run's best candidates, no two of one fitness, the best first. */
bool choose_elite(Tuner *tuner, Arena *arena, size_t limit, Candidates *elite, Diag *diag);

/* Counts, and tells the user of, a candidate whose allocation the checker rejected. */
void choose_report_rejection(Tuner *tuner, const EvaluationRow *row);
#endif
