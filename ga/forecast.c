#include "ga/forecast.h"

#include <math.h>

#include "ga/operators.h"

enum {
    LATEST_POINTS = 64,
    MAX_POINTS = LATEST_POINTS + 32, /* the rest are the best of the population */
    MAX_FEATURES = ORDERING_MAX_LENGTH * (ORDERING_MAX_LENGTH - 1) / 2 + TOGGLE_BITS,
    FEATURE_BLOCKS = (MAX_FEATURES + 63) / 64,
};

/* Of likeness, in differing features over letters squared. */
static const double length_scale = 0.1;
static const double noise = 0.02;
static const double exploration = 2; /* standard deviations of doubt that count as promise */

/* A bit for each pair of letters, and for each option. */
typedef struct {
    uint64_t blocks[FEATURE_BLOCKS];
} Features;

struct Forecast {
    double likeness[MAX_FEATURES + 1]; /* by the number of features that differ */
    size_t count;
    Features points[MAX_POINTS];
    double factor[MAX_POINTS][MAX_POINTS]; /* Cholesky's, of the points' covariance */
    double residuals[MAX_POINTS];          /* the targets, divided by the factor */
};

Forecast *forecast_new(Arena *arena, size_t letter_count)
{
    Forecast *forecast = ARENA_NEW(arena, Forecast, 1);
    double decay = 1 - 1 / (1 + length_scale * (double)(letter_count * letter_count));
    forecast->likeness[0] = 1;
    for (size_t i = 1; i <= MAX_FEATURES; i++)
        forecast->likeness[i] = forecast->likeness[i - 1] * decay;
    return forecast;
}

static Features features_of(const Candidate *candidate)
{
    Features features = {{candidate->toggles}};
    const uint8_t *step = candidate->ordering.step;
    for (size_t later = 1; later < candidate->ordering.length; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            size_t bit = TOGGLE_BITS + step[earlier] * (step[earlier] - 1U) / 2 + step[later];
            if (step[earlier] > step[later])
                features.blocks[bit / 64] |= (uint64_t)1 << bit % 64;
        }
    }
    return features;
}

static double likeness(const Forecast *forecast, const Features *left, const Features *right)
{
    size_t differences = 0;
    for (size_t i = 0; i < FEATURE_BLOCKS; i++)
        differences += (size_t)__builtin_popcountll(left->blocks[i] ^ right->blocks[i]);
    return forecast->likeness[differences];
}

/* Four sums at once, since each addition would otherwise wait for the last. */
static double dot(const double *left, const double *right, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += left[i + lane] * right[i + lane];
    }
    for (; i < count; i++)
        sums[0] += left[i] * right[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* The row that the factor would gain from this point, but for its last entry. */
static void factor_row(const Forecast *forecast, const Features *point, double *row)
{
    for (size_t i = 0; i < forecast->count; i++) {
        double covariance = likeness(forecast, point, &forecast->points[i]);
        row[i] = (covariance - dot(row, forecast->factor[i], i)) / forecast->factor[i][i];
    }
}

static void add_point(Forecast *forecast, const Candidate *candidate, double target)
{
    size_t last = forecast->count;
    double *row = forecast->factor[last];
    forecast->points[last] = features_of(candidate);
    factor_row(forecast, &forecast->points[last], row);
    row[last] = sqrt(1 + noise - dot(row, row, last));
    forecast->residuals[last] = (target - dot(row, forecast->residuals, last)) / row[last];
    forecast->count++;
}

/* From -1 for the worst to 1 for the best. Raw fitness would let one dreadful ordering swamp the
 * small differences among good ones. */
static double standing(const Trial *trial, const Trial *const *others, size_t count)
{
    double lead = 0;
    for (size_t i = 0; i < count; i++)
        lead += (trial->fitness < others[i]->fitness) - (trial->fitness > others[i]->fitness);
    return lead / (double)count;
}

void forecast_fit(Forecast *forecast, const Ledger *ledger, const Population *population)
{
    const Trial *chosen[MAX_POINTS];
    size_t count = 0;
    size_t first = ledger->told > LATEST_POINTS ? ledger->told - LATEST_POINTS : 0;
    for (size_t i = first; i < ledger->told; i++)
        chosen[count++] = &ledger->trials.items[i];
    for (size_t i = 0; i < population->count && count < MAX_POINTS; i++) {
        if (population->items[i].trial < first)
            chosen[count++] = &ledger->trials.items[population->items[i].trial];
    }
    forecast->count = 0;
    for (size_t i = 0; i < count; i++)
        add_point(forecast, &chosen[i]->asked, standing(chosen[i], chosen, count));
}

double forecast_promise(const Forecast *forecast, const Candidate *candidate)
{
    Features point = features_of(candidate);
    double row[MAX_POINTS];
    factor_row(forecast, &point, row);
    double variance = fmax(1 - dot(row, row, forecast->count), 0);
    return dot(row, forecast->residuals, forecast->count) + exploration * sqrt(variance);
}
