/* bootstrap.h: how two score vectors compare, and how far chance could have moved that. */
#ifndef TUNE_MEASURE_BOOTSTRAP_H
#define TUNE_MEASURE_BOOTSTRAP_H
#include "fitness/evaluator.h"

enum {
    /* That this many all improve by chance has a probability of 1/64, just within the interval's
     * 2.5%. A bootstrap alone would pass four. */
    FEWEST_CHANGED_GROUPS = 6,
};

/* A ratio and its 95% interval. The ends are NAN if there are too few groups to tell. */
typedef struct {
    double value;
    double low;
    double high;
} Estimate;

/* `before` and `after` hold one score for each index. */
typedef struct {
    const ScoredMethod *methods;
    const uint32_t *indices; /* into `methods` */
    size_t count;
    const double *before;
    const double *after;
} PairedScores;

typedef struct {
    size_t groups;
    size_t changed_groups;
    Estimate geomean; /* of after over before */
    Estimate total;   /* the weighted sum after, over the weighted sum before */
} PairedEstimates;

/* Resamples whole groups of methods that share a source name, from a fixed seed. Methods that
 * failed on either side are left out. */
PairedEstimates bootstrap_compare(const PairedScores *scores);

/* The same without the intervals. */
PairedEstimates bootstrap_values(const PairedScores *scores);
#endif
