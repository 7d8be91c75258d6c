#include "tune/measure/yardstick.h"

#include <math.h>

Yardstick yardstick_of(Arena *arena, const Workload *workload, Sample sample,
                       const double *baseline, const double *incumbent)
{
    bool by_total = workload->config->fitness.objective == AGGREGATION_TOTAL;
    double *weights = ARENA_NEW(arena, double, sample.count);
    double *counted = ARENA_NEW(arena, double, sample.count);
    for (size_t i = 0; i < sample.count; i++) {
        counted[i] = isnan(baseline[i]) ? 0 : 1;
        weights[i] =
            counted[i] * (by_total ? workload->methods.items[sample.methods[i]].weight : 1);
    }
    return (Yardstick){workload, sample, baseline, incumbent, weights, counted};
}

bool yardstick_measure(Arena *arena, Workload *workload, Sample sample, Yardstick *out, Diag *diag)
{
    Candidate references[] = {config_baseline(workload->config), workload->config->incumbent};
    Measurement measurement = {references, 2, &sample, .check = true};
    const Evaluation *evaluations = workload_measure(workload, &measurement, arena, diag);
    if (evaluations == NULL)
        return false;
    if (evaluations[0].failure != NULL)
        progress_note(workload->progress,
                      "warning: methods that fail under the default ordering "
                      "are left out: %s",
                      evaluations[0].failure);
    else if (evaluations[1].failure != NULL)
        progress_note(
            workload->progress,
            "warning: methods that fail under the incumbent have no say in the verdict: %s",
            evaluations[1].failure);
    *out = yardstick_of(arena, workload, sample, evaluations[0].scores, evaluations[1].scores);
    return true;
}

/* Breaking the cap costs more than any ordering gains, but the cost falls as the excess does, which
 * leads the search back. */
static double regression_cost(const Yardstick *yardstick, const double *scores)
{
    const FitnessConfig *config = &yardstick->workload->config->fitness;
    if (config->regression_penalty == 0 && isnan(config->regression_cap))
        return 0;
    double regression = 0;
    double excess = 0;
    for (size_t i = 0; i < yardstick->sample.count; i++) {
        if (isnan(yardstick->incumbent[i]))
            continue;
        double ratio = score_ratio(scores[i], yardstick->incumbent[i]);
        regression += fmax(ratio - 1, 0);
        if (ratio > config->regression_cap)
            excess += ratio - config->regression_cap;
    }
    double cost = config->regression_penalty * regression / (double)yardstick->sample.count;
    return excess > 0 ? cost + 1 + excess : cost;
}

/* The weighted geometric mean, over the corpora in the sample, of each one's aggregate. */
static double combine(const Yardstick *yardstick, const double *scores, const double *weights,
                      Aggregation aggregation)
{
    const Workload *workload = yardstick->workload;
    double weight_sum = 0;
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        if (sample_span(&yardstick->sample, suite).count > 0)
            weight_sum += suite->config->weight;
    }

    double product = 1;
    for (size_t i = 0; i < workload->suites.count; i++) {
        const Suite *suite = &workload->suites.items[i];
        Span span = sample_span(&yardstick->sample, suite);
        Aggregate aggregate =
            aggregate_scores(scores + span.first, yardstick->baseline + span.first,
                             weights + span.first, span.count);
        product *=
            pow(aggregate_fitness(&aggregate, aggregation), suite->config->weight / weight_sum);
    }
    return product;
}

EvaluationRow yardstick_rate(const Yardstick *yardstick, const double *scores)
{
    EvaluationRow row = {.fitness = (double)INFINITY, .train = (double)NAN};
    size_t scored = 0;
    for (size_t i = 0; i < yardstick->sample.count; i++) {
        if (yardstick->counted[i] == 0)
            continue;
        if (isnan(scores[i]))
            row.failed++;
        else
            scored++;
    }
    if (scored == 0)
        return row;

    row.train = combine(yardstick, scores, yardstick->counted, AGGREGATION_GEOMEAN);
    /* Our own allocator fails only by making wrong code, which no gain elsewhere makes up for. */
    if (row.failed > 0 && yardstick->workload->builtin != NULL)
        return row;
    Aggregation objective = yardstick->workload->config->fitness.objective;
    row.fitness = objective == AGGREGATION_GEOMEAN
                      ? row.train
                      : combine(yardstick, scores, yardstick->weights, objective);
    row.fitness += regression_cost(yardstick, scores);
    /* Among a hundred thousand methods, one failure would hardly move the mean. */
    if (row.failed > 0)
        row.fitness += 1;
    return row;
}
