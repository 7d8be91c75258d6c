/* builds.h: measured builds, and the verdicts that take them into account. */
#ifndef DB_BUILDS_H
#define DB_BUILDS_H
#include "db/database.h"
#include "fitness/measure.h"

/* A finished run's winner or portable pick, and what the model alone said of it. */
typedef struct {
    RunId run;
    const char *role;
    bool is_extended;
    Candidate candidate;
    int64_t batch; /* of the builds that it was last measured among, or 0 */
    const char *verdict;
    const char *reason;
    const char *next;
} FinalistRow;

typedef ARRAY(FinalistRow) FinalistRows;

/* The config's newest finished run that extends none, or 0. */
bool db_find_latest_run(Database *db, const char *config, RunId *run, Diag *diag);

/* Of the run, and of any that extends it. */
bool db_read_finalists(Database *db, Arena *arena, RunId run, FinalistRows *out, Diag *diag);

/* Keeps `modelled` aside, and gives the pick, and a winner's run, the words of `final`. */
bool db_put_measured_verdict(Database *db, const FinalistRow *modelled, const FinalistRow *final,
                             Diag *diag);

bool db_add_builds(Database *db, const char *config, const MeasuredBuilds *builds, int64_t *batch,
                   Diag *diag);

/* Those among which the run's winner was last measured; none if it never was. */
bool db_read_builds(Database *db, Arena *arena, RunId run, MeasuredBuilds *out, Diag *diag);
#endif
