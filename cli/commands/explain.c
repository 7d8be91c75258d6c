/* explain.c: prints regexes that match winning orderings and not losing ones. */
#include "tune/explain/explain.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/command.h"

enum {
    LEAST_SAMPLES = 20,
    LINE_WIDTH = 96,
};

static const Flag flags[] = {
    FLAG_DB,
    {"--run", "ID", "the run to explain (default: the newest that has a winner)", false},
    {"--samples", "N", "orderings to score (default: half as many as the search did)", false},
    {"--margin", "PERCENT", "what a winner must gain (default: half the best gain)", false},
    {"--examples", "FILE", "explain labelled orderings, and no run", false},
    FLAG_JOBS,
    FLAG_JSON,
};

static json_t *json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *rule_json(const RuleRow *rule)
{
    if (rule == NULL)
        return json_pack("{s:n, s:n}", "regex", "accuracy");
    bool is_tested = rule->matched + rule->unmatched > 0;
    return json_pack(
        "{s:s, s:o, s:s, s:I, s:b, s:b, s:o, s:o, s:o, s:o, s:I, s:I, s:o, s:o, s:o}", "regex",
        rule->regex, "accuracy", json_number(is_tested ? rule->accuracy : rule->fitted_accuracy),
        "sentence", rule->sentence, "cost", (json_int_t)rule->cost, "minimal", rule->is_minimal,
        "chosen", rule->chosen, "fitted_accuracy", json_number(rule->fitted_accuracy), "precision",
        json_number(rule->precision), "recall", json_number(rule->recall), "majority",
        json_number(rule->majority), "matched", (json_int_t)rule->matched, "unmatched",
        (json_int_t)rule->unmatched, "difference", json_number(rule->difference), "difference_low",
        json_number(rule->difference_low), "difference_high", json_number(rule->difference_high));
}

static json_t *explanation_json(const Explanation *explanation)
{
    static const char *const kinds[] = {RULE_WINNERS, RULE_LOSERS, RULE_PLAIN};
    json_t *ladders = json_object();
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        json_object_set_new(ladders, kinds[i], json_array());
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        json_array_append_new(json_object_get(ladders, rule->kind), rule_json(rule));
    }

    const ExplanationRow *head = &explanation->head;
    json_t *result = rule_json(explanation_rule(explanation, RULE_WINNERS));
    json_object_del(result, "chosen");
    json_object_update_new(
        result, json_pack("{s:o, s:s, s:s, s:o, s:I, s:I, s:I, s:I, s:o}", "run",
                          head->run != 0 ? json_integer(head->run) : json_null(), "summary",
                          head->summary, "grammar", head->grammar, "margin",
                          json_number(head->margin), "winners", (json_int_t)head->winners, "losers",
                          (json_int_t)head->losers, "near_misses", (json_int_t)head->near_misses,
                          "fresh", (json_int_t)head->fresh, "ladders", ladders));
    return result;
}

