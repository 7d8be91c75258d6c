/* aggregate.h: one method's ratio, and the ways in which many become one (docs/concepts.md). */
#ifndef FITNESS_AGGREGATE_H
#define FITNESS_AGGREGATE_H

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

/* A score of NAN is a failure, and a method that only the baseline fails gives 1. A lower score
 * always gives a lower ratio, even 0, unless the baseline is 0 too. */
double score_ratio(double score, double baseline);

/* Where our default is worse than the JIT's own allocation, the difference is an error of our
 * model, and undoing it is no gain. `jit_score` is NAN where it is not known. */
double score_as_counted(double score, double default_score, double jit_score);
#endif
