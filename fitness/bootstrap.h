/* bootstrap.h: how two rows of scores compare, and how far chance could have moved that. */
#ifndef FITNESS_BOOTSTRAP_H
#define FITNESS_BOOTSTRAP_H
#include "fitness/summary.h"

enum {
    FEWEST_GROUPS = 5, /* that give an interval */
};

/* A ratio and its 95% interval. The ends are NAN if there are too few groups to tell. */
typedef struct {
    double value;
    double low;
    double high;
} Estimate;

typedef struct {
    size_t groups;
    size_t changed_groups;
    Estimate geomean;
    Estimate total; /* the weighted sum after, over the weighted sum before */
} Intervals;

/* Of a row over the incumbent's. Resamples whole groups of methods that share a source name, from
 * a fixed seed. Methods that failed on either side are left out. The mean's high end holds
 * both with and without the gains of repeated bodies. */
Intervals bootstrap_compare(const Scores *scores, size_t row, size_t corpus);

/* Whether two noisy tables of the same rows differ, in some row's ratio to the default, by more
 * than the spread of their repeats explains. */
bool repeats_disagree(const Scores *earlier, const Scores *later, size_t corpus);
#endif
