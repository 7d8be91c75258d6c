/* aggregate.h: many methods' scores, beside a baseline's, as a few numbers (docs/scoring.md). */
#ifndef FITNESS_AGGREGATE_H
#define FITNESS_AGGREGATE_H
#include <stddef.h>

/* No method's ratio is above this or below its inverse. A failed method counts as this, the worst
 * that a method can do, so failing never pays. */
#define WORST_RATIO 1000.0

typedef enum {
    AGGREGATION_GEOMEAN,
    AGGREGATION_RELATIVE_SUM, /* the published experiment's */
    AGGREGATION_TOTAL,
    AGGREGATION_COUNT,
} Aggregation;

/* "geomean", "relative-sum" and "total", as configs spell them. */
extern const char *const aggregation_names[AGGREGATION_COUNT];

/* Every number is finite. With no methods, or no weight, the ratios are 1. */
typedef struct {
    double geomean;
    double relative_sum; /* of each ratio minus 1 */
    double mean_ratio;
    double total;
    double baseline_total;
    double total_ratio;
    size_t improved;
    size_t same;
    size_t regressed;
    size_t failed; /* the four counts add up to the number of methods */
} Aggregate;

/* A score of NAN is a failure. Where either score is 0, both are raised by 1. A method that only
 * the baseline fails gives 1. */
double score_ratio(double score, double baseline);

/* Three arrays of `count`. Weights multiply each method's term; NULL makes them all 1. */
Aggregate aggregate_scores(const double *scores, const double *baseline, const double *weights,
                           size_t count);

/* What a search minimises, scaled so that the baseline's is 1 whatever the aggregation. */
double aggregate_fitness(const Aggregate *aggregate, Aggregation aggregation);
#endif
