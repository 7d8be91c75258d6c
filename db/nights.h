/* nights.h: what a night adds to its runs. Rows follow the conventions of runs.h. */
#ifndef DB_NIGHTS_H
#define DB_NIGHTS_H
#include "base/ordering.h"
#include "db/database.h"

typedef struct {
    NightId id;
    const char *command;
    const char *settings_hash;
    const char *started;
    const char *finished;
} NightRow;

typedef struct {
    NightId night;
    size_t position;
    const char *config;
    const char *error;
} NightFailureRow;

typedef struct {
    RunId run;
    RunId source;
    Candidate candidate;
    double train;
    double holdout;
    double holdout_to_incumbent;
} CrossScoreRow;

typedef struct {
    NightId night;
    const char *criterion;
    Candidate candidate;
    double train;
    double holdout;
} SharedPickRow;

typedef ARRAY(NightRow) NightRows;
typedef ARRAY(NightFailureRow) NightFailureRows;
typedef ARRAY(CrossScoreRow) CrossScoreRows;
typedef ARRAY(SharedPickRow) SharedPickRows;

typedef struct {
    NightFailureRows failures;
    CrossScoreRows cross_scores;
    SharedPickRows shared_picks;
} NightResults;

/* Gives a night whose id is 0 the next one. */
bool db_put_night(Database *db, NightRow *night, Diag *diag);

/* Oldest first. */
bool db_read_nights(Database *db, Arena *arena, NightRows *out, Diag *diag);

bool db_put_night_results(Database *db, const NightResults *results, Diag *diag);
bool db_read_night_results(Database *db, Arena *arena, NightId night, NightResults *out,
                           Diag *diag);
#endif
