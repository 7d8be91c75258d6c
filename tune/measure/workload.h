/* workload.h: one stage of a config, opened: its methods, their parts, and a way to score them. */
#ifndef TUNE_MEASURE_WORKLOAD_H
#define TUNE_MEASURE_WORKLOAD_H
#include "db/database.h"
#include "fitness/cluster.h"
#include "ir/corpus.h"
#include "tune/config/config.h"

/* What a command may use to get its work done. None of it changes a result. */
typedef struct {
    size_t jobs;
    const Progress *progress;
    Cluster *cluster; /* NULL for a lone process */
} Resources;

/* One corpus of the config: a stretch of the workload's methods. */
typedef struct {
    const CorpusConfig *config;
    size_t first_method;
    size_t method_count;
    size_t instruction_count;
    const char *origin;
    uint64_t hash;        /* of the methods */
    Evaluator *evaluator; /* its own if it is an outside one, and otherwise the workload's */
} Suite;

/* Some methods of a workload. Scores of a sample go by position in it. */
typedef struct {
    uint32_t *methods; /* ascending */
    size_t count;
} Sample;

typedef struct {
    size_t first;
    size_t count;
} Span;

typedef struct {
    Arena arena;
    const Config *config;
    const StageConfig *stage;
    const Progress *progress;
    Database *db; /* NULL, or where outside programs' results are kept */

    Corpus corpus;      /* of every suite; empty for an outside evaluator */
    Evaluator *builtin; /* NULL for an outside evaluator */
    ARRAY(Suite) suites;
    ARRAY(ScoredMethod) methods;
    uint64_t identity; /* of all that scores depend on */
    bool is_noisy;
    size_t worker_count;

    Sample train;
    Sample holdout;
    Sample sealed;
    Sample hot; /* those that the config's gate names, in whatever part */
} Workload;

/* Reads the corpora or tries the programs. It needs no database, so that bad input leaves that
 * untouched. Returns NULL on failure. */
Workload *workload_open(const Config *config, const StageConfig *stage, const Resources *resources,
                        Diag *diag);
void workload_close(Workload *workload); /* accepts NULL */

/* Sets `hot` from a list of names, which may be NULL. Each must be some method's or source's. */
bool workload_find_hot(Workload *workload, const Setting *names, Diag *diag);

typedef struct {
    const Candidate *candidates;
    size_t count;
    const Sample *sample;
    bool check;

    /* For a noisy evaluator: 0 gives the mean of the config's repeats. Any other number, above
     * those, names one separate measurement. */
    size_t repeat;
} Measurement;

/* One Evaluation for each candidate, or NULL on failure. */
Evaluation *workload_measure(Workload *workload, const Measurement *measurement, Arena *arena,
                             Diag *diag);

Candidate workload_canonical(const Workload *workload, const Candidate *candidate);

/* The positions in the sample that hold the suite's methods. */
Span sample_span(const Sample *sample, const Suite *suite);
#endif
