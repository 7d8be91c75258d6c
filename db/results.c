#include "db/results.h"

#include "base/text.h"
#include "db/sql.h"

static const Column pick_columns[] = {
    COLUMN(PickRow, run),     COLUMN(PickRow, role),    CANDIDATE_COLUMNS(PickRow),
    COLUMN(PickRow, fitness), COLUMN(PickRow, train),   COLUMN(PickRow, holdout),
    COLUMN(PickRow, origin),  COLUMN(PickRow, verdict), COLUMN(PickRow, reason),
};
static const Table picks = TABLE("picks", PickRow, pick_columns);

static const Column ablation_columns[] = {
    COLUMN(AblationRow, run),       COLUMN(AblationRow, step),    COLUMN(AblationRow, move),
    CANDIDATE_COLUMNS(AblationRow), COLUMN(AblationRow, fitness), COLUMN(AblationRow, train),
};
static const Table ablation = TABLE("ablation", AblationRow, ablation_columns);

static const Column corpus_columns[] = {
    COLUMN(CorpusRow, run),
    COLUMN(CorpusRow, position),
    COLUMN(CorpusRow, name),
    COLUMN(CorpusRow, weight),
    COLUMN(CorpusRow, evaluator),
    COLUMN(CorpusRow, stage),
    COLUMN(CorpusRow, origin),
    COLUMN(CorpusRow, hash),
    COLUMN(CorpusRow, evaluator_hash),
    COLUMN(CorpusRow, instructions),
    COLUMN(CorpusRow, train_methods),
    COLUMN(CorpusRow, holdout_methods),
    COLUMN(CorpusRow, sealed_methods),
    COLUMN(CorpusRow, groups),
    COLUMN(CorpusRow, ratio),
    COLUMN(CorpusRow, ratio_low),
    COLUMN(CorpusRow, ratio_high),
    COLUMN(CorpusRow, total),
    COLUMN(CorpusRow, total_low),
    COLUMN(CorpusRow, total_high),
    COLUMN(CorpusRow, improved),
    COLUMN(CorpusRow, same),
    COLUMN(CorpusRow, regressed),
    COLUMN(CorpusRow, failed),
    COLUMN(CorpusRow, instructions_before),
    COLUMN(CorpusRow, instructions_after),
    COLUMN(CorpusRow, verdict),
    COLUMN(CorpusRow, reason),
    COLUMN(CorpusRow, incumbent_to_jit),
    COLUMN(CorpusRow, winner_to_jit),
};
static const Table corpora = TABLE("corpora", CorpusRow, corpus_columns);

static const Column gate_columns[] = {
    COLUMN(GateRow, run),     COLUMN(GateRow, corpus), COLUMN(GateRow, position),
    COLUMN(GateRow, name),    COLUMN(GateRow, value),  COLUMN(GateRow, bound),
    COLUMN(GateRow, outcome), COLUMN(GateRow, detail),
};
static const Table gates = TABLE("gates", GateRow, gate_columns);

static const Column method_columns[] = {
    COLUMN(MethodRow, run),
    COLUMN(MethodRow, corpus),
    COLUMN(MethodRow, method),
    COLUMN(MethodRow, name),
    COLUMN(MethodRow, part),
    COLUMN(MethodRow, weight),
    COLUMN(MethodRow, size),
    COLUMN(MethodRow, default_score),
    COLUMN(MethodRow, incumbent_score),
    COLUMN(MethodRow, winner_score),
    COLUMN(MethodRow, instructions),
    COLUMN(MethodRow, spills),
    COLUMN(MethodRow, reloads),
    COLUMN(MethodRow, folded),
    COLUMN(MethodRow, copies),
    COLUMN(MethodRow, resolution),
    COLUMN(MethodRow, saves),
    COLUMN(MethodRow, jit_score),
};
static const Table method_scores = TABLE("method_scores", MethodRow, method_columns);

static const Column listing_columns[] = {
    COLUMN(ListingRow, run),  COLUMN(ListingRow, corpus), COLUMN(ListingRow, method),
    COLUMN(ListingRow, name), COLUMN(ListingRow, ratio),  COLUMN(ListingRow, text),
};
static const Table listings = TABLE("listings", ListingRow, listing_columns);

