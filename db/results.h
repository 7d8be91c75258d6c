/* results.h: what a run concluded. Rows follow the conventions of runs.h. */
#ifndef DB_RESULTS_H
#define DB_RESULTS_H
#include "db/runs.h"

#define ROLE_DEFAULT "default"
#define ROLE_INCUMBENT "incumbent"
#define ROLE_FOUND "found"
#define ROLE_WINNER "winner"
#define ROLE_PORTABLE "portable"

typedef struct {
    RunId run;
    const char *role;
    Candidate candidate;
    double fitness;
    double train;
    double holdout;
    const char *origin;
    const char *verdict; /* NULL unless this pick was judged */
    const char *reason;
} PickRow;

typedef struct {
    RunId run;
    size_t step;
    const char *move;
    Candidate candidate;
    double fitness;
    double train;
} AblationRow;

typedef struct {
    RunId run;
    size_t position;
    const char *name;
    double weight;
    const char *evaluator;
    size_t stage;
    const char *origin;
    const char *hash;
    const char *evaluator_hash;
    size_t instructions;
    size_t train_methods;
    size_t holdout_methods;
    size_t sealed_methods;
    size_t groups;
    double ratio;
    double ratio_low;
    double ratio_high;
    double total;
    double total_low;
    double total_high;
    size_t improved;
    size_t same;
    size_t regressed;
    size_t failed;
    size_t instructions_before;
    size_t instructions_after;
    const char *verdict;
    const char *reason;
    double incumbent_to_jit;
    double winner_to_jit;
} CorpusRow;

typedef struct {
    RunId run;
    size_t corpus;
    size_t position;
    const char *name;
    double value;
    double bound;
    const char *outcome;
    const char *detail;
} GateRow;

typedef struct {
    RunId run;
    size_t corpus;
    size_t method;
    const char *name;
    const char *part;
    double weight;
    size_t size;
    double default_score;
    double incumbent_score;
    double winner_score;
    double instructions;
    double spills;
    double reloads;
    double folded;
    double copies;
    double resolution;
    double saves;
    double jit_score;
} MethodRow;

typedef struct {
    RunId run;
    size_t corpus;
    size_t method;
    const char *name;
    double ratio;
    const char *text;
} ListingRow;

typedef struct {
    RunId run;
    size_t position;
    Candidate candidate;
    bool is_finalist;
    double first;
    double second;
} StageScoreRow;

typedef struct {
    RunId run;
    size_t position;
    size_t size;
    const char *orderings;
    double train;
    double holdout;
} OrderingSetRow;

typedef struct {
    RunId run;
    size_t position;
    const char *name;
    const char *kind;
    const char *summary;
    double alone;
    double left_out;
    size_t regressed;
    double worst;
    double seconds;
    const char *method;
    const char *listing;
} TraitRow;

typedef ARRAY(PickRow) PickRows;
typedef ARRAY(AblationRow) AblationRows;
typedef ARRAY(CorpusRow) CorpusRows;
typedef ARRAY(GateRow) GateRows;
typedef ARRAY(MethodRow) MethodRows;
typedef ARRAY(ListingRow) ListingRows;
typedef ARRAY(StageScoreRow) StageScoreRows;
typedef ARRAY(OrderingSetRow) OrderingSetRows;
typedef ARRAY(TraitRow) TraitRows;

/* Each list is in the order of its table's key. Pruning empties the last two, and drops the traits'
 * listings. */
typedef struct {
    PickRows picks;
    AblationRows ablation;
    CorpusRows corpora;
    GateRows gates;
    StageScoreRows stage_scores;
    OrderingSetRows sets;
    TraitRows traits;
    MethodRows methods;
    ListingRows listings;
} RunResults;

bool db_put_results(Database *db, const RunResults *results, Diag *diag);

/* Leaves out the methods and listings, which are large, unless `with_detail`. */
bool db_read_results(Database *db, Arena *arena, RunId run, bool with_detail, RunResults *out,
                     Diag *diag);

/* For a pick that must be there: its absence is damage. */
bool db_read_pick(Database *db, Arena *arena, RunId run, const char *role, PickRow *out,
                  Diag *diag);

/* The picks that the held-out methods of a corpus have judged in runs of `like`'s kind, oldest
 * first. A corpus is known by its hash, or else by its name and its config's, since one that
 * changes keeps most of its parts. */
bool db_read_judged_picks(Database *db, Arena *arena, const RunRow *like, const char *corpus,
                          const char *hash, PickRows *out, Diag *diag);

/* NULL if the run has no pick in that role. */
const PickRow *results_pick(const RunResults *results, const char *role);
#endif
