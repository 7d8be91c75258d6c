#include "cli/answers.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "cli/builds.h"
#include "db/builds.h"
#include "lsra/candidate_text.h"
#include "reports/wording.h"

enum {
    SHORT_RULE_COST = 5, /* in letters, and so at most two clauses */
};
#include "tune/tune.h"

bool read_answers(Arena *arena, Database *db, RunId id, Answers *answers, Diag *diag)
{
    RunRow *run = ARENA_NEW(arena, RunRow, 1);
    RunRows all = {0};
    if (!db_read_run(db, arena, id, run, diag) || !db_read_runs(db, arena, &all, diag))
        return false;
    *answers = (Answers){.database = arena_string(arena, db_path(db)), .run = run};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].extends == run->id && all.items[i].verdict != NULL)
            answers->extended_run = &all.items[i];
    }
    const RunRow *extended = answers->extended_run;
    return db_read_results(db, arena, run->id, false, &answers->results, diag) &&
           db_read_explanation(db, arena, run->id, &answers->explanation, diag) &&
           db_read_builds(db, arena, run->id, &answers->builds, diag) &&
           (extended == NULL ||
            db_read_results(db, arena, extended->id, false, &answers->extended, diag));
}

/* Where the corpus's scores come from. */
static const char *evaluator_text(Arena *arena, const CorpusRow *corpus)
{
    if (text_equals(corpus->evaluator, evaluator_names[EVALUATOR_BUILTIN]))
        return "modelled";
    return arena_format(arena, "by %s", corpus->evaluator);
}

void print_corpora(Arena *arena, const RunResults *results, const char *part)
{
    for (size_t i = 0; i < results->corpora.count; i++) {
        const CorpusRow *corpus = &results->corpora.items[i];
        if (isnan(corpus->ratio))
            continue;
        printf("corpus     %s, %s, %s methods against the incumbent:\n", corpus->name,
               evaluator_text(arena, corpus), part);
        printf("           %s", change_text(arena, corpus->ratio));
        if (corpus->ratio_low < corpus->ratio_high)
            printf(" (95%% interval: %s to %s)", change_text(arena, corpus->ratio_low),
                   change_text(arena, corpus->ratio_high));
        printf("; %zu improved, %zu same, %zu regressed\n", corpus->improved, corpus->same,
               corpus->regressed);
    }
}

/* Of each corpus in the last stage, which is the one that decides. */
static void print_gains(Arena *arena, const RunResults *results)
{
    const CorpusRows *corpora = &results->corpora;
    if (corpora->count == 1 && corpora->items[0].holdout_methods == 0) {
        printf("%s in training, against the default; nothing is held out",
               change_text(arena, results_pick(results, ROLE_WINNER)->train));
        return;
    }
    size_t printed = 0;
    for (size_t i = 0; i < corpora->count; i++) {
        const CorpusRow *corpus = &corpora->items[i];
        if (corpus->stage != corpora->items[corpora->count - 1].stage)
            continue;
        printf("%s%s", printed++ > 0 ? ", " : "", change_text(arena, corpus->ratio));
        if (corpora->count > 1)
            printf(" on %s", corpus->name);
    }
}

static void print_portable(Arena *arena, const RunRow *run, const RunResults *results)
{
    const PickRow *winner = results_pick(results, ROLE_WINNER);
    const PickRow *portable = results_pick(results, ROLE_PORTABLE);
    const char *obstacles = obstacles_text(arena, run, &winner->candidate);
    if (obstacles != NULL)
        printf("caution    the winner %s\n", obstacles);
    if (obstacles != NULL && portable != NULL)
        printf("portable   %s does not (against the default, %s): %s\n",
               candidate_text(&portable->candidate).text, change_text(arena, portable->holdout),
               portable->verdict != NULL ? verdict_words(portable->verdict) : "not judged");
}

static void print_evidence(Arena *arena, const RunRow *run, const RunResults *results)
{
    const PickRow *winner = results_pick(results, ROLE_WINNER);
    printf("run        %" PRId64 ": %s in %.1f s, ended by %s\n", run->id,
           counted(arena, run->evaluations, "candidate"), run->seconds, run->stop_reason);
    printf("winner     %s\n", candidate_text(&winner->candidate).text);
    printf("           against the default%s: training %s, held out %s\n",
           run->second_evaluator != NULL ? ", by the first stage" : "",
           change_text(arena, winner->train), change_text(arena, winner->holdout));
    print_corpora(arena, results, "held-out");
    for (size_t i = 0; i < results->gates.count; i++) {
        const GateRow *gate = &results->gates.items[i];
        printf("gate       %s", gate->outcome);
        if (results->corpora.count > 1)
            printf(" on %s", results->corpora.items[gate->corpus].name);
        printf(": %s\n", gate->detail);
    }
}

