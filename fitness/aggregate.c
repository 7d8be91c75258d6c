#include "fitness/aggregate.h"

#include <math.h>

const char *const aggregation_names[AGGREGATION_COUNT] = {
    [AGGREGATION_GEOMEAN] = "geomean",
    [AGGREGATION_RELATIVE_SUM] = "relative-sum",
    [AGGREGATION_TOTAL] = "total",
};

/* Of a lower score to a higher one. Far below 1 it flattens, but never stops falling. */
static double ratio_below_one(double lower, double higher)
{
    double ratio = lower / higher;
    return ratio >= 2 / WORST_RATIO ? ratio : ratio / 2 + 1 / WORST_RATIO;
}

double score_ratio(double score, double baseline)
{
    if (isnan(score))
        return WORST_RATIO;
    if (isnan(baseline) || score == baseline)
        return 1;
    if (score < baseline)
        return ratio_below_one(score, baseline);
    return score <= baseline * (WORST_RATIO / 2) ? score / baseline
                                                 : 1 / ratio_below_one(baseline, score);
}

double score_as_counted(double score, double default_score, double jit_score)
{
    if (score < default_score && jit_score < default_score)
        return default_score - fmax(jit_score - score, 0);
    return score;
}
