#include "db/explanations.h"

#include "db/sql.h"

static const Column head_columns[] = {
    COLUMN(ExplanationRow, run),          COLUMN(ExplanationRow, summary),
    COLUMN(ExplanationRow, grammar),      COLUMN(ExplanationRow, threshold),
    COLUMN(ExplanationRow, margin),       COLUMN(ExplanationRow, winners),
    COLUMN(ExplanationRow, losers),       COLUMN(ExplanationRow, near_misses),
    COLUMN(ExplanationRow, fresh),        COLUMN(ExplanationRow, backend),
    COLUMN(ExplanationRow, device),       COLUMN(ExplanationRow, exact_up_to),
    COLUMN(ExplanationRow, baseline),     COLUMN(ExplanationRow, r_squared),
    COLUMN(ExplanationRow, drawn),        COLUMN(ExplanationRow, drawn_winners),
    COLUMN(ExplanationRow, drawn_median), COLUMN(ExplanationRow, drawn_worst),
};
static const Table heads = TABLE("explanations", ExplanationRow, head_columns);

static const Column rule_columns[] = {
    COLUMN(RuleRow, run),
    COLUMN(RuleRow, kind),
    COLUMN_AS(RuleRow, position, "rung"),
    COLUMN(RuleRow, chosen),
    COLUMN(RuleRow, regex),
    COLUMN(RuleRow, sentence),
    COLUMN(RuleRow, cost),
    COLUMN(RuleRow, is_minimal),
    COLUMN(RuleRow, fitted_accuracy),
    COLUMN(RuleRow, accuracy),
    COLUMN(RuleRow, precision),
    COLUMN(RuleRow, recall),
    COLUMN(RuleRow, majority),
    COLUMN(RuleRow, matched),
    COLUMN(RuleRow, unmatched),
    COLUMN(RuleRow, difference),
    COLUMN(RuleRow, difference_low),
    COLUMN(RuleRow, difference_high),
    COLUMN(RuleRow, effect),
};
static const Table rules = TABLE("explanation_rules", RuleRow, rule_columns);

bool db_put_explanation(Database *db, const Explanation *explanation, Diag *diag)
{
    Sql forget = SQL("DELETE FROM explanation_rules WHERE run = ?", BOUND(explanation->head.run));
    return sql_run(db, forget, diag) && sql_put(db, &heads, &explanation->head, 1, diag) &&
           SQL_PUT(db, &rules, &explanation->rules, diag);
}

bool db_read_explanation(Database *db, Arena *arena, RunId run, Explanation *out, Diag *diag)
{
    *out = (Explanation){0};
    ARRAY(ExplanationRow) found = {0};
    if (!sql_select(db, arena, &heads, SQL("WHERE run = ?", BOUND(run)), &found, diag))
        return false;
    if (found.count > 0)
        out->head = found.items[0];
    Sql in_order = SQL("WHERE run = ? ORDER BY kind <> 'winners', kind, rung", BOUND(run));
    return sql_select(db, arena, &rules, in_order, &out->rules, diag);
}