static const Column stage_score_columns[] = {
    COLUMN(StageScoreRow, run),       COLUMN(StageScoreRow, position),
    CANDIDATE_COLUMNS(StageScoreRow), COLUMN(StageScoreRow, is_finalist),
    COLUMN(StageScoreRow, first),     COLUMN(StageScoreRow, second),
};
static const Table stage_scores = TABLE("stage_scores", StageScoreRow, stage_score_columns);

static const Column ordering_set_columns[] = {
    COLUMN(OrderingSetRow, run),   COLUMN(OrderingSetRow, position),
    COLUMN(OrderingSetRow, size),  COLUMN(OrderingSetRow, orderings),
    COLUMN(OrderingSetRow, train), COLUMN(OrderingSetRow, holdout),
};
static const Table ordering_sets = TABLE("ordering_sets", OrderingSetRow, ordering_set_columns);

static const Column trait_columns[] = {
    COLUMN(TraitRow, run),      COLUMN(TraitRow, position),  COLUMN(TraitRow, name),
    COLUMN(TraitRow, kind),     COLUMN(TraitRow, summary),   COLUMN(TraitRow, alone),
    COLUMN(TraitRow, left_out), COLUMN(TraitRow, regressed), COLUMN(TraitRow, worst),
    COLUMN(TraitRow, seconds),  COLUMN(TraitRow, method),    COLUMN(TraitRow, listing),
};
static const Table traits = TABLE("traits", TraitRow, trait_columns);

bool db_put_results(Database *db, const RunResults *results, Diag *diag)
{
    return SQL_PUT(db, &picks, &results->picks, diag) &&
           SQL_PUT(db, &ablation, &results->ablation, diag) &&
           SQL_PUT(db, &corpora, &results->corpora, diag) &&
           SQL_PUT(db, &gates, &results->gates, diag) &&
           SQL_PUT(db, &stage_scores, &results->stage_scores, diag) &&
           SQL_PUT(db, &ordering_sets, &results->sets, diag) &&
           SQL_PUT(db, &traits, &results->traits, diag) &&
           SQL_PUT(db, &method_scores, &results->methods, diag) &&
           SQL_PUT(db, &listings, &results->listings, diag);
}

bool db_read_results(Database *db, Arena *arena, RunId run, bool with_detail, RunResults *out,
                     Diag *diag)
{
    /* Each table's key is among its first three columns. */
    Sql which = SQL("WHERE run = ? ORDER BY 2, 3", BOUND(run));
    *out = (RunResults){0};
    if (!sql_select(db, arena, &picks, which, &out->picks, diag) ||
        !sql_select(db, arena, &ablation, which, &out->ablation, diag) ||
        !sql_select(db, arena, &corpora, which, &out->corpora, diag) ||
        !sql_select(db, arena, &gates, which, &out->gates, diag) ||
        !sql_select(db, arena, &ordering_sets, which, &out->sets, diag) ||
        !sql_select(db, arena, &traits, which, &out->traits, diag) ||
        !sql_select(db, arena, &stage_scores, which, &out->stage_scores, diag))
        return false;
    return !with_detail || (sql_select(db, arena, &method_scores, which, &out->methods, diag) &&
                            sql_select(db, arena, &listings, which, &out->listings, diag));
}

bool db_read_pick(Database *db, Arena *arena, RunId run, const char *role, PickRow *out, Diag *diag)
{
    PickRows found;
    if (!sql_select(db, arena, &picks, SQL("WHERE run = ? AND role = ?", BOUND(run), BOUND(role)),
                    &found, diag))
        return false;
    if (found.count == 0)
        return sql_fail_as_damaged(db, "a run has lost its winner", diag);
    *out = found.items[0];
    return true;
}

bool db_read_judged_picks(Database *db, Arena *arena, const RunRow *like, const char *corpus,
                          const char *hash, PickRows *out, Diag *diag)
{
    Sql which = SQL("WHERE verdict NOT NULL AND run IN (SELECT run FROM corpora JOIN runs ON "
                    "id = run WHERE (hash = ? OR (config = ? AND name = ?)) "
                    "AND (extends IS NULL) = (? IS NULL)) ORDER BY run, role DESC",
                    BOUND(hash), BOUND(like->config), BOUND(corpus), BOUND(like->extends));
    return sql_select(db, arena, &picks, which, out, diag);
}

const PickRow *results_pick(const RunResults *results, const char *role)
{
    for (size_t i = 0; i < results->picks.count; i++) {
        if (text_equals(results->picks.items[i].role, role))
            return &results->picks.items[i];
    }
    return NULL;
}
