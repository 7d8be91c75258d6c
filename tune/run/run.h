/* run.h: the steps of a tuning run. Each stores its work as it goes, and each, repeated after a
 * crash, takes up where the database says that it stopped. */
#ifndef TUNE_RUN_RUN_H
#define TUNE_RUN_RUN_H
#include "db/results.h"
#include "tune/run/tuner.h"

/* Of all that steers the search or the choice of its winner. The gates do neither. */
const char *run_settings_hash(Tuner *tuner);

/* Takes up the run that has the same settings and is unfinished or of this night, or else stores a
 * new one. `night` is 0 for a lone run. */
bool run_start(Tuner *tuner, NightId night, Diag *diag);

/* Searches, and picks the best, from training methods alone. It stops soon after the `deadline`, a
 * time by clock_seconds that may be INFINITY. */
bool run_search(Tuner *tuner, double deadline, PickRow *found, Diag *diag);

typedef struct {
    PickRow winner; /* what run_search found, or something better on the training methods */

    /* The other config on which it does worst, or NULL, and its ratio to the incumbent there. */
    const char *worst_config;
    double worst_ratio;

    bool is_hurried; /* skip the analyses that the config asks for */
} Conclusion;

/* Judges the winner on the held-out methods, analyses it, and finishes the run. */
bool run_conclude(Tuner *tuner, const Conclusion *conclusion, Diag *diag);

/* Stores why the run ended early, if the database still takes it. A signal is no failure. */
void run_record_failure(Tuner *tuner, const Diag *cause);

enum {
    REPEATS_OF_A_RUN = 1000, /* room for those of its final, then for its trials' */
};

/* The first of the repeat numbers that are this run's own, for noisy evaluators. */
static inline size_t run_first_repeat(const RunRow *run)
{
    return (size_t)run->id * REPEATS_OF_A_RUN;
}
#endif
