/* statistics.h: a few textbook statistics of arrays that hold no NAN. */
#ifndef BASE_STATISTICS_H
#define BASE_STATISTICS_H
#include <stddef.h>

typedef struct {
    double mean;
    double error; /* the mean's standard error; NAN for fewer than two values */
} MeanEstimate;

MeanEstimate estimate_mean(const double *values, size_t count);

/* How many standard errors a two-sided 95% interval reaches. Within 1% from 3 degrees up. */
double student_t_975(double degrees_of_freedom);

/* Spearman's, with ties given their mean rank. NAN if either side is constant. */
double rank_correlation(const double *first, const double *second, size_t count);

void sort_ascending(double *values, size_t count);
#endif
