/* analysis.h: what a report says of a winner beyond its verdict. */
#ifndef TUNE_RUN_ANALYSIS_H
#define TUNE_RUN_ANALYSIS_H
#include "db/results.h"
#include "tune/run/tuner.h"

/* The moves from the default to the winner. */
bool analyse_moves(Tuner *tuner, Arena *arena, const Candidate *winner, RunResults *results,
                   Diag *diag);

/* The best candidate that an unpatched RyuJIT accepts, by a short search with the built-in
 * evaluator. Its ordering has length 0 if the config allows none. */
bool analyse_portable(Tuner *tuner, Arena *arena, const Candidate *winner, Candidate *portable,
                      Diag *diag);
#endif
