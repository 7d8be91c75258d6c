/* run.c: explains a stored run. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tune/explain/experiment.h"
#include "tune/explain/explain.h"
#include "tune/explain/rules.h"

enum {
    LEAST_SAMPLES = 1000,
    LEAST_DEAR_SAMPLES = 100, /* when each runs a program */
    MOST_SAMPLES = 4000,
    RARE_ONE_IN = 10,
};

typedef struct {
    Arena *arena;
    Run *run;
    ExplainOptions options;
    EvaluationRows evaluations; /* the fittest first */
    double baseline;
    Explanation *explanation;
} Explainer;

static size_t sample_count(const Explainer *explainer)
{
    if (explainer->options.samples > 0)
        return explainer->options.samples;
    size_t least = explainer->run->first->is_dear ? LEAST_DEAR_SAMPLES : LEAST_SAMPLES;
    size_t count = explainer->evaluations.count / 2;
    count = count < MOST_SAMPLES ? count : MOST_SAMPLES;
    return count > least ? count : least;
}

/* A regex says nothing of allocator options, so all orderings get those of the best. */
static bool find_baseline(Explainer *explainer, Diag *diag)
{
    Run *run = explainer->run;
    const EvaluationRows *rows = &explainer->evaluations;
    Candidate baseline = {.ordering = run->config->incumbent.ordering,
                          .toggles = rows->items[0].candidate.toggles};
    FitnessOracle oracle = cache_objective_oracle(run->cache);
    if (!oracle.measure(oracle.context, &baseline, 1, &explainer->baseline, diag))
        return false;
    /* Those options may rule the incumbent's ordering out, as when they break a regression cap. */
    return isfinite(explainer->baseline) ||
           oracle.measure(oracle.context, &run->config->incumbent, 1, &explainer->baseline, diag);
}

static Experiment plan_experiment(const Explainer *explainer, double threshold)
{
    Run *run = explainer->run;
    const EvaluationRows *rows = &explainer->evaluations;
    uint8_t toggles = rows->items[0].candidate.toggles;
    Candidates winners = {0};
    for (size_t i = 0; i < rows->count && rows->items[i].fitness <= threshold; i++) {
        if (!rows->items[i].is_estimate && rows->items[i].candidate.toggles == toggles)
            ARRAY_PUSH(explainer->arena, &winners, rows->items[i].candidate);
    }
    return (Experiment){
        .problem = {.letter_count = run->row.letters,
                    .toggles = toggles,
                    .canonical = run->first->canonical,
                    .seeds = winners.items,
                    .seed_count = winners.count},
        .constraints = &run->config->search.constraints,
        .oracle = cache_objective_oracle(run->cache),
        .samples = sample_count(explainer),
        .seed = run->row.seed,
        .progress = run->progress,
    };
}

/* The losers' rule says what to avoid: being worse than the baseline, unless that is rare. */
static double choose_loser_threshold(const Evidence *evidence, double baseline)
{
    size_t worse = 0;
    for (size_t i = 0; i < evidence->fitted.count; i++)
        worse += evidence->fitted.items[i].fitness > baseline;
    return worse * RARE_ONE_IN >= evidence->fitted.count ? baseline : evidence->winner_threshold;
}

/* As a share of the baseline's fitness. */
static double best_gain(const Explainer *explainer)
{
    double best = explainer->evaluations.items[0].fitness;
    return (explainer->baseline - best) / fabs(explainer->baseline);
}

