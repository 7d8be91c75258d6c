#include "fitness/gates.h"

#include <math.h>

enum {
    /* That this many all improve by chance has a probability of 1/64, just within the interval's
     * 2.5%. A bootstrap alone would pass four. */
    FEWEST_CHANGED_GROUPS = 6,
};

const char *const verdict_names[VERDICT_COUNT] = {"candidate", "inconclusive", "keep"};
const char *const gate_outcome_names[VERDICT_COUNT] = {"passed", "unsure", "failed"};
const char *const gate_names[GATE_KIND_COUNT] = {
    [GATE_FAILURES] = "failures", [GATE_MEAN] = "mean", [GATE_TOTAL] = "total",
    [GATE_P99] = "p99",           [GATE_HOT] = "hot",   [GATE_WORST_TARGET] = "worst_target",
};

static Pairing whole_pairing(const Scores *scores, size_t row, size_t reference)
{
    return (Pairing){&scores->methods, 0, scores->methods.count, scores->rows[row].scores,
                     scores->rows[reference].scores};
}

static size_t count_failures(const Pairing *pairing)
{
    size_t count = 0;
    for (size_t i = pairing->first; i < pairing->end; i++)
        count += isnan(pairing->after[i]) && !isnan(pairing->before[i]);
    return count;
}

/* Breaking the cap costs more than any ordering gains, but the cost falls as the excess does, which
 * leads the search back. */
static double regression_cost(const Pairing *pairing, const Objective *objective)
{
    if (objective->regression_penalty == 0 && isnan(objective->regression_cap))
        return 0;
    double regression = 0;
    double excess = 0;
    for (size_t i = pairing->first; i < pairing->end; i++) {
        double ratio = pairing_ratio(pairing, i);
        regression += fmax(ratio - 1, 0);
        if (ratio > objective->regression_cap)
            excess += ratio - objective->regression_cap;
    }
    double cost = objective->regression_penalty * regression / (double)pairing->end;
    return excess > 0 ? cost + 1 + excess : cost;
}

Rating gates_fitness(const Scores *training, size_t row, const Objective *objective)
{
    Pairing to_default = whole_pairing(training, row, ROW_DEFAULT);
    Pairing to_incumbent = whole_pairing(training, row, ROW_INCUMBENT);
    Rating rating = {
        .fitness = (double)INFINITY,
        .train = summarize_corpora(training, row, ROW_DEFAULT, AGGREGATION_GEOMEAN),
        .failed = count_failures(&to_default),
    };
    if (isnan(rating.train))
        return rating;
    rating.fitness = objective->aggregation == AGGREGATION_GEOMEAN
                         ? rating.train
                         : summarize_corpora(training, row, ROW_DEFAULT, objective->aggregation);
    rating.fitness += regression_cost(&to_incumbent, objective);
    /* Among a hundred thousand methods, one failure would hardly move the mean. */
    if (rating.failed > 0)
        rating.fitness += 1;
    return rating;
}

static Gate plain_gate(GateKind kind, double value, double bound, const char *culprit)
{
    Verdict outcome = value <= bound ? VERDICT_CANDIDATE : VERDICT_KEEP;
    return (Gate){kind, outcome, value, bound, .culprit = culprit};
}

/* Passes if the whole interval is within the bound, and fails if none of it is. */
static Gate interval_gate(GateKind kind, Estimate estimate, double bound)
{
    Gate gate = {kind, VERDICT_INCONCLUSIVE, estimate.high, bound, .estimate = estimate};
    if (estimate.high <= bound)
        gate.outcome = VERDICT_CANDIDATE;
    else if (estimate.low > bound)
        gate.outcome = VERDICT_KEEP;
    return gate;
}

/* Unlike the others, this gate asks for a gain: merely reaching its bound is not enough. */
static Gate mean_gate(const Intervals *intervals, double bound)
{
    Gate gate = interval_gate(GATE_MEAN, intervals->geomean, bound);
    gate.changed_groups = intervals->changed_groups;
    gate.has_few_changes =
        gate.estimate.high < bound && intervals->changed_groups < FEWEST_CHANGED_GROUPS;
    if (gate.estimate.low >= bound)
        gate.outcome = VERDICT_KEEP;
    else if (gate.estimate.high == bound || gate.has_few_changes)
        gate.outcome = VERDICT_INCONCLUSIVE;
    return gate;
}

/* It has no culprit if no method is hot. */
static Gate hot_gate(const Pairing *pairing, double bound)
{
    const char *name = NULL;
    double worst = 0;
    for (size_t i = pairing->first; i < pairing->end; i++) {
        const StagedMethod *method = method_set_at(pairing->methods, i);
        if (method->is_hot && pairing_ratio(pairing, i) > worst) {
            worst = pairing_ratio(pairing, i);
            name = method->about.name;
        }
    }
    return plain_gate(GATE_HOT, worst, bound, name);
}

static void add_gate(CorpusVerdict *verdict, Gate gate)
{
    if (isnan(gate.bound))
        return;
    if (gate.outcome > verdict->verdict) {
        verdict->verdict = gate.outcome;
        verdict->deciding = verdict->gate_count;
    }
    verdict->gates[verdict->gate_count++] = gate;
}

CorpusVerdict gates_verdict(const Scores *scores, size_t row, size_t corpus,
                            const VerdictTerms *terms)
{
    Arena arena = {0};
    const GateBounds *bounds = &terms->bounds;
    const Scores *unseen_scores = scores_where(&arena, scores, terms->is_unseen);
    Pairing unseen = pairing_of(unseen_scores, row, ROW_INCUMBENT, corpus);
    Pairing all = pairing_of(scores, row, ROW_INCUMBENT, corpus);
    CorpusVerdict verdict = {
        .summary = summarize(&unseen),
        .intervals = bootstrap_compare(unseen_scores, row, corpus),
    };

    add_gate(&verdict, plain_gate(GATE_FAILURES, (double)count_failures(&all), 0, NULL));
    add_gate(&verdict, mean_gate(&verdict.intervals, bounds->mean));
    add_gate(&verdict, interval_gate(GATE_TOTAL, verdict.intervals.total, bounds->total));
    if (unseen.first < unseen.end)
        add_gate(&verdict, plain_gate(GATE_P99, summarize_p99(&arena, &unseen), bounds->p99, NULL));
    Gate hot = hot_gate(&all, bounds->hot);
    if (hot.culprit != NULL)
        add_gate(&verdict, hot);
    if (terms->worst.config != NULL)
        add_gate(&verdict, plain_gate(GATE_WORST_TARGET, terms->worst.ratio, bounds->worst_target,
                                      terms->worst.config));
    arena_free(&arena);
    return verdict;
}
