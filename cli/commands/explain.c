/* explain.c: prints regexes that match winning orderings and not losing ones. */
#include "tune/explain/explain.h"

#include <math.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/tuning.h"

#define WORK_UNIT 1e9

enum {
    LEAST_SAMPLES = 20,
    LINE_WIDTH = 96,
    TITLE_WIDTH = 9,
};

static const Flag flags[] = {
    FLAG_DB,
    {"--run", "ID", "the run to explain (default: the newest that has a winner)", false},
    {"--samples", "N", "orderings to fit to and test on (default: 2,000 to 4,000)", false},
    {"--margin", "PERCENT", "what a winner must gain (default: half the best gain)", false},
    {"--errors", "N", "the cheapest rule that misjudges at most N fitted orderings", false},
    {"--work", "N", "for the proof, in billions of operations (default: 8; 200 on a GPU)", false},
    {"--backend", "NAME", "auto (the CPU, then a GPU if the work is worth it), cpu or cuda", false},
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
    json_t *object = json_pack("{so}", "regex", json_text(rule->regex));
    set_number(object, "accuracy", is_tested ? rule->accuracy : rule->fitted_accuracy);
    json_object_set_new(object, "sentence", json_text(rule->sentence));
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
    set_number(object, "effect", rule->effect);
    return object;
}

static json_t *uniform_json(const ExplanationRow *head)
{
    if (head->drawn == 0)
        return json_null();
    json_t *object = json_object();
    set_count(object, "drawn", head->drawn);
    set_number(object, "win_share", head->drawn_winners);
    set_number(object, "median", head->drawn_median);
    set_number(object, "worst", head->drawn_worst);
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
    json_object_del(result, "effect");
    json_object_set_new(result, "run", head->run != 0 ? json_integer(head->run) : json_null());
    json_object_set_new(result, "summary", json_text(head->summary));
    json_object_set_new(result, "grammar", json_text(head->grammar));
    set_number(result, "margin", head->margin);
    set_count(result, "winners", head->winners);
    set_count(result, "losers", head->losers);
    set_count(result, "near_misses", head->near_misses);
    set_count(result, "fresh", head->fresh);
    json_object_set_new(result, "backend", json_text(head->backend));
    json_object_set_new(result, "device", json_text(head->device));
    set_count(result, "exact_up_to", head->exact_up_to);
    set_number(result, "baseline", head->baseline);
    set_number(result, "threshold", head->threshold);
    set_number(result, "r_squared", head->r_squared);
    json_object_set_new(result, "uniform", uniform_json(head));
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

static void print_accuracy(const RuleRow *rule)
{
    if (isnan(rule->accuracy)) {
        printf("%*sAccuracy of the fit %.1f%%\n", TITLE_WIDTH, "", 100 * rule->fitted_accuracy);
        return;
    }
    printf("%*sAccuracy %.1f%%", TITLE_WIDTH, "", 100 * rule->accuracy);
    print_share("precision", rule->precision);
    print_share("recall", rule->recall);
    print_share("always guessing the majority", rule->majority);
    putchar('\n');
}

static void print_draws(const ExplanationRow *head)
{
    printf("%*sOf %zu matches drawn at random, %.0f%% win; to the baseline", TITLE_WIDTH, "",
           head->drawn, 100 * head->drawn_winners);
    const char *const names[] = {"median", "worst"};
    const double values[] = {head->drawn_median, head->drawn_worst};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (isfinite(values[i]))
            printf(", %s %+.2f%%", names[i], 100 * explanation_change(head, values[i]));
        else
            printf(", %s ruled out", names[i]);
    }
    putchar('\n');
}

static void print_winners(const ExplanationRow *head, const RuleRow *rule)
{
    printf("%s\n\n%-*s%s\n", rule->sentence, TITLE_WIDTH, "Winners", rule->regex);
    printf("%*s%zu letters, %s\n", TITLE_WIDTH, "", rule->cost,
           rule->is_minimal ? "proved minimal" : "the best found");
    print_accuracy(rule);
    if (head->drawn > 0)
        print_draws(head);
}

static void print_losers(const Explanation *explanation)
{
    const char *title = "Losers";
    putchar('\n');
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        if (!text_equals(rule->kind, RULE_LOSERS))
            continue;
        printf("%-*s%s", TITLE_WIDTH, title, rule->regex);
        if (!isnan(rule->effect))
            printf("  costs %.3g%%", 100 * rule->effect);
        putchar('\n');
        for (const char *line = rule->sentence; line != NULL; line = strchr(line, '\n')) {
            line += *line == '\n';
            printf("%*s%.*s\n", TITLE_WIDTH, "", (int)strcspn(line, "\n"), line);
        }
        title = "";
    }
    if (!isnan(explanation->head.r_squared))
        printf("%*sThese explain %.0f%% of the variance of fresh orderings' scores\n", TITLE_WIDTH,
               "", 100 * fmax(explanation->head.r_squared, 0));
}

