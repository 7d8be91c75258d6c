#include "fitness/aggregate.h"

#include <float.h>
#include <math.h>

const char *const aggregation_names[AGGREGATION_COUNT] = {
    [AGGREGATION_GEOMEAN] = "geomean",
    [AGGREGATION_RELATIVE_SUM] = "relative-sum",
    [AGGREGATION_TOTAL] = "total",
};

double score_ratio(double score, double baseline)
{
    if (isnan(score))
        return WORST_RATIO;
    if (isnan(baseline) || score == baseline)
        return 1;
    double ratio = score > 0 && baseline > 0 ? score / baseline : (score + 1) / (baseline + 1);
    return fmin(fmax(ratio, 1 / WORST_RATIO), WORST_RATIO);
}

static void tally(Aggregate *aggregate, double score, double baseline)
{
    if (isnan(score))
        aggregate->failed++;
    else if (score < baseline)
        aggregate->improved++;
    else if (score > baseline)
        aggregate->regressed++;
    else
        aggregate->same++;
}

static double saturated(long double sum)
{
    return sum < (long double)DBL_MAX ? (double)sum : DBL_MAX;
}

Aggregate aggregate_scores(const double *scores, const double *baseline, const double *weights,
                           size_t count)
{
    Aggregate aggregate = {.geomean = 1, .mean_ratio = 1, .total_ratio = 1};
    double weight_sum = 0;
    double log_sum = 0;
    /* Wide enough for any weight times any score. */
    long double total = 0;
    long double baseline_total = 0;
    for (size_t i = 0; i < count; i++) {
        tally(&aggregate, scores[i], baseline[i]);
        double weight = weights != NULL ? weights[i] : 1;
        double ratio = score_ratio(scores[i], baseline[i]);
        weight_sum += weight;
        if (ratio != 1) {
            log_sum += weight * log(ratio);
            aggregate.relative_sum += weight * (ratio - 1);
        }
        if (isnan(baseline[i]))
            continue;
        long double penalty = (long double)WORST_RATIO * (baseline[i] > 0 ? baseline[i] : 1);
        total += weight * (isnan(scores[i]) ? penalty : scores[i]);
        baseline_total += (long double)weight * baseline[i];
    }

    if (weight_sum > 0) {
        aggregate.geomean = exp(log_sum / weight_sum);
        aggregate.mean_ratio = 1 + aggregate.relative_sum / weight_sum;
    }
    aggregate.total = saturated(total);
    aggregate.baseline_total = saturated(baseline_total);
    aggregate.total_ratio = saturated(baseline_total > 0 ? total / baseline_total : total + 1);
    return aggregate;
}

double aggregate_fitness(const Aggregate *aggregate, Aggregation aggregation)
{
    if (aggregation == AGGREGATION_RELATIVE_SUM)
        return aggregate->mean_ratio;
    return aggregation == AGGREGATION_TOTAL ? aggregate->total_ratio : aggregate->geomean;
}