static void print_answer(const Invocation *invocation, const RunRow *run, const RunResults *results,
                         bool is_verbose)
{
    Arena *arena = invocation->arena;
    const CorpusRow *last = &results->corpora.items[results->corpora.count - 1];
    const Candidate *winner = &results_pick(results, ROLE_WINNER)->candidate;
    printf("\n%-10s %s\ngain       ", answer_noun(run),
           run->extends != 0 ? policy_kind_text(winner) : ordering_text(&winner->ordering).letters);
    print_gains(arena, results);
    printf(" (%s)\n", evaluator_text(arena, last));
    if (is_verbose)
        print_evidence(arena, run, results);
    if (run->second_evaluator != NULL && !isnan(run->agreement))
        printf("agreement  %.2f, the stages' rank correlation over %zu orderings\n", run->agreement,
               results->stage_scores.count);
    if (text_equals(run->verdict, verdict_names[VERDICT_CANDIDATE]))
        printf("verdict    %s: %s\n", run->verdict, run->reason);
    else
        printf("verdict    %s: %s; %s\n", run->verdict, verdict_words(run->verdict), run->reason);
    print_portable(arena, run, results);
    if (results->traits.count > 0)
        printf("build      %s\n", first_trait_text(arena, &results->traits));
}

static void print_next_step(const Invocation *invocation, const RunRow *run)
{
    const char *database = arguments_database(invocation->arguments);
    const char *step = next_step_text(invocation->arena, run, database);
    if (step != NULL)
        printf("next       %s\n", step);
}

static void print_indented(const char *title, const char *text)
{
    for (const char *line = text; *line != '\0'; title = "") {
        int length = (int)strcspn(line, "\n");
        printf("%-10s %.*s\n", title, length, line);
        line += length + (line[length] == '\n');
    }
}

/* The best short rule for winners, up to the chosen one. NULL if none has been tested. */
static const RuleRow *short_rule(const Explanation *explanation, const RuleRow *chosen)
{
    const RuleRow *best = NULL;
    for (const RuleRow *rule = explanation->rules.items; rule <= chosen; rule++) {
        if (rule->cost <= SHORT_RULE_COST && !isnan(rule->accuracy))
            best = rule;
    }
    return best;
}

/* A short rule is only a tendency, so the sentence says how far it holds. */
static const char *why_sentence(Arena *arena, const RuleRow *rule, const RuleRow *chosen)
{
    int length = (int)strcspn(rule->sentence, "\n");
    length -= rule->sentence[length - 1] == '.';
    const char *whole = rule == chosen ? ""
                                       : arena_format(arena, "; explain's whole rule: %.0f%%",
                                                      100 * chosen->accuracy);
    return arena_format(arena,
                        "%.*s; that tells winners from losers in %.0f%% of fresh orderings "
                        "(guessing: %.0f%%%s).",
                        length, rule->sentence, 100 * rule->accuracy, 100 * rule->majority, whole);
}

static void print_why(Arena *arena, const Explanation *explanation, bool is_verbose)
{
    const RuleRow *chosen = explanation_rule(explanation, RULE_WINNERS);
    const char *why = chosen != NULL ? chosen->sentence : explanation->head.summary;
    const RuleRow *rule = chosen != NULL ? short_rule(explanation, chosen) : NULL;
    if (!is_verbose && rule != NULL)
        why = why_sentence(arena, rule, chosen);
    if (why != NULL)
        print_indented("why", why);
}

void print_answers(const Invocation *invocation, const Answers *answers, bool is_verbose)
{
    printf("%s, run %" PRId64 ". Gains are on held-out methods, against the incumbent.\n",
           answers->run->config, answers->run->id);
    if (answers->builds.count > 0) {
        printf("\nMeasured, as changes from clang's build:\n");
        print_builds(invocation->arena, &answers->builds);
    }
    print_answer(invocation, answers->run, &answers->results, is_verbose);
    print_why(invocation->arena, &answers->explanation, is_verbose);
    print_next_step(invocation, answers->run);
    if (answers->extended_run == NULL)
        return;
    print_answer(invocation, answers->extended_run, &answers->extended, is_verbose);
    print_next_step(invocation, answers->extended_run);
}
