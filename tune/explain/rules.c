#include "tune/explain/rules.h"

#include <math.h>

#include "lsra/orderings.h"
#include "rei/clauses/ladder.h"
#include "tune/explain/plain.h"

static const char grammar[] =
    "A rule joins up to six clauses with \"and\" and \"or\". A clause says that X comes, or does "
    "not come, before Y, directly before Y, or within the first k places. A rule is minimal if "
    "every rule of fewer clauses is proved to misjudge more of the fitted orderings.";

static Examples examples_for(Arena *arena, const Evidence *evidence, const char *kind)
{
    Examples examples = {0};
    for (size_t i = 0; i < evidence->fitted.count; i++) {
        const Observation *observation = &evidence->fitted.items[i];
        bool is_wanted = evidence_is_wanted(evidence, kind, observation);
        ExampleList *side = is_wanted ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(arena, side, (Example){.word = observation->word});
    }
    return examples;
}

/* Tests the rule, which should misjudge `errors` of the fitted orderings, and adds it. */
static bool add_rule(Arena *arena, const Evidence *evidence, RuleRow rule, size_t errors,
                     Explanation *explanation, Diag *diag)
{
    rule.run = explanation->head.run;
    if (!evidence_test(evidence, &rule, diag))
        return false;
    size_t found = (size_t)lround((1 - rule.fitted_accuracy) * (double)evidence->fitted.count);
    if (found != errors) {
        diag_failure(diag, "PCRE2 finds that %s misjudges %zu orderings, where inference found %zu",
                     rule.regex, found, errors);
        return false;
    }
    ARRAY_PUSH(arena, &explanation->rules, rule);
    return true;
}

static bool add_ladder(Arena *arena, const Evidence *evidence, const char *kind,
                       Explanation *explanation, Diag *diag)
{
    const char *names[INT8_MAX + 1] = {0};
    for (size_t letter = 0; letter < HEURISTIC_COUNT; letter++)
        names['A' + letter] = heuristic_name((uint8_t)letter);

    Examples examples = examples_for(arena, evidence, kind);
    Ladder ladder = ladder_infer(arena, &examples);
    for (size_t i = 0; i < ladder.count; i++) {
        const Rung *rung = &ladder.rungs[i];
        const char *words =
            formula_sentence(arena, &rung->formula, evidence->are_heuristics ? names : NULL);
        RuleRow rule = {
            .kind = kind,
            .rung = i,
            .chosen = i == ladder.chosen,
            .regex = formula_regex(arena, &rung->formula),
            .sentence = arena_format(arena, "In %s, %s.", kind, words),
            .cost = formula_clause_count(&rung->formula),
            .is_minimal = rung->is_minimal,
        };
        if (!add_rule(arena, evidence, rule, rung->errors, explanation, diag))
            return false;
    }
    return true;
}

static bool add_plain(Arena *arena, const Evidence *evidence, const Examples *examples,
                      Explanation *explanation, Diag *diag)
{
    PlainRegex plain;
    if (!plain_infer(arena, examples, &plain, diag))
        return false;
    if (plain.lifted == NULL)
        return true;
    RuleRow rule = {
        .kind = RULE_PLAIN,
        .chosen = true,
        .regex = plain.lifted,
        .sentence = arena_format(arena, "With all letters but %s left out, winners match %s",
                                 plain.letters, plain.projected),
        .cost = plain.cost,
        .is_minimal = true,
    };
    return add_rule(arena, evidence, rule, plain.errors, explanation, diag);
}

bool rules_infer(Arena *arena, const Evidence *evidence, Explanation *explanation, Diag *diag)
{
    Examples examples = examples_for(arena, evidence, RULE_WINNERS);
    explanation->head.grammar = grammar;
    explanation->head.winners = examples.positives.count;
    explanation->head.losers = examples.negatives.count;
    explanation->head.fresh = evidence->fresh.count;
    if (examples.positives.count == 0 || examples.negatives.count == 0)
        return true;
    return add_ladder(arena, evidence, RULE_WINNERS, explanation, diag) &&
           add_ladder(arena, evidence, RULE_LOSERS, explanation, diag) &&
           add_plain(arena, evidence, &examples, explanation, diag);
}

const char *rules_caveat(const Explanation *explanation)
{
    const RuleRow *rule = explanation_rule(explanation, RULE_WINNERS);
    if (rule == NULL || explanation->head.fresh == 0)
        return "";
    double error = sqrt(rule->majority * (1 - rule->majority) / (double)explanation->head.fresh);
    return rule->accuracy > rule->majority + 2 * error
               ? ""
               : " On those, the winners' rule is not clearly better than guessing.";
}
