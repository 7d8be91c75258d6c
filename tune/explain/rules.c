/* rules.c: fits regexes to evidence. */
#include <math.h>
#include <string.h>

#include "tune/explain/evidence.h"

enum {
    LEAST_FOR_FULL_SEARCH = 2000, /* fitted orderings; fewer could not tell its rules apart */
};

static const char grammar[] =
    "A rule joins clauses with \"and\" and \"or\". A clause says that one of some letters comes "
    "before all of some others, and costs as many letters as it names; or, for three, that a "
    "letter does or does not come directly before another, or within the first k places.";

typedef struct {
    Arena *arena;
    const Evidence *evidence;
    RuleOptions options;
    Explanation *explanation;
} Fitter;

Explanation explanation_start(void)
{
    double none = nan("");
    return (Explanation){.head = {.grammar = "",
                                  .baseline = none,
                                  .threshold = none,
                                  .margin = none,
                                  .r_squared = none,
                                  .drawn_winners = none,
                                  .drawn_median = none,
                                  .drawn_worst = none}};
}

static RuleRow row_of(const Fitter *fitter, const char *kind, const OrderRule *rule)
{
    const char *words = order_rule_sentence(fitter->arena, rule, fitter->evidence->names);
    return (RuleRow){
        .kind = kind,
        .regex = order_rule_regex(fitter->arena, rule),
        .sentence = arena_format(fitter->arena, "In %s, %s%s", kind, words,
                                 strchr(words, '\n') == NULL ? "." : ""),
        .cost = order_rule_cost(rule),
        .effect = nan(""),
    };
}

/* Tests the rule and adds it. It should misjudge `errors` fitted orderings, unless that is NULL. */
static bool add_rule(Fitter *fitter, RuleRow rule, const size_t *errors, Diag *diag)
{
    if (!evidence_test(fitter->evidence, &rule, diag))
        return false;
    double fitted = (double)fitter->evidence->fitted.count;
    size_t found = (size_t)lround((1 - rule.fitted_accuracy) * fitted);
    if (errors != NULL && found != *errors) {
        diag_failure(diag, "PCRE2 finds that %s misjudges %zu orderings, where inference found %zu",
                     rule.regex, found, *errors);
        return false;
    }
    ARRAY_PUSH(fitter->arena, &fitter->explanation->rules, rule);
    return true;
}

/* Nothing is known of orderings that break what was given, so the rule must not match them. */
static void add_given(const Fitter *fitter, const OrderRule *rule, RuleRow *row)
{
    const OrderRule *given = fitter->evidence->given;
    OrderRule both = {.kind = ORDER_AND, .left = given, .right = rule};
    row->regex = order_rule_regex(fitter->arena, &both);
    row->sentence =
        arena_format(fitter->arena, "%s\nAnd, as the search required, %s", row->sentence,
                     order_rule_sentence(fitter->arena, given, fitter->evidence->names));
}

static bool add_winners(Fitter *fitter, const RuleFrontier *frontier, Diag *diag)
{
    ExplanationRow *head = &fitter->explanation->head;
    head->backend = infer_backend_name(frontier->backend);
    head->device = frontier->device;
    head->exact_up_to = frontier->exact_up_to;
    for (size_t i = 0; i < frontier->rules.count; i++) {
        const FoundRule *found = &frontier->rules.items[i];
        RuleRow rule = row_of(fitter, RULE_WINNERS, found->rule);
        rule.position = i;
        rule.chosen = found == frontier->chosen;
        rule.is_minimal = found->cost <= frontier->exact_up_to;
        if (rule.chosen && fitter->evidence->given != NULL)
            add_given(fitter, found->rule, &rule);
        if (!add_rule(fitter, rule, &found->errors, diag))
            return false;
    }
    return true;
}

typedef struct {
    const char **words;
    double *values;
    size_t count;
} Logarithms;

/* Leaves out the orderings that were ruled out. */
static Logarithms logarithms_of(Arena *arena, const Observations *observations)
{
    Logarithms logarithms = {ARENA_NEW(arena, const char *, observations->count),
                             ARENA_NEW(arena, double, observations->count), 0};
    for (size_t i = 0; i < observations->count; i++) {
        logarithms.words[logarithms.count] = observations->items[i].word;
        logarithms.values[logarithms.count] = log(observations->items[i].fitness);
        logarithms.count += isfinite(logarithms.values[logarithms.count]) != 0;
    }
    return logarithms;
}

