#include "db/runs.h"

#include <inttypes.h>

#include "db/sql.h"

static const Column run_columns[] = {
    COLUMN(RunRow, id),
    COLUMN(RunRow, night),
    COLUMN(RunRow, config),
    COLUMN(RunRow, config_path),
    COLUMN(RunRow, config_text),
    COLUMN(RunRow, corpus_paths),
    COLUMN(RunRow, command),
    COLUMN(RunRow, target),
    COLUMN(RunRow, evaluator),
    COLUMN(RunRow, letters),
    COLUMN(RunRow, strategy),
    COLUMN(RunRow, seed),
    COLUMN(RunRow, budget),
    COLUMN(RunRow, objective),
    COLUMN(RunRow, corpus_hash),
    COLUMN(RunRow, target_hash),
    COLUMN(RunRow, allocator_version),
    COLUMN(RunRow, score_hash),
    COLUMN(RunRow, settings_hash),
    COLUMN(RunRow, is_noisy),
    COLUMN(RunRow, started),
    COLUMN(RunRow, finished),
    COLUMN(RunRow, seconds),
    COLUMN(RunRow, evaluations),
    COLUMN(RunRow, stop_reason),
    COLUMN(RunRow, error),
    COLUMN(RunRow, checked),
    COLUMN(RunRow, check_failures),
    COLUMN(RunRow, second_evaluator),
    COLUMN(RunRow, agreement),
    COLUMN(RunRow, verdict),
    COLUMN(RunRow, reason),
    COLUMN(RunRow, is_pruned),
    COLUMN(RunRow, extends),
    COLUMN(RunRow, next),
    COLUMN(RunRow, policy),
};
static const Table runs = TABLE("runs", RunRow, run_columns);

static const Column seed_columns[] = {
    COLUMN(SeedRow, run),
    COLUMN(SeedRow, position),
    CANDIDATE_COLUMNS(SeedRow),
};
static const Table seeds = TABLE("seeds", SeedRow, seed_columns);

static const Column generation_columns[] = {
    COLUMN(GenerationRow, run),       COLUMN(GenerationRow, number),
    COLUMN(GenerationRow, phase),     COLUMN(GenerationRow, evaluations),
    COLUMN(GenerationRow, best),      COLUMN(GenerationRow, median),
    COLUMN(GenerationRow, diversity),
};
static const Table generations = TABLE("generations", GenerationRow, generation_columns);

static const Column evaluation_columns[] = {
    COLUMN(EvaluationRow, run),        CANDIDATE_COLUMNS(EvaluationRow),
    COLUMN(EvaluationRow, generation), COLUMN(EvaluationRow, fitness),
    COLUMN(EvaluationRow, train),      COLUMN(EvaluationRow, failed),
    COLUMN(EvaluationRow, is_checked), COLUMN(EvaluationRow, is_estimate),
    COLUMN(EvaluationRow, failure),    COLUMN(EvaluationRow, objective),
};
static const Table evaluations = TABLE("evaluations", EvaluationRow, evaluation_columns);

bool db_put_run(Database *db, RunRow *run, Diag *diag)
{
    if (!sql_put(db, &runs, run, 1, diag))
        return false;
    run->id = sqlite3_last_insert_rowid(db->handle);
    return true;
}

bool db_update_run(Database *db, const RunRow *run, Diag *diag)
{
    Sql update = SQL("UPDATE runs SET finished = ?, seconds = ?, evaluations = ?, stop_reason = ?, "
                     "error = ?, checked = ?, check_failures = ?, second_evaluator = ?, "
                     "agreement = ?, verdict = ?, reason = ?, next = ?, policy = ? WHERE id = ?",
                     BOUND(run->finished), BOUND(run->seconds), BOUND(run->evaluations),
                     BOUND(run->stop_reason), BOUND(run->error), BOUND(run->checked),
                     BOUND(run->check_failures), BOUND(run->second_evaluator),
                     BOUND(run->agreement), BOUND(run->verdict), BOUND(run->reason),
                     BOUND(run->next), BOUND(run->policy), BOUND(run->id));
    return sql_run(db, update, diag);
}

bool db_forget_search(Database *db, RunId run, Diag *diag)
{
    return sql_run(db, SQL("DELETE FROM evaluations WHERE run = ?", BOUND(run)), diag) &&
           sql_run(db, SQL("DELETE FROM generations WHERE run = ?", BOUND(run)), diag);
}

bool db_fail_run(Database *db, RunId run, const char *error, Diag *diag)
{
    Sql update = SQL("UPDATE runs SET error = ? WHERE id = ? AND finished IS NULL", BOUND(error),
                     BOUND(run));
    return sql_run(db, update, diag);
}

