#include "tune/measure/bootstrap.h"

#include <math.h>

#include "base/key_table.h"
#include "base/statistics.h"
#include "fitness/aggregate.h"

enum {
    RESAMPLES = 4000,
    FEWEST_GROUPS = 5,
};

typedef struct {
    double count;
    double log_ratio;
    double before;
    double after;
} Sums;

typedef ARRAY(Sums) Groups;

static void add(Sums *sums, const Sums *more)
{
    sums->count += more->count;
    sums->log_ratio += more->log_ratio;
    sums->before += more->before;
    sums->after += more->after;
}

static double geomean_of(const Sums *sums)
{
    return sums->count > 0 ? exp(sums->log_ratio / sums->count) : (double)NAN;
}

static double total_of(const Sums *sums)
{
    return sums->count > 0 ? score_ratio(sums->after, sums->before) : (double)NAN;
}

/* A power of two, so exact, that keeps the sums of huge scores finite. */
static double scale_for(const PairedScores *scores)
{
    double largest = 1;
    for (size_t i = 0; i < scores->count; i++)
        largest = fmax(largest, fmax(scores->before[i], scores->after[i]));
    return largest > 0x1p600 ? 0x1p-400 : 1;
}

static Groups gather(Arena *arena, const PairedScores *scores)
{
    KeyTable names = {.arena = arena};
    Groups groups = {0};
    double scale = scale_for(scores);
    for (size_t i = 0; i < scores->count; i++) {
        double before = scores->before[i];
        double after = scores->after[i];
        if (isnan(before) || isnan(after))
            continue;
        const ScoredMethod *method = &scores->methods[scores->indices[i]];
        size_t number = key_table_add_string(&names, method->source_name);
        if (number >= groups.count)
            ARRAY_PUSH(arena, &groups, (Sums){0});
        double weight = method->weight * scale;
        add(&groups.items[number],
            &(Sums){1, log(score_ratio(after, before)), weight * before, weight * after});
    }
    return groups;
}

/* Plain percentiles are too narrow for few groups. These are Hesterberg's expanded ones, which
 * widen them as Student's t widens the normal interval. */
static void set_interval(Estimate *estimate, double *resampled, size_t groups)
{
    double reach = student_t_975((double)groups - 1) * sqrt((double)groups / (double)(groups - 1));
    double tail = erfc(reach / sqrt(2)) / 2;
    size_t skipped = (size_t)(tail * (double)RESAMPLES);
    sort_ascending(resampled, RESAMPLES);
    estimate->low = resampled[skipped];
    estimate->high = resampled[RESAMPLES - 1 - skipped];
}

static void resample(Arena *arena, const Groups *groups, PairedEstimates *estimates)
{
    double *geomeans = ARENA_NEW(arena, double, RESAMPLES);
    double *totals = ARENA_NEW(arena, double, RESAMPLES);
    Random random = {1};
    for (size_t i = 0; i < RESAMPLES; i++) {
        Sums sums = {0};
        for (size_t j = 0; j < groups->count; j++)
            add(&sums, &groups->items[random_below(&random, groups->count)]);
        geomeans[i] = geomean_of(&sums);
        totals[i] = total_of(&sums);
    }
    set_interval(&estimates->geomean, geomeans, groups->count);
    set_interval(&estimates->total, totals, groups->count);
}

static PairedEstimates compare(const PairedScores *scores, bool with_intervals)
{
    Arena arena = {0};
    Groups groups = gather(&arena, scores);
    Sums all = {0};
    PairedEstimates estimates = {.groups = groups.count};
    for (size_t i = 0; i < groups.count; i++) {
        add(&all, &groups.items[i]);
        estimates.changed_groups += groups.items[i].log_ratio != 0;
    }
    estimates.geomean = (Estimate){geomean_of(&all), (double)NAN, (double)NAN};
    estimates.total = (Estimate){total_of(&all), (double)NAN, (double)NAN};
    if (with_intervals && groups.count >= FEWEST_GROUPS)
        resample(&arena, &groups, &estimates);
    arena_free(&arena);
    return estimates;
}

PairedEstimates bootstrap_compare(const PairedScores *scores)
{
    return compare(scores, true);
}

PairedEstimates bootstrap_values(const PairedScores *scores)
{
    return compare(scores, false);
}