static double r_squared(const TermModel *model, const Logarithms *fresh)
{
    double mean = 0;
    for (size_t i = 0; i < fresh->count; i++)
        mean += fresh->values[i] / (double)fresh->count;
    double total = 0;
    double left = 0;
    for (size_t i = 0; i < fresh->count; i++) {
        total += pow(fresh->values[i] - mean, 2);
        left += pow(fresh->values[i] - term_model_value(model, fresh->words[i]), 2);
    }
    return total > 0 ? 1 - left / total : nan("");
}

/* Without a term, all there is to say is that losers break the winners' rule. */
static bool add_losers(Fitter *fitter, const OrderRule *winners, Diag *diag)
{
    TermModel model = {0};
    Logarithms fitted = logarithms_of(fitter->arena, &fitter->evidence->fitted);
    if (fitter->evidence->has_fitness && !infer_terms(fitter->arena, fitted.words, fitted.values,
                                                      fitted.count, &fitter->options, &model, diag))
        return false;
    if (model.count == 0) {
        RuleRow rule = row_of(fitter, RULE_LOSERS, order_rule_negated(fitter->arena, winners));
        rule.chosen = true;
        return add_rule(fitter, rule, NULL, diag);
    }

    Logarithms fresh = logarithms_of(fitter->arena, &fitter->evidence->fresh);
    fitter->explanation->head.r_squared = r_squared(&model, &fresh);
    for (size_t i = 0; i < model.count; i++) {
        RuleRow rule = row_of(fitter, RULE_LOSERS, model.terms[i].rule);
        rule.position = i;
        rule.chosen = true;
        rule.effect = expm1(model.terms[i].effect);
        if (!add_rule(fitter, rule, NULL, diag))
            return false;
    }
    return true;
}

static bool add_plain(Fitter *fitter, const RuleFrontier *frontier, Diag *diag)
{
    uint32_t letters = 0;
    for (const FoundRule *found = frontier->rules.items; found <= frontier->chosen; found++)
        letters |= order_rule_letters(found->rule);
    PlainRegex plain;
    if (!plain_infer(fitter->arena, fitter->evidence, letters, &fitter->options, &plain, diag))
        return false;
    if (plain.lifted == NULL)
        return true;
    RuleRow rule = {
        .kind = RULE_PLAIN,
        .chosen = true,
        .regex = plain.lifted,
        .sentence =
            arena_format(fitter->arena, "With all letters but %s left out, winners match %s",
                         plain.letters, plain.projected),
        .cost = plain.cost,
        .is_minimal = true,
        .effect = nan(""),
    };
    return add_rule(fitter, rule, &plain.errors, diag);
}

bool rules_infer(Arena *arena, const Evidence *evidence, const RuleOptions *options,
                 Explanation *explanation, const OrderRule **chosen, Diag *diag)
{
    Fitter fitter = {arena, evidence, *options, explanation};
    fitter.options.is_quick |= evidence->fitted.count < LEAST_FOR_FULL_SEARCH;
    Examples examples = evidence_examples(arena, evidence);
    explanation->head.grammar = grammar;
    explanation->head.winners = examples.positives.count;
    explanation->head.losers = examples.negatives.count;
    explanation->head.fresh = evidence->fresh.count;
    *chosen = NULL;
    if (examples.positives.count == 0 || examples.negatives.count == 0)
        return true;

    RuleFrontier frontier;
    if (!infer_rules(arena, &examples, evidence->baseline, &fitter.options, &frontier, diag) ||
        !add_winners(&fitter, &frontier, diag))
        return false;
    if (frontier.chosen == NULL)
        return true;
    *chosen = frontier.chosen->rule;
    return add_losers(&fitter, *chosen, diag) && add_plain(&fitter, &frontier, diag);
}

const char *rules_caveat(const Explanation *explanation)
{
    const RuleRow *rule = explanation_rule(explanation, RULE_WINNERS);
    if (rule == NULL)
        return " No rule was found that misjudges so few: allow more --errors.";
    if (explanation->head.fresh == 0)
        return "";
    double error = sqrt(rule->majority * (1 - rule->majority) / (double)explanation->head.fresh);
    return rule->accuracy > rule->majority + 2 * error
               ? ""
               : " On those, the winners' rule is not clearly better than guessing.";
}
