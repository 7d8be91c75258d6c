#include "db/builds.h"

#include "db/sql.h"

typedef struct {
    MeasuredBuild build;
    int64_t batch;
    size_t position;
    const char *at;
    const char *config;
} BuildRow;

#define BUILD_COLUMN(field) COLUMN_AS(BuildRow, build.field, #field)
#define TIME_COLUMNS(field)                                          \
    COLUMN_AS(BuildRow, build.field.ratio, "time_" #field),          \
        COLUMN_AS(BuildRow, build.field.low, "time_" #field "_low"), \
        COLUMN_AS(BuildRow, build.field.high, "time_" #field "_high")

static const Column build_columns[] = {
    COLUMN(BuildRow, batch),    COLUMN(BuildRow, position),
    COLUMN(BuildRow, at),       COLUMN(BuildRow, config),
    BUILD_COLUMN(name),         COLUMN_AS(BuildRow, build.candidate, "ordering, options"),
    BUILD_COLUMN(failure),      BUILD_COLUMN(log),
    BUILD_COLUMN(methods),      BUILD_COLUMN(fallbacks),
    BUILD_COLUMN(instructions), BUILD_COLUMN(data_references),
    BUILD_COLUMN(code_bytes),   BUILD_COLUMN(seconds),
    TIME_COLUMNS(to_clang),     TIME_COLUMNS(to_incumbent),
};
static const Table build_table = TABLE("builds", BuildRow, build_columns);

bool db_find_latest_run(Database *db, const char *config, RunId *run, Diag *diag)
{
    return sql_integer(db,
                       SQL("SELECT max(id) FROM runs "
                           "WHERE config = ? AND finished NOT NULL AND extends IS NULL",
                           BOUND(config)),
                       run, diag);
}

bool db_read_finalists(Database *db, Arena *arena, RunId run, FinalistRows *out, Diag *diag)
{
    static const Column columns[] = {
        COLUMN(FinalistRow, run),
        COLUMN(FinalistRow, role),
        COLUMN_AS(FinalistRow, is_extended, "extends NOT NULL"),
        CANDIDATE_COLUMNS(FinalistRow),
        COLUMN(FinalistRow, batch),
        COLUMN_AS(FinalistRow, verdict, "coalesce(modelled.verdict, picks.verdict)"),
        COLUMN_AS(FinalistRow, reason, "coalesce(modelled.reason, picks.reason, '')"),
        COLUMN_AS(FinalistRow, next, "iif(modelled.verdict IS NULL, runs.next, modelled.next)"),
    };
    static const Table finalists =
        TABLE("picks LEFT JOIN measured_picks AS modelled USING (run, role) JOIN runs ON id = run",
              FinalistRow, columns);
    return sql_select(
        db, arena, &finalists,
        SQL("WHERE ? IN (id, extends) AND finished NOT NULL AND picks.verdict NOT NULL "
            "AND role IN ('winner', 'portable') ORDER BY id, role DESC",
            BOUND(run)),
        out, diag);
}

bool db_put_measured_verdict(Database *db, const FinalistRow *modelled, const FinalistRow *final,
                             Diag *diag)
{
    static const Column columns[] = {
        COLUMN(FinalistRow, run),     COLUMN(FinalistRow, role),   COLUMN(FinalistRow, batch),
        COLUMN(FinalistRow, verdict), COLUMN(FinalistRow, reason), COLUMN(FinalistRow, next),
    };
    static const Table measured_picks = TABLE("measured_picks", FinalistRow, columns);
    return sql_put(db, &measured_picks, modelled, 1, diag) &&
           sql_run(db,
                   SQL("UPDATE picks SET verdict = ?, reason = ? WHERE run = ? AND role = ?",
                       BOUND(final->verdict), BOUND(final->reason), BOUND(final->run),
                       BOUND(final->role)),
                   diag) &&
           sql_run(db,
                   SQL("UPDATE runs SET verdict = ?, reason = ?, next = ? "
                       "WHERE id = ? AND ? = 'winner'",
                       BOUND(final->verdict), BOUND(final->reason), BOUND(final->next),
                       BOUND(final->run), BOUND(final->role)),
                   diag);
}

bool db_add_builds(Database *db, const char *config, const MeasuredBuilds *builds, int64_t *batch,
                   Diag *diag)
{
    if (!sql_integer(db, PLAIN_SQL("SELECT max(batch) FROM builds"), batch, diag))
        return false;
    ++*batch;
    const char *now = db_now(&db->arena);
    for (size_t i = 0; i < builds->count; i++) {
        BuildRow row = {builds->items[i], *batch, i, now, config};
        if (!sql_put(db, &build_table, &row, 1, diag))
            return false;
    }
    return true;
}

bool db_read_builds(Database *db, Arena *arena, RunId run, MeasuredBuilds *out, Diag *diag)
{
    ARRAY(BuildRow) rows;
    *out = (MeasuredBuilds){0};
    if (!sql_select(db, arena, &build_table,
                    SQL("WHERE batch = (SELECT batch FROM measured_picks "
                        "WHERE run = ? AND role = 'winner') ORDER BY position",
                        BOUND(run)),
                    &rows, diag))
        return false;
    for (size_t i = 0; i < rows.count; i++)
        ARRAY_PUSH(arena, out, rows.items[i].build);
    return rows.count != 1 || sql_fail_as_damaged(db, "a build has none to compare with", diag);
}