static const char *summary_text(const Explainer *explainer, const Evidence *evidence)
{
    const ExplanationRow *head = &explainer->explanation->head;
    Arena *arena = explainer->arena;
    const char *winners =
        arena_format(arena,
                     "Winners beat the incumbent's ordering by at least %.3g%% on the "
                     "training methods (the best by %.3g%%).",
                     100 * head->margin, 100 * best_gain(explainer));
    if (explainer->explanation->rules.count == 0) {
        return arena_format(arena,
                            "%s %s of the orderings sampled wins, so no rule sets winners apart.",
                            winners, head->winners == 0 ? "None" : "Each");
    }
    return arena_format(
        arena,
        "%s The rules were fitted to %zu winners and %zu losers, %zu of those within two moves of "
        "a winner, and tested on %zu fresh orderings.%s%s",
        winners, head->winners, head->losers, head->near_misses, head->fresh,
        rules_caveat(explainer->explanation),
        evidence->loser_threshold > evidence->winner_threshold
            ? " The losers' rule is for orderings that are worse than the incumbent's."
            : "");
}

static bool explain_gain(Explainer *explainer, Diag *diag)
{
    ExplanationRow *head = &explainer->explanation->head;
    Experiment experiment = plan_experiment(explainer, head->threshold);
    Evidence evidence = {
        .has_fitness = true,
        .are_heuristics = explainer->run->config->first.orders_heuristics,
        .winner_threshold = head->threshold,
    };
    if (!experiment_run(explainer->arena, &experiment, &evidence, &head->near_misses, diag))
        return false;
    evidence.loser_threshold = choose_loser_threshold(&evidence, explainer->baseline);
    if (!rules_infer(explainer->arena, &evidence, explainer->explanation, diag))
        return false;
    head->summary = summary_text(explainer, &evidence);
    return true;
}

static int compare_fitness(const void *left, const void *right)
{
    const EvaluationRow *first = left;
    const EvaluationRow *second = right;
    if (first->fitness != second->fitness)
        return first->fitness < second->fitness ? -1 : 1;
    return memcmp(&first->candidate, &second->candidate, sizeof first->candidate);
}

/* An explanation is of what gains, whether or not it would pass the gates. */
static void rank_by_objective(Run *run, EvaluationRows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        EvaluationRow *row = &rows->items[i];
        if (!row->is_estimate)
            cache_remember(run->cache, row);
        row->fitness = row->is_estimate ? (double)INFINITY : row->objective;
    }
    qsort(rows->items, rows->count, sizeof *rows->items, compare_fitness);
}

static bool explain(Explainer *explainer, Diag *diag)
{
    ExplanationRow *head = &explainer->explanation->head;
    if (!find_baseline(explainer, diag))
        return false;
    double best = explainer->evaluations.items[0].fitness;
    if (!(best < explainer->baseline) || !isfinite(explainer->baseline)) {
        head->summary = "No ordering beats the baseline, so there is nothing to explain.";
        return true;
    }
    double margin = explainer->options.margin;
    head->margin = margin > 0 ? margin : best_gain(explainer) / 2;
    head->threshold = explainer->baseline - head->margin * fabs(explainer->baseline);
    if (best <= head->threshold)
        return explain_gain(explainer, diag);
    head->summary = arena_format(explainer->arena,
                                 "No ordering beats the baseline by %.3g%%: the best gains %.3g%%.",
                                 100 * head->margin, 100 * best_gain(explainer));
    return true;
}

bool explain_run(Arena *arena, Run *run, ExplainOptions options, Explanation *out, Diag *diag)
{
    *out = (Explanation){
        .head = {.run = run->row.id, .grammar = "", .threshold = nan(""), .margin = nan("")},
    };
    Explainer explainer = {.arena = arena, .run = run, .options = options, .explanation = out};
    if (!db_read_evaluations(run->db, arena, run->row.id, 0, &explainer.evaluations, diag))
        return false;
    if (explainer.evaluations.count == 0) {
        diag_error(diag, NO_POSITION, "run %" PRId64 " has no stored evaluations to explain",
                   run->row.id);
        diag_help(diag, "it was pruned or has not begun; tune again, or pick another with --run");
        return false;
    }
    rank_by_objective(run, &explainer.evaluations);
    return explain(&explainer, diag) && db_begin(run->db, diag) &&
           db_end(run->db, db_put_explanation(run->db, out, diag), diag);
}