static void print_wrapped(int indent, const char *text)
{
    while (*text != '\0') {
        size_t length = strcspn(text, " ");
        while (text[length] != '\0') {
            size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (longer + (size_t)indent > LINE_WIDTH)
                break;
            length = longer;
        }
        printf("%*s%.*s\n", indent, "", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void print_share(const char *name, double share)
{
    if (!isnan(share))
        printf(", %s %.1f%%", name, 100 * share);
}

static void print_rule(const char *title, const RuleRow *rule)
{
    if (rule == NULL)
        return;
    printf("\n%-9s%s\n", title, rule->regex);
    print_wrapped(9, rule->sentence);
    if (isnan(rule->accuracy)) {
        printf("%9sAccuracy of the fit %.1f%%\n", "", 100 * rule->fitted_accuracy);
        return;
    }
    printf("%9sAccuracy %.1f%%", "", 100 * rule->accuracy);
    print_share("precision", rule->precision);
    print_share("recall", rule->recall);
    print_share("always guessing the majority", rule->majority);
    putchar('\n');
    if (!isnan(rule->difference_low)) {
        printf("%9sFitness of %zu that match less %zu that do not: %+.4f (95%%: %+.4f to %+.4f)\n",
               "", rule->matched, rule->unmatched, rule->difference, rule->difference_low,
               rule->difference_high);
    }
}

static void print_ladder(const Explanation *explanation)
{
    printf("\n  clauses  fitted   fresh  minimal  regex for winners\n");
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        if (!text_equals(rule->kind, RULE_WINNERS))
            continue;
        printf("%c %7zu  %5.1f%%  ", rule->chosen ? '>' : ' ', rule->cost,
               100 * rule->fitted_accuracy);
        if (isnan(rule->accuracy))
            printf("%6s", "-");
        else
            printf("%5.1f%%", 100 * rule->accuracy);
        printf("  %-7s  %s\n", rule->is_minimal ? "proved" : "-", rule->regex);
    }
}

static void print_explanation(const Explanation *explanation)
{
    print_wrapped(0, explanation->head.summary);
    if (explanation->rules.count == 0)
        return;
    print_rule("Winners", explanation_rule(explanation, RULE_WINNERS));
    print_rule("Losers", explanation_rule(explanation, RULE_LOSERS));
    print_rule("Plain", explanation_rule(explanation, RULE_PLAIN));
    print_ladder(explanation);
    putchar('\n');
    print_wrapped(0, explanation->head.grammar);
}

static bool explain_file(const Invocation *invocation, const char *path, Explanation *explanation)
{
    static const char *const run_flags[] = {"--db", "--run", "--samples", "--margin"};
    for (size_t i = 0; i < COUNT_OF(run_flags); i++) {
        if (arguments_has(invocation->arguments, run_flags[i])) {
            diag_error(invocation->diag, NO_POSITION, "%s is for a run, and not for --examples",
                       run_flags[i]);
            diag_help(invocation->diag, "leave out one of the two");
            return false;
        }
    }
    return explain_examples(invocation->arena, path, explanation, invocation->diag);
}

static bool explain_stored(const Invocation *invocation, size_t jobs, Explanation *explanation)
{
    const Arguments *arguments = invocation->arguments;
    Arena *arena = invocation->arena;
    Diag *diag = invocation->diag;
    uint64_t id = 0;
    uint64_t samples = 0;
    double percent = 0;
    if (!arguments_unsigned(arguments, "--run", 1, INT64_MAX, &id, diag) ||
        !arguments_unsigned(arguments, "--samples", LEAST_SAMPLES, EXPLAIN_MAX_ORDERINGS, &samples,
                            diag) ||
        !arguments_number(arguments, "--margin", 1e-6, 100, &percent, diag))
        return false;

    Database *db = db_open(arguments_text(arguments, "--db", DEFAULT_DATABASE), DB_WRITE, diag);
    RunRow run;
    Tuner *tuner = NULL;
    if (db != NULL && db_read_run(db, arena, (RunId)id, &run, diag))
        tuner = tuner_reopen(arena, db, &run, jobs, invocation->progress, diag);
    ExplainOptions options = {.samples = samples, .margin = percent / 100};
    bool explained = tuner != NULL && explain_run(arena, tuner, options, explanation, diag);
    tuner_close(tuner);
    db_close(db);
    return explained;
}

static CommandResult run(const Invocation *invocation)
{
    size_t jobs = 0;
    if (!arguments_jobs(invocation->arguments, &jobs, invocation->diag))
        return COMMAND_FAILED;
    const char *path = arguments_text(invocation->arguments, "--examples", NULL);
    Explanation explanation;
    bool explained = path != NULL ? explain_file(invocation, path, &explanation)
                                  : explain_stored(invocation, jobs, &explanation);
    if (!explained)
        return COMMAND_FAILED;

    if (arguments_has(invocation->arguments, "--json"))
        print_json(explanation_json(&explanation));
    else
        print_explanation(&explanation);
    return explanation.rules.count > 0 ? COMMAND_DONE : COMMAND_NEGATIVE;
}

const Command explain_command = {
    .name = "explain",
    .operands = "",
    .summary = "Find a regex that matches winning orderings and not losing ones",
    .example = "lsratune explain --db out/lsratune.db",
    .flags = flags,
    .flag_count = COUNT_OF(flags),
    .run = run,
};