const char *const run_state_names[RUN_STATE_COUNT] = {"finished", "running", "failed",
                                                      "interrupted"};

RunState db_run_state(const Database *db, const RunRow *run)
{
    if (run->finished != NULL)
        return RUN_FINISHED;
    if (db_run_is_claimed(db, run->id))
        return RUN_RUNNING;
    return run->error != NULL ? RUN_FAILED : RUN_INTERRUPTED;
}

bool db_read_runs(Database *db, Arena *arena, RunRows *out, Diag *diag)
{
    return sql_select(db, arena, &runs, PLAIN_SQL("ORDER BY id"), out, diag);
}

bool db_read_run(Database *db, Arena *arena, RunId id, RunRow *out, Diag *diag)
{
    RunRows found;
    Sql which = SQL("WHERE id = coalesce(?, (SELECT max(run) FROM winners))", BOUND(id));
    if (!sql_select(db, arena, &runs, which, &found, diag))
        return false;
    if (found.count > 0) {
        *out = found.items[0];
        return true;
    }
    if (id == 0)
        diag_error(diag, IN_FILE(db->path), "no run has finished yet");
    else
        diag_error(diag, IN_FILE(db->path), "there is no run %" PRId64, id);
    diag_help(diag, "'lsratune runs' lists the runs");
    return false;
}

bool db_read_related_runs(Database *db, Arena *arena, const RunRow *like, RunRows *out, Diag *diag)
{
    Sql which = SQL("WHERE (settings_hash = ? OR config = ?) AND (extends IS NULL) = (? IS NULL) "
                    "ORDER BY id DESC",
                    BOUND(like->settings_hash), BOUND(like->config), BOUND(like->extends));
    return sql_select(db, arena, &runs, which, out, diag);
}

bool db_put_seeds(Database *db, const SeedRows *rows, Diag *diag)
{
    return SQL_PUT(db, &seeds, rows, diag);
}

bool db_read_seeds(Database *db, Arena *arena, RunId run, SeedRows *out, Diag *diag)
{
    Sql which = SQL("WHERE run = ? ORDER BY position", BOUND(run));
    return sql_select(db, arena, &seeds, which, out, diag);
}

bool db_read_earlier_winners(Database *db, Arena *arena, const RunRow *run, size_t limit,
                             SeedRows *out, Diag *diag)
{
    static const Column columns[] = {CANDIDATE_COLUMNS(SeedRow)};
    static const Table earlier =
        TABLE("(SELECT ordering, options, run, config, "
              "        dense_rank() OVER (PARTITION BY config ORDER BY run DESC) AS age "
              " FROM picks JOIN runs ON id = run WHERE role IN ('found', 'winner') "
              " AND length(ordering) = ?1 AND (extends IS NULL) = (?4 IS NULL))",
              SeedRow, columns);
    Sql which = SQL("WHERE age = 1 OR config = ?2 GROUP BY ordering, options "
                    "ORDER BY min(age), max(config = ?2) DESC, max(run) DESC, ordering, options "
                    "LIMIT ?3",
                    BOUND(run->letters), BOUND(run->config), BOUND(limit), BOUND(run->extends));
    return sql_select(db, arena, &earlier, which, out, diag);
}

bool db_put_generation(Database *db, const GenerationRow *row, Diag *diag)
{
    return sql_put(db, &generations, row, 1, diag);
}

bool db_read_generations(Database *db, Arena *arena, RunId run, GenerationRows *out, Diag *diag)
{
    Sql which = SQL("WHERE run = ? ORDER BY number", BOUND(run));
    return sql_select(db, arena, &generations, which, out, diag);
}

bool db_put_evaluations(Database *db, const EvaluationRows *rows, Diag *diag)
{
    return SQL_PUT(db, &evaluations, rows, diag);
}

bool db_read_evaluations(Database *db, Arena *arena, RunId run, size_t limit, EvaluationRows *out,
                         Diag *diag)
{
    Sql which = SQL("WHERE run = ?1 ORDER BY fitness, generation, ordering, options "
                    "LIMIT iif(?2 = 0, -1, ?2)",
                    BOUND(run), BOUND(limit));
    return sql_select(db, arena, &evaluations, which, out, diag);
}

bool db_read_reusable_evaluations(Database *db, Arena *arena, const char *score_hash, size_t limit,
                                  EvaluationRows *out, Diag *diag)
{
    Sql which = SQL("WHERE run IN (SELECT id FROM runs WHERE score_hash = ? AND NOT is_pruned) "
                    "AND NOT is_estimate AND failure IS NULL ORDER BY run DESC LIMIT ?",
                    BOUND(score_hash), BOUND(limit));
    return sql_select(db, arena, &evaluations, which, out, diag);
}
