/* explain.c: prints regexes that match winning orderings and not losing ones. */
#include "tune/explain/explain.h"

#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/tuning.h"

enum {
    LEAST_SAMPLES = 20,
    LINE_WIDTH = 96,
    TITLE_WIDTH = 9,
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

static void set_number(json_t *object, const char *key, double number)
{
    json_object_set_new(object, key, json_finite(number));
}

static void set_count(json_t *object, const char *key, size_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *rule_json(const RuleRow *rule)
{
    if (rule == NULL)
        return json_pack("{sn sn}", "regex", "accuracy");
    bool is_tested = rule->matched + rule->unmatched > 0;
    json_t *object = json_pack("{ss}", "regex", rule->regex);
    set_number(object, "accuracy", is_tested ? rule->accuracy : rule->fitted_accuracy);
    json_object_set_new(object, "sentence", json_string(rule->sentence));
    set_count(object, "cost", rule->cost);
    json_object_set_new(object, "minimal", json_boolean(rule->is_minimal));
    json_object_set_new(object, "chosen", json_boolean(rule->chosen));
    set_number(object, "fitted_accuracy", rule->fitted_accuracy);
    set_number(object, "precision", rule->precision);
    set_number(object, "recall", rule->recall);
    set_number(object, "majority", rule->majority);
    set_count(object, "matched", rule->matched);
    set_count(object, "unmatched", rule->unmatched);
    set_number(object, "difference", rule->difference);
    set_number(object, "difference_low", rule->difference_low);
    set_number(object, "difference_high", rule->difference_high);
    return object;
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
    json_object_set_new(result, "run", head->run != 0 ? json_integer(head->run) : json_null());
    json_object_set_new(result, "summary", json_string(head->summary));
    json_object_set_new(result, "grammar", json_string(head->grammar));
    set_number(result, "margin", head->margin);
    set_count(result, "winners", head->winners);
    set_count(result, "losers", head->losers);
    set_count(result, "near_misses", head->near_misses);
    set_count(result, "fresh", head->fresh);
    json_object_set_new(result, "ladders", ladders);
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
    printf("\n%-*s%s\n", TITLE_WIDTH, title, rule->regex);
    print_wrapped(TITLE_WIDTH, rule->sentence);
    if (isnan(rule->accuracy)) {
        printf("%*sAccuracy of the fit %.1f%%\n", TITLE_WIDTH, "", 100 * rule->fitted_accuracy);
        return;
    }
    printf("%*sAccuracy %.1f%%", TITLE_WIDTH, "", 100 * rule->accuracy);
    print_share("precision", rule->precision);
    print_share("recall", rule->recall);
    print_share("always guessing the majority", rule->majority);
    putchar('\n');
    if (!isnan(rule->difference_low)) {
        printf("%*sFitness of %zu that match less %zu that do not: %+.4f (95%%: %+.4f to %+.4f)\n",
               TITLE_WIDTH, "", rule->matched, rule->unmatched, rule->difference,
               rule->difference_low, rule->difference_high);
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

    interrupt_catch(); /* so that an outside evaluator's programs end with this one */
    Resources resources = {.jobs = jobs, .progress = invocation->progress};
    Database *db = db_open(arguments_text(arguments, "--db", DEFAULT_DATABASE), DB_WRITE, diag);
    RunRow row;
    Run *run = NULL;
    if (db != NULL && db_read_run(db, arena, (RunId)id, &row, diag))
        run = run_reopen(arena, db, &row, &resources, diag);
    ExplainOptions options = {.samples = samples, .margin = percent / 100};
    bool explained = run != NULL && explain_run(arena, run, options, explanation, diag);
    run_close(run);
    db_close(db);
    return explained;
}

static CommandResult run_explain(const Invocation *invocation)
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
    .run = run_explain,
};
