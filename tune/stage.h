/* stage.h: an evaluator with its methods, opened. stage_score is the only way to an evaluator. */
#ifndef TUNE_STAGE_H
#define TUNE_STAGE_H
#include "db/database.h"
#include "fitness/cluster.h"
#include "ir/corpus.h"
#include "tune/config.h"

/* What a command may use to get its work done. None of it changes a result. */
typedef struct {
    size_t jobs;
    const Progress *progress;
    Cluster *cluster; /* NULL for a lone process */
} Resources;

typedef enum {
    METHODS_TRAINING,
    METHODS_HEAT, /* the training methods that a race tries first */
    METHODS_HELD_OUT,
    METHODS_UNSEALED,
    METHODS_ALL,
    METHOD_CHOICE_COUNT,
} MethodChoice;

/* Where one corpus's methods came from. */
typedef struct {
    const char *origin;
    size_t instruction_count;
    uint64_t hash;        /* of the methods */
    Evaluator *evaluator; /* a program of its own, or the stage's allocator */
    bool has_old_scores;  /* some that were stored before the stage opened have been used */
} CorpusSource;

/* The default's and the incumbent's scores, which every table starts with. */
typedef struct {
    bool is_known;
    bool is_checked;
    CandidateScores rows[ROW_FIRST];
} References;

typedef struct {
    Arena arena;
    EvaluatorKind kind;
    const Progress *progress;
    size_t jobs;
    size_t worker_count; /* the jobs of all ranks */
    const char *opened;  /* the time, as the database writes it */
    Database *db;        /* NULL, or where outside programs' results are kept */

    Corpus corpus;        /* of every source; empty for an outside evaluator */
    Evaluator *allocator; /* NULL for an outside evaluator */
    ARRAY(CorpusSource) sources;
    ARRAY(CorpusSlice) slices; /* numbered as the sources are */
    ARRAY(StagedMethod) methods;
    MethodSet sets[METHOD_CHOICE_COUNT];

    Candidate baseline;
    Candidate incumbent;
    References references[METHOD_CHOICE_COUNT];

    uint64_t identity; /* of all that scores depend on */
    bool is_dear;      /* each score costs a run of a program */
    bool can_check;
    bool is_noisy;
    bool has_jit_scores;
    size_t drop_count; /* how often fresh scores have belied the stored ones, which were dropped */
    size_t repeats;    /* of a noisy program, for each candidate */

    /* One candidate for all those known to score the same. NULL if none are known to. */
    Candidate (*canonical)(const Candidate *candidate);
} Stage;

/* Reads the corpora or tries the programs. It needs no database, so that bad input leaves that
 * untouched. Returns NULL on failure. */
Stage *stage_open(const Config *config, const StageConfig *settings, const Resources *resources,
                  Diag *diag);

/* The built-in allocator on a corpus that outlives the stage. The incumbent is the default. */
Stage *stage_open_corpus(const Corpus *corpus, const Resources *resources, Diag *diag);

void stage_close(Stage *stage); /* accepts NULL */

Candidate stage_canonical(const Stage *stage, const Candidate *candidate);
bool stage_are_equivalent(const Stage *stage, const Candidate *left, const Candidate *right);

typedef struct {
    const Candidate *candidates;
    size_t count;
    MethodChoice methods;
    bool check; /* verify every allocation, where the evaluator can */

    /* If not 0, programs are run again whatever is stored: once, or if noisy this often. */
    size_t fresh_runs;
    const Progress *progress; /* of the built-in allocator; may be NULL */
} StageRequest;

/* Candidate i is in row ROW_FIRST + i. Returns NULL on failure. */
const Scores *stage_score(Arena *arena, Stage *stage, const StageRequest *request, Diag *diag);

/* How many candidates to ask for at once, so that their scores take bounded memory. */
size_t stage_batch_size(const Stage *stage, MethodChoice methods);

/* stage_programs.c, for stage_score: fills in a row for each candidate. Each run of a program is
 * dear, so its result is stored the moment it arrives. */
bool stage_run_programs(Arena *arena, Stage *stage, const StageRequest *request,
                        CandidateScores *rows, Diag *diag);
size_t stage_repeat_count(const Stage *stage, const StageRequest *request);

/* Drops a noisy program's old scores if they disagree with the fresh ones that the request gave. A
 * steady program's are tested by each fresh run. */
bool stage_test_old_scores(Arena *arena, Stage *stage, StageRequest request, const Scores *fresh,
                           Diag *diag);

/* Whether a search should race, where its config does not say. */
bool is_worth_racing_on(const MethodSet *training);
#endif
