/* cache.h: a candidate's fitness on a stage's training methods, worked out at most once. */
#ifndef TUNE_CACHE_H
#define TUNE_CACHE_H
#include "base/key_table.h"
#include "db/runs.h"
#include "ga/ablation.h"
#include "tune/stage.h"

typedef struct {
    Arena arena;
    Stage *stage;
    const Config *config;
    const char *score_hash; /* of all that a fitness depends on */
    KeyTable known;         /* canonical candidates, numbered as `rows` is */
    EvaluationRows rows;
} FitnessCache;

/* Scores the default and the incumbent under the checker, and takes in what earlier runs in the
 * stage's database found. Returns NULL on failure. */
FitnessCache *fitness_cache_new(Stage *stage, const Config *config, Diag *diag);
void fitness_cache_free(FitnessCache *cache); /* accepts NULL */

/* Fills a row for each candidate. With `spot_check`, the checker sees a fixed sample of them. */
bool cache_rate(FitnessCache *cache, const Candidate *candidates, size_t count, bool spot_check,
                EvaluationRow *rows, Diag *diag);

/* As cache_rate with spot checks, but only those that do best on the heat's methods go further.
 * The others' rows are estimates, worse than the leader's. */
bool cache_race(FitnessCache *cache, const Candidate *leader, const Candidate *candidates,
                size_t count, EvaluationRow *rows, Diag *diag);

/* The candidate's row once the checker has seen it, if the evaluator has one. */
bool cache_verify(FitnessCache *cache, const Candidate *candidate, EvaluationRow *row, Diag *diag);

/* Makes the row what the cache says of its candidate from now on. */
void cache_remember(FitnessCache *cache, const EvaluationRow *row);

/* What each row of a table of training scores comes to. Nothing is remembered. */
EvaluationRow *cache_ratings_of(Arena *arena, const FitnessCache *cache, const Scores *training);

/* These give each candidate the `fitness` of its row, which is for choosing one; and the
 * `objective`, which is for saying why one gains. */
FitnessOracle cache_fitness_oracle(FitnessCache *cache);
FitnessOracle cache_objective_oracle(FitnessCache *cache);

void cache_forget(FitnessCache *cache);
#endif
