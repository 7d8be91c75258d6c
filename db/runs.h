/* runs.h: a run, and the record of its search. Fields are the columns of db/migrations/;
 * NULL there is NULL, NAN or a zero id here. A function that stores rows replaces those with the
 * same key. */
#ifndef DB_RUNS_H
#define DB_RUNS_H
#include "base/ordering.h"
#include "db/database.h"

typedef struct {
    RunId id;
    NightId night;
    const char *config;
    const char *config_path;
    const char *config_text;
    const char *corpus_paths;
    const char *command;
    const char *target;
    const char *evaluator;
    size_t letters;
    const char *strategy;
    uint64_t seed;
    uint64_t budget;
    const char *objective;
    const char *corpus_hash;
    const char *target_hash;
    size_t allocator_version;
    const char *score_hash;
    const char *settings_hash;
    bool is_noisy;
    const char *started;
    const char *finished;
    double seconds;
    size_t evaluations;
    const char *stop_reason;
    const char *error;
    size_t checked;
    size_t check_failures;
    const char *second_evaluator;
    double agreement;
    const char *verdict;
    const char *reason;
    bool is_pruned;
    RunId extends;
    const char *next;
    const char *policy;
} RunRow;

typedef struct {
    RunId run;
    size_t position;
    Candidate candidate;
} SeedRow;

typedef struct {
    RunId run;
    size_t number;
    const char *phase;
    size_t evaluations;
    double best;
    double median;
    double diversity;
} GenerationRow;

typedef struct {
    RunId run;
    Candidate candidate;
    size_t generation;
    double fitness;
    double objective;
    double train;
    size_t failed;
    bool is_checked;
    bool is_estimate;
    const char *failure;
} EvaluationRow;

typedef ARRAY(RunRow) RunRows;
typedef ARRAY(SeedRow) SeedRows;
typedef ARRAY(GenerationRow) GenerationRows;
typedef ARRAY(EvaluationRow) EvaluationRows;

/* Gives a run whose id is 0 the next one. */
bool db_put_run(Database *db, RunRow *run, Diag *diag);

/* Stores the fields that change once a run has begun. */
bool db_update_run(Database *db, const RunRow *run, Diag *diag);

/* Drops all that the run's search has stored but its seeds. */
bool db_forget_search(Database *db, RunId run, Diag *diag);

bool db_fail_run(Database *db, RunId run, const char *error, Diag *diag);

typedef enum {
    RUN_FINISHED,
    RUN_RUNNING, /* in another process */
    RUN_FAILED,
    RUN_INTERRUPTED,
    RUN_STATE_COUNT,
} RunState;

extern const char *const run_state_names[RUN_STATE_COUNT];

RunState db_run_state(const Database *db, const RunRow *run);

/* Oldest first. */
bool db_read_runs(Database *db, Arena *arena, RunRows *out, Diag *diag);

/* For id 0, the newest run that has a winner. It is bad input if there is no such run. */
bool db_read_run(Database *db, Arena *arena, RunId id, RunRow *out, Diag *diag);

/* The runs of `like`'s kind that have its settings or its config's name, newest first. */
bool db_read_related_runs(Database *db, Arena *arena, const RunRow *like, RunRows *out, Diag *diag);

bool db_put_seeds(Database *db, const SeedRows *rows, Diag *diag);
bool db_read_seeds(Database *db, Arena *arena, RunId run, SeedRows *out, Diag *diag);

/* At most `limit` distinct winners of earlier runs of its kind and letters: the config's own
 * latest, then the latest of the others. Held-out results play no part in the choice. */
bool db_read_earlier_winners(Database *db, Arena *arena, const RunRow *run, size_t limit,
                             SeedRows *out, Diag *diag);

bool db_put_generation(Database *db, const GenerationRow *row, Diag *diag);
bool db_read_generations(Database *db, Arena *arena, RunId run, GenerationRows *out, Diag *diag);

bool db_put_evaluations(Database *db, const EvaluationRows *rows, Diag *diag);

/* The fittest first. A limit of 0 is none. */
bool db_read_evaluations(Database *db, Arena *arena, RunId run, size_t limit, EvaluationRows *out,
                         Diag *diag);

/* The whole and faultless evaluations of runs with this score hash, the newest run's first. */
bool db_read_reusable_evaluations(Database *db, Arena *arena, const char *score_hash, size_t limit,
                                  EvaluationRows *out, Diag *diag);
#endif
