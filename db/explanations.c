#include "db/explanations.h"

#include "base/text.h"
#include "db/sql.h"

static const Column head_columns[] = {
    COLUMN(ExplanationRow, run),     COLUMN(ExplanationRow, summary),
    COLUMN(ExplanationRow, grammar), COLUMN(ExplanationRow, threshold),
    COLUMN(ExplanationRow, margin),  COLUMN(ExplanationRow, winners),
    COLUMN(ExplanationRow, losers),  COLUMN(ExplanationRow, near_misses),
    COLUMN(ExplanationRow, fresh),
};
static const Table heads = TABLE("explanations", ExplanationRow, head_columns);

static const Column rule_columns[] = {
    COLUMN(RuleRow, run),        COLUMN(RuleRow, kind),           COLUMN(RuleRow, rung),
    COLUMN(RuleRow, chosen),     COLUMN(RuleRow, regex),          COLUMN(RuleRow, sentence),
    COLUMN(RuleRow, cost),       COLUMN(RuleRow, is_minimal),     COLUMN(RuleRow, fitted_accuracy),
    COLUMN(RuleRow, accuracy),   COLUMN(RuleRow, precision),      COLUMN(RuleRow, recall),
    COLUMN(RuleRow, majority),   COLUMN(RuleRow, matched),        COLUMN(RuleRow, unmatched),
    COLUMN(RuleRow, difference), COLUMN(RuleRow, difference_low), COLUMN(RuleRow, difference_high),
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

const RuleRow *explanation_rule(const Explanation *explanation, const char *kind)
{
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        if (rule->chosen && text_equals(rule->kind, kind))
            return rule;
    }
    return NULL;
}
