#include "db/prune.h"

#include "db/runs.h"
#include "db/sql.h"

static bool measure_size(Database *db, size_t *bytes, Diag *diag)
{
    int64_t size = 0;
    Sql query = PLAIN_SQL("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    bool measured = sql_integer(db, query, &size, diag);
    *bytes = (size_t)size;
    return measured;
}

static bool prune_run(Database *db, RunId run, Diag *diag)
{
    return sql_run(db, SQL("DELETE FROM evaluations WHERE run = ?", BOUND(run)), diag) &&
           sql_run(db, SQL("DELETE FROM method_scores WHERE run = ?", BOUND(run)), diag) &&
           sql_run(db, SQL("DELETE FROM listings WHERE run = ?", BOUND(run)), diag) &&
           sql_run(db, SQL("UPDATE traits SET listing = NULL WHERE run = ?", BOUND(run)), diag) &&
           sql_run(db, SQL("UPDATE runs SET is_pruned = 1 WHERE id = ?", BOUND(run)), diag);
}

static bool prune_runs(Database *db, Arena *arena, size_t keep, size_t *pruned, Diag *diag)
{
    static const Column columns[] = {COLUMN(RunRow, id)};
    static const Table runs = TABLE("runs AS old", RunRow, columns);
    Sql superseded = SQL(
        "WHERE NOT is_pruned AND ? <= (SELECT count(finished) FROM runs "
        "WHERE config = old.config AND id > old.id AND (extends IS NULL) = (old.extends IS NULL))",
        BOUND(keep));
    RunRows old;
    if (!sql_select(db, arena, &runs, superseded, &old, diag))
        return false;
    for (size_t i = 0; i < old.count; i++) {
        if (db_run_is_claimed(db, old.items[i].id))
            continue;
        if (!prune_run(db, old.items[i].id, diag))
            return false;
        ++*pruned;
    }
    return true;
}

/* Those that no kept run used. An unfinished run has not yet named its programs, so all that was
 * measured since it began stays, and so does whatever it has evaluated. */
static bool prune_measurements(Database *db, size_t *pruned, Diag *diag)
{
    Sql deletion = PLAIN_SQL(
        "WITH kept AS (SELECT * FROM runs WHERE NOT is_pruned), "
        "  used AS (SELECT run, ordering FROM evaluations UNION SELECT run, ordering FROM picks "
        "    UNION SELECT run, ordering FROM ablation UNION SELECT run, ordering FROM stage_scores "
        "    UNION SELECT run, ordering FROM cross_scores) "
        "DELETE FROM measurements WHERE (evaluator_hash, ordering) NOT IN "
        "  (SELECT evaluator_hash, ordering FROM corpora JOIN used USING (run) "
        "   JOIN kept ON id = run) "
        "AND ordering NOT IN "
        "  (SELECT ordering FROM used JOIN kept ON id = run WHERE finished IS NULL) "
        "AND NOT EXISTS (SELECT * FROM kept WHERE finished IS NULL AND started <= at)");
    if (!sql_run(db, deletion, diag))
        return false;
    *pruned = (size_t)sqlite3_changes(db->handle);
    return true;
}

bool db_prune(Database *db, size_t keep, PruneSummary *summary, Diag *diag)
{
    *summary = (PruneSummary){0};
    if (!measure_size(db, &summary->bytes_before, diag) || !db_begin(db, diag))
        return false;
    Arena arena = {0};
    bool pruned = prune_runs(db, &arena, keep, &summary->runs, diag) &&
                  prune_measurements(db, &summary->measurements, diag);
    arena_free(&arena);
    return db_end(db, pruned, diag) && sql_run(db, PLAIN_SQL("VACUUM"), diag) &&
           measure_size(db, &summary->bytes_after, diag);
}
