#include "fitness/gates.h"

#include <math.h>

#include "base/parallel.h"
#include "base/statistics.h"
#include "fitness/chance.h"

/* Among candidates that are all bound to fail, the one that gains most still comes first. */
static const double least_chance = 1e-9;

const char *const verdict_names[VERDICT_COUNT] = {"candidate", "inconclusive", "keep"};
const char *const gate_outcome_names[VERDICT_COUNT] = {"passed", "unsure", "failed"};
const char *const gate_names[GATE_KIND_COUNT] = {
    [GATE_FAILURES] = "failures",
    [GATE_MEAN] = "mean",
    [GATE_TOTAL] = "total",
    [GATE_P99] = "p99",
    [GATE_TOTAL_OVERALL] = "total_overall",
    [GATE_P99_OVERALL] = "p99_overall",
    [GATE_HOT] = "hot",
    [GATE_WORST_TARGET] = "worst_target",
};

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

static double train_of(const Scores *training, size_t row)
{
    return summarize_corpora(training, row, ROW_DEFAULT, AGGREGATION_GEOMEAN);
}

/* `train` is the row's geometric mean, which is also the usual objective. */
static double objective_of(const Scores *training, size_t row, double train,
                           const Objective *objective)
{
    Pairing to_incumbent = pairing_of_all(training, row, ROW_INCUMBENT);
    double aggregate = objective->aggregation == AGGREGATION_GEOMEAN
                           ? train
                           : summarize_corpora(training, row, ROW_DEFAULT, objective->aggregation);
    return aggregate + regression_cost(&to_incumbent, objective);
}

/* A candidate ships only if it passes on every corpus, and twice: held out, and then sealed. */
static double chance_of_shipping(const Scores *training, size_t row, const GateBounds *bounds)
{
    double chance = 1;
    for (size_t i = 0; i < training->methods.corpus_count; i++) {
        Pairing pairing = pairing_of(training, row, ROW_INCUMBENT, i);
        chance *= chance_of_passing(&pairing, training->methods.corpora[i].held_out_count, bounds);
    }
    return fmax(chance * chance, least_chance);
}

typedef struct {
    const Scores *training;
    const Objective *objective;
    const GateBounds *bounds;
    double to_beat; /* the incumbent's objective */
    Rating *ratings;
} Rater;

static void rate_row(void *context, size_t row, size_t worker)
{
    (void)worker;
    const Rater *rater = context;
    Pairing to_default = pairing_of_all(rater->training, row, ROW_DEFAULT);
    Rating rating = {.train = train_of(rater->training, row),
                     .failed = count_failures(&to_default)};
    rating.objective = isnan(rating.train)
                           ? (double)INFINITY
                           : objective_of(rater->training, row, rating.train, rater->objective);
    /* Among a hundred thousand methods, one failure would hardly move the mean. */
    if (rating.failed > 0)
        rating.objective += 1;
    rating.fitness = rating.objective;
    double gain = rater->to_beat - rating.objective;
    if (gain > 0)
        rating.fitness += gain * (1 - chance_of_shipping(rater->training, row, rater->bounds));
    rater->ratings[row] = rating;
}

