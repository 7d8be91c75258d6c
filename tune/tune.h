/* tune.h: the workflows that start from a config: a run, a night, a confirmation. And two that
 * lead up to one: scoring given orderings, and writing a config to edit. */
#ifndef TUNE_TUNE_H
#define TUNE_TUNE_H
#include "db/nights.h"
#include "db/results.h"
#include "tune/cache.h"

/* One search under one config, from its opened stages to its stored verdict. Each pass stores its
 * work as it goes and, repeated after a crash, takes up where the database says that it stopped. */
typedef struct Run Run;
typedef struct Night Night;
struct Run {
    Arena arena;
    const Config *config;
    const Progress *progress;
    size_t jobs;
    Stage *first;
    Stage *second; /* NULL unless the config has two stages */

    /* Set by run_attach. */
    Database *db;
    FitnessCache *cache; /* of the first stage */
    FitnessCache *second_cache;

    RunRow row; /* set by run_start or run_reopen */

    /* A search for a policy is a run of its own, on the stages and caches of the one it extends. */
    Run *extended;
    Run *parent;

    const Night *night; /* NULL for a lone run */
};

/* Finds whatever is wrong with the config's inputs, and touches no database. NULL on failure. */
Run *run_open(const Config *config, const Resources *resources, Diag *diag);

/* Opens the first stage of a stored run's config again. Fails if its corpus or evaluator has moved
 * or changed since. */
Run *run_reopen(Arena *arena, Database *db, const RunRow *row, const Resources *resources,
                Diag *diag);

void run_close(Run *run); /* accepts NULL */

/* Takes an opened run through every pass, outside any night. */
bool run_alone(Run *run, Database *db, Diag *diag);

enum {
    NIGHT_MAX_CONFIGS = 256, /* each one's winner is scored on every other */
};

/* One config's part in a night. */
typedef struct {
    const char *name;
    const char *path;
    Config *config;
    Run *run;
    Diag failure; /* of kind DIAG_NONE for as long as it takes part */
    PickRow found;
    PickRow winner; /* what it found, or what another did */
    PickRow policy; /* what its extended search found */
} Member;

/* Several configs tuned together, each learning from the others' winners. Start from one with its
 * first four fields set, add the members, and end with night_close. */
struct Night {
    const char *command;
    double deadline;   /* by clock_seconds; may be INFINITY */
    bool varies_seeds; /* add the number of earlier nights to each config's seed */
    const Progress *progress;

    Arena arena;
    ARRAY(Member) members;
    Database *db;
    double search_deadline;
    size_t searches_left;
    NightRow row;
    NightResults results;
};

/* Opens the config's stages. If that fails, or `config` is NULL because loading it failed as
 * `cause` says, the member has failed. */
void night_add(Night *night, const char *path, Config *config, const Diag *cause,
               const Resources *resources);

/* A member's failure is recorded in it, and the others go on. False means a signal, or that the
 * night itself could not be stored. */
bool night_run(Night *night, Database *db, Diag *diag);

/* Call it once the report is written. Until then, the same command resumes this night. */
bool night_finish(Night *night, Diag *diag);

void night_close(Night *night);

/* Why a member failed, with the place if there is one. */
const char *member_error(Arena *arena, const Member *member);

static inline bool member_is_active(const Member *member)
{
    return member->failure.kind == DIAG_NONE;
}

/* The verdict on one candidate, from the methods that nothing else scores. */
typedef struct {
    Verdict verdict;
    const char *reason;
    RunResults results;   /* its corpora and gates, which are in `arena` and the stage's */
    size_t consultations; /* of the most used of these sealed parts, this one included */
} Confirmation;

/* Records the look in the stage's database before it tells the result. */
bool confirm_candidate(Arena *arena, const Config *config, Stage *stage, const Candidate *candidate,
                       Confirmation *confirmation, Diag *diag);

/* The winner of the config's newest run, or of its extended search. */
bool confirm_find_winner(Arena *arena, Database *db, const Config *config, bool is_extended,
                         Candidate *winner, Diag *diag);

typedef struct {
    const Corpus *corpus;
    Candidates candidates;
    bool check;
    size_t jobs;
    FILE *csv; /* NULL, or where to write each method's score under each candidate */
    const Progress *progress;
} ScoreRequest;

typedef struct {
    Summary summary;     /* against the default */
    const char *failure; /* NULL unless a method failed */
} ScoredCandidate;

typedef struct {
    ScoredCandidate baseline;
    ScoredCandidate *by_candidate;
    double seconds; /* of evaluation alone */
} ScoreSheet;

/* On every method of the corpus, whatever its part. */
bool score_candidates(Arena *arena, const ScoreRequest *request, ScoreSheet *sheet, Diag *diag);

/* Adds a file's candidates, one a line, to the list. Blank lines and '#' comments are skipped.
 * Each has the options of `base`, but for those that its line sets. */
bool orderings_file_read(Arena *arena, const char *path, Candidate base, Candidates *list,
                         Diag *diag);

/* Measures the builds, after adding the winners of the config's latest run if asked to. Stores
 * them, and holds the verdict on each such winner among them to the result. */
bool measure_config(Arena *arena, const Config *config, Database *db, bool adds_finalists,
                    const Progress *progress, MeasuredBuilds *builds, Diag *diag);

/* The methods that the config's build compiles. The database's path only says where logs go. */
bool collect_corpus(Arena *arena, const Config *config, const char *database,
                    const Progress *progress, Corpus *corpus, Diag *diag);

#define DEFAULT_TARGET "linux-x64"

typedef struct {
    const char *path;
    const char *target; /* may be NULL */
    TextList corpus;    /* no paths for the bundled one, or for the one that a build will give */
    TextList build;     /* the commands of a `measure` section for the current folder, or none */
    TextList runs;
} StarterRequest;

/* Where a config with a build and no corpus expects the one that is collected. */
const char *starter_corpus_path(Arena *arena, const char *config_path);

/* Writes a commented config. It never replaces a file. */
bool starter_write(Arena *arena, const StarterRequest *request, Diag *diag);

/* A ratio in words: "1.23% better", "0.40% worse", "unchanged" or "not measured". */
const char *change_text(Arena *arena, double ratio);
#endif