static void print_plain(const RuleRow *rule)
{
    printf("\n%-*s%s\n", TITLE_WIDTH, "Plain", rule->regex);
    print_wrapped(TITLE_WIDTH, rule->sentence);
    print_accuracy(rule);
}

static void print_frontier(const Explanation *explanation)
{
    printf("\n  letters  fitted   fresh  best is  regex for winners\n");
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
        printf("  %-7s  %s\n", rule->is_minimal ? "proved" : "found", rule->regex);
    }
    const ExplanationRow *head = &explanation->head;
    printf("\nExact up to %zu letters, on %s (%s).\n", head->exact_up_to, head->backend,
           head->device);
}

static void print_explanation(const Explanation *explanation)
{
    const RuleRow *winners = explanation_rule(explanation, RULE_WINNERS);
    const RuleRow *plain = explanation_rule(explanation, RULE_PLAIN);
    if (winners != NULL) {
        print_winners(&explanation->head, winners);
        print_losers(explanation);
        if (plain != NULL)
            print_plain(plain);
        putchar('\n');
    }
    print_wrapped(0, explanation->head.summary);
    if (explanation->rules.count > 0)
        print_frontier(explanation);
}

static bool read_inference(const Invocation *invocation, RuleOptions *options)
{
    const Arguments *arguments = invocation->arguments;
    Diag *diag = invocation->diag;
    *options = (RuleOptions){.limits_errors = arguments_has(arguments, "--errors"),
                             .progress = invocation->progress};
    size_t backend = INFER_AUTO;
    uint64_t errors = 0;
    bool read =
        arguments_jobs(arguments, &options->jobs, diag) &&
        arguments_choice(arguments, "--backend", infer_backend_names, COUNT_OF(infer_backend_names),
                         &backend, diag) &&
        arguments_unsigned(arguments, "--errors", 0, EXPLAIN_MAX_ORDERINGS, &errors, diag) &&
        arguments_number(arguments, "--work", 1e-3, 1e9, &options->work, diag);
    options->backend = (InferBackend)backend;
    options->allowed_errors = errors;
    options->work *= WORK_UNIT;
    return read;
}

static bool explain_file(const Invocation *invocation, const char *path,
                         const RuleOptions *inference, Explanation *explanation)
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
    Examples examples;
    return examples_read_nonempty(invocation->arena, path, &examples, invocation->diag) &&
           explain_examples(invocation->arena, &examples, inference, explanation, invocation->diag);
}

static bool explain_stored(const Invocation *invocation, const RuleOptions *inference,
                           Explanation *explanation)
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
    Resources resources = {.jobs = inference->jobs, .progress = invocation->progress};
    Database *db = db_open(arguments_text(arguments, "--db", DEFAULT_DATABASE), DB_WRITE, diag);
    RunRow row;
    Run *run = NULL;
    if (db != NULL && db_read_run(db, arena, (RunId)id, &row, diag))
        run = run_reopen(arena, db, &row, &resources, diag);
    ExplainOptions options = {.samples = samples, .margin = percent / 100, .inference = *inference};
    if (run != NULL && !arguments_has(arguments, "--backend"))
        options.inference.backend = run->config->analysis.backend;
    bool explained = run != NULL && explain_run(arena, run, options, explanation, diag);
    run_close(run);
    db_close(db);
    return explained;
}

static CommandResult run_explain(const Invocation *invocation)
{
    RuleOptions inference;
    if (!read_inference(invocation, &inference))
        return COMMAND_FAILED;
    const char *path = arguments_text(invocation->arguments, "--examples", NULL);
    Explanation explanation;
    bool explained = path != NULL ? explain_file(invocation, path, &inference, &explanation)
                                  : explain_stored(invocation, &inference, &explanation);
    if (!explained)
        return COMMAND_FAILED;

    if (arguments_has(invocation->arguments, "--json"))
        print_json(explanation_json(&explanation));
    else
        print_explanation(&explanation);
    return explanation_rule(&explanation, RULE_WINNERS) != NULL ? COMMAND_DONE : COMMAND_NEGATIVE;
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
