#include "db/nights.h"

#include "db/sql.h"

static const Column night_columns[] = {
    COLUMN(NightRow, id),      COLUMN(NightRow, command),  COLUMN(NightRow, settings_hash),
    COLUMN(NightRow, started), COLUMN(NightRow, finished),
};
static const Table nights = TABLE("nights", NightRow, night_columns);

static const Column failure_columns[] = {
    COLUMN(NightFailureRow, night),
    COLUMN(NightFailureRow, position),
    COLUMN(NightFailureRow, config),
    COLUMN(NightFailureRow, error),
};
static const Table night_failures = TABLE("night_failures", NightFailureRow, failure_columns);

static const Column cross_score_columns[] = {
    COLUMN(CrossScoreRow, run),       COLUMN(CrossScoreRow, source),
    CANDIDATE_COLUMNS(CrossScoreRow), COLUMN(CrossScoreRow, train),
    COLUMN(CrossScoreRow, holdout),   COLUMN(CrossScoreRow, holdout_to_incumbent),
};
static const Table cross_scores = TABLE("cross_scores", CrossScoreRow, cross_score_columns);

static const Column shared_pick_columns[] = {
    COLUMN(SharedPickRow, night),     COLUMN(SharedPickRow, criterion),
    CANDIDATE_COLUMNS(SharedPickRow), COLUMN(SharedPickRow, train),
    COLUMN(SharedPickRow, holdout),
};
static const Table shared_picks = TABLE("shared_picks", SharedPickRow, shared_pick_columns);

bool db_put_night(Database *db, NightRow *night, Diag *diag)
{
    if (!sql_put(db, &nights, night, 1, diag))
        return false;
    night->id = sqlite3_last_insert_rowid(db->handle);
    return true;
}

bool db_read_nights(Database *db, Arena *arena, NightRows *out, Diag *diag)
{
    return sql_select(db, arena, &nights, PLAIN_SQL("ORDER BY id"), out, diag);
}

bool db_put_night_results(Database *db, const NightResults *results, Diag *diag)
{
    return SQL_PUT(db, &night_failures, &results->failures, diag) &&
           SQL_PUT(db, &cross_scores, &results->cross_scores, diag) &&
           SQL_PUT(db, &shared_picks, &results->shared_picks, diag);
}

bool db_read_night_results(Database *db, Arena *arena, NightId night, NightResults *out, Diag *diag)
{
    Sql of_night = SQL("WHERE night = ? ORDER BY 2", BOUND(night));
    Sql of_runs = SQL("WHERE run IN (SELECT id FROM runs WHERE night = ?) ORDER BY run, source",
                      BOUND(night));
    return sql_select(db, arena, &night_failures, of_night, &out->failures, diag) &&
           sql_select(db, arena, &cross_scores, of_runs, &out->cross_scores, diag) &&
           sql_select(db, arena, &shared_picks, of_night, &out->shared_picks, diag);
}
