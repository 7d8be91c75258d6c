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

/* How many standard errors a two-sided 95% interval reaches when the error is known. */
#define NORMAL_975 1.959964

/* The chance that a standard normal variable is below a value, and the reverse. */
double normal_below(double value);
double normal_quantile(double chance);

/* Spearman's, with ties given their mean rank. NAN if either side is constant. */
double rank_correlation(const double *first, const double *second, size_t count);

/* Two, or as many as show two digits of a value that would round to zero. */
int decimals_to_show(double value);

void sort_ascending(double *values, size_t count);
#endif
