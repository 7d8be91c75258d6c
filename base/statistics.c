#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>

MeanEstimate estimate_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    double size = (double)count;
    double mean = sum / size;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return (MeanEstimate){mean, sqrt(squares / (size - 1) / size)};
}

double student_t_975(double degrees_of_freedom)
{
    /* The Cornish-Fisher expansion about the normal quantile, in powers of 1 / degrees. */
    static const double terms[] = {1.959964, 2.372272, 2.822499, 2.555850, 1.589534};
    double quantile = 0;
    for (int power = 0; power < 5; power++)
        quantile += terms[power] / pow(degrees_of_freedom, power);
    return quantile;
}

double normal_below(double value)
{
    return erfc(-value / sqrt(2)) / 2;
}

double normal_quantile(double chance)
{
    double low = -40;
    double high = 40;
    for (int halving = 0; halving < 60; halving++) {
        double middle = (low + high) / 2;
        if (normal_below(middle) < chance)
            low = middle;
        else
            high = middle;
    }
    return low;
}

int decimals_to_show(double value)
{
    double size = fabs(value);
    return size > 0 && size < 0.01 ? 1 - (int)floor(log10(size)) : 2;
}

/* How many values are below the one at `index`, less how many are above: its rank, centred. */
static double centred_rank(const double *values, size_t count, size_t index)
{
    double rank = 0;
    for (size_t i = 0; i < count; i++)
        rank += (values[i] < values[index]) - (values[i] > values[index]);
    return rank;
}

double rank_correlation(const double *first, const double *second, size_t count)
{
    double products = 0;
    double first_squares = 0;
    double second_squares = 0;
    for (size_t i = 0; i < count; i++) {
        double first_rank = centred_rank(first, count, i);
        double second_rank = centred_rank(second, count, i);
        products += first_rank * second_rank;
        first_squares += first_rank * first_rank;
        second_squares += second_rank * second_rank;
    }
    return products / sqrt(first_squares * second_squares);
}

static int compare_numbers(const void *left, const void *right)
{
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

void sort_ascending(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
}