const Rating *gates_fitness(Arena *arena, const Scores *training, const Objective *objective,
                            const GateBounds *bounds, size_t jobs)
{
    Rater rater = {
        .training = training,
        .objective = objective,
        .bounds = bounds,
        .to_beat =
            objective_of(training, ROW_INCUMBENT, train_of(training, ROW_INCUMBENT), objective),
        .ratings = ARENA_NEW(arena, Rating, training->row_count),
    };
    parallel_for(training->row_count, jobs, rate_row, &rater);
    return rater.ratings;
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

/* The nth candidate that one set of methods judges may pass by luck 1/n² as often as the first, so
 * that all of them together, however many, do so less than one time in 24. */
static double luck_allowed_at(size_t look)
{
    return normal_below(-NORMAL_975) / fmax((double)look * (double)look, 1);
}

static double high_end_at(const Estimate *estimate, size_t look)
{
    if (look <= 1)
        return estimate->high;
    double widening = -normal_quantile(luck_allowed_at(look)) / NORMAL_975;
    return estimate->value * pow(estimate->high / estimate->value, widening);
}

/* However even their gains, and so however narrow the interval, n groups all improve by chance one
 * time in 2ⁿ. So the first look needs six, where a bootstrap alone would pass four. */
static bool are_too_few(size_t changed_groups, size_t look)
{
    return exp2(-(double)changed_groups) > luck_allowed_at(look);
}

/* Unlike the others, this gate asks for a gain: merely reaching its bound is not enough. */
static Gate mean_gate(const Intervals *intervals, double bound, size_t look)
{
    const Estimate *mean = &intervals->geomean;
    Gate gate = {
        .kind = GATE_MEAN,
        .outcome = VERDICT_INCONCLUSIVE,
        .value = high_end_at(mean, look),
        .bound = bound,
        .estimate = *mean,
        .changed_groups = intervals->changed_groups,
        .has_few_changes = mean->low < bound && mean->high <= bound &&
                           are_too_few(intervals->changed_groups, look),
        .look = look,
    };
    if (mean->low >= bound)
        gate.outcome = VERDICT_KEEP;
    else if (gate.value < bound && !gate.has_few_changes)
        gate.outcome = VERDICT_CANDIDATE;
    return gate;
}

/* The method that adds most to the weighted total, or NULL if none adds anything. */
static const char *heaviest_loss(const Pairing *pairing)
{
    const char *name = NULL;
    double heaviest = 0;
    for (size_t i = pairing->first; i < pairing->end; i++) {
        const ScoredMethod *method = &method_set_at(pairing->methods, i)->about;
        double loss = method->weight * (pairing->after[i] - pairing->before[i]);
        if (loss > heaviest) {
            heaviest = loss;
            name = method->name;
        }
    }
    return name;
}

/* The method with the worst ratio among those that pass the test, or NULL. */
static const char *worst_method(const Pairing *pairing, MethodTest *test, double *worst)
{
    const char *name = NULL;
    *worst = 0;
    for (size_t i = pairing->first; i < pairing->end; i++) {
        const StagedMethod *method = method_set_at(pairing->methods, i);
        if ((test == NULL || test(method)) && pairing_ratio(pairing, i) > *worst) {
            *worst = pairing_ratio(pairing, i);
            name = method->about.name;
        }
    }
    return name;
}

static Gate tail_gate(Arena *arena, GateKind kind, const Pairing *pairing, double bound)
{
    double worst = 0;
    const char *name = worst_method(pairing, NULL, &worst);
    return plain_gate(kind, summarize_p99(arena, pairing), bound, worst > 1 ? name : NULL);
}

/* It cannot pass while some config is untried, but may fail on the others. */
static Gate worst_target_gate(const WorstTarget *worst, double bound)
{
    if (worst->failed_config == NULL || worst->ratio > bound)
        return plain_gate(GATE_WORST_TARGET, worst->ratio, bound, worst->config);
    return (Gate){GATE_WORST_TARGET, VERDICT_INCONCLUSIVE, (double)NAN, bound,
                  .culprit = worst->failed_config};
}

static bool is_hot(const StagedMethod *method)
{
    return method->is_hot;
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
    add_gate(&verdict, mean_gate(&verdict.intervals, bounds->mean, terms->look));
    add_gate(&verdict, interval_gate(GATE_TOTAL, verdict.intervals.total, bounds->total));
    if (unseen.first < unseen.end)
        add_gate(&verdict, tail_gate(&arena, GATE_P99, &unseen, bounds->p99));
    double hottest = 0;
    const char *hot_method = worst_method(&all, is_hot, &hottest);
    if (hot_method != NULL)
        add_gate(&verdict, plain_gate(GATE_HOT, hottest, bounds->hot, hot_method));

    /* A regression counts wherever the method falls. */
    if (all.first < all.end) {
        double total = summarize(&all).ratios[AGGREGATION_TOTAL];
        add_gate(&verdict,
                 plain_gate(GATE_TOTAL_OVERALL, total, bounds->total, heaviest_loss(&all)));
        add_gate(&verdict, tail_gate(&arena, GATE_P99_OVERALL, &all, bounds->p99));
    }
    if (terms->worst.config != NULL || terms->worst.failed_config != NULL)
        add_gate(&verdict, worst_target_gate(&terms->worst, bounds->worst_target));
    arena_free(&arena);
    return verdict;
}
