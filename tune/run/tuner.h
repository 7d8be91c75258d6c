/* tuner.h: a config with its stages opened, ready for any workflow. */
#ifndef TUNE_RUN_TUNER_H
#define TUNE_RUN_TUNER_H
#include "tune/measure/scorer.h"

typedef struct {
    Arena arena;
    const Config *config;
    const Progress *progress;
    Workload *first;
    Workload *second; /* NULL unless the config has two stages */

    /* Set by tuner_attach. */
    Database *db;
    Scorer *scorer; /* of the first stage */
    Scorer *second_scorer;

    RunRow run; /* set by run_start or tuner_reopen */
} Tuner;

/* Finds whatever is wrong with the config's inputs, and touches no database. NULL on failure. */
Tuner *tuner_open(const Config *config, const Resources *resources, Diag *diag);

/* Readies the scorers, which keep outside programs' results in the database. */
bool tuner_attach(Tuner *tuner, Database *db, Diag *diag);

/* Opens and attaches the first stage of a stored run's config. Fails if its corpus or evaluator has
 * moved or changed since. */
Tuner *tuner_reopen(Arena *arena, Database *db, const RunRow *run, const Resources *resources,
                    Diag *diag);

void tuner_close(Tuner *tuner); /* accepts NULL */

/* The stage whose held-out methods decide the verdict. */
Workload *tuner_last_stage(const Tuner *tuner);
#endif
