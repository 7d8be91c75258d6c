#include "fitness/bootstrap.h"

#include <math.h>

#include "base/key_table.h"
#include "base/statistics.h"

enum {
    RESAMPLES = 4000,
    /* The best of a noisy search are there partly by luck, which is worth about two of these. */
    ERRORS_TO_DISAGREE = 6,
};

typedef struct {
    double count;
    double log_ratio;
    double proven_log_ratio; /* in which repeated bodies count as unchanged */
    double before;
    double after;
} Sums;

typedef ARRAY(Sums) Groups;

static void add(Sums *sums, const Sums *more)
{
    sums->count += more->count;
    sums->log_ratio += more->log_ratio;
    sums->proven_log_ratio += more->proven_log_ratio;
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
static double scale_for(const Pairing *pairing)
{
    double largest = 1;
    for (size_t i = pairing->first; i < pairing->end; i++)
        largest = fmax(largest, fmax(pairing->before[i], pairing->after[i]));
    return largest > 0x1p600 ? 0x1p-400 : 1;
}

static Groups gather(Arena *arena, const Pairing *pairing)
{
    KeyTable names = {.arena = arena};
    Groups groups = {0};
    double scale = scale_for(pairing);
    for (size_t i = pairing->first; i < pairing->end; i++) {
        ScoredPair pair;
        if (!pairing_scored_at(pairing, i, &pair))
            continue;
        size_t number = key_table_add_string(&names, pair.method->about.source_name);
        if (number >= groups.count)
            ARRAY_PUSH(arena, &groups, (Sums){0});
        double weight = pair.method->about.weight * scale;
        double log_ratio = log(pair.ratio);
        add(&groups.items[number], &(Sums){1, log_ratio, pair.method->is_repeat ? 0 : log_ratio,
                                           weight * pair.before, weight * pair.after});
    }
    return groups;
}

/* Plain percentiles are too narrow for few groups. These are Hesterberg's expanded ones, which
 * widen them as Student's t widens the normal interval. */
static void set_interval(Estimate *estimate, double *resampled, size_t groups)
{
    double spread = student_t_975((double)groups - 1) * sqrt((double)groups / (double)(groups - 1));
    double tail = normal_below(-spread);
    size_t skipped = (size_t)(tail * (double)RESAMPLES);
    sort_ascending(resampled, RESAMPLES);
    estimate->low = resampled[skipped];
    estimate->high = resampled[RESAMPLES - 1 - skipped];
}

static void resample(Arena *arena, const Groups *groups, Intervals *intervals)
{
    double *geomeans = ARENA_NEW(arena, double, RESAMPLES);
    double *proven = ARENA_NEW(arena, double, RESAMPLES);
    double *totals = ARENA_NEW(arena, double, RESAMPLES);
    Random random = {1};
    for (size_t i = 0; i < RESAMPLES; i++) {
        Sums sums = {0};
        for (size_t j = 0; j < groups->count; j++)
            add(&sums, &groups->items[random_below(&random, groups->count)]);
        geomeans[i] = geomean_of(&sums);
        proven[i] = exp(sums.proven_log_ratio / sums.count);
        totals[i] = total_of(&sums);
    }
    set_interval(&intervals->geomean, geomeans, groups->count);
    set_interval(&intervals->total, totals, groups->count);
    Estimate without_repeats;
    set_interval(&without_repeats, proven, groups->count);
    intervals->geomean.high = fmax(intervals->geomean.high, without_repeats.high);
}

static Sums sum_of(const Groups *groups)
{
    Sums all = {0};
    for (size_t i = 0; i < groups->count; i++)
        add(&all, &groups->items[i]);
    return all;
}

/* Widens an interval to cover the spread of the same ratio from one repeat to the next. */
static void widen(Estimate *estimate, const double *log_ratios, size_t count)
{
    double spread = student_t_975((double)count - 1) * estimate_mean(log_ratios, count).error;
    estimate->low = fmin(estimate->low, estimate->value / exp(spread));
    estimate->high = fmax(estimate->high, estimate->value * exp(spread));
}

/* Resampling methods cannot see noise that moves all the methods of one run together, such as a
 * busy machine's. */
static void cover_repeats(Arena *arena, const Scores *scores, size_t row, Pairing pairing,
                          Intervals *intervals)
{
    double *geomeans = ARENA_NEW(arena, double, scores->repeat_count);
    double *totals = ARENA_NEW(arena, double, scores->repeat_count);
    for (size_t i = 0; i < scores->repeat_count; i++) {
        pairing.after = scores->rows[row].repeats[i];
        pairing.before = scores->rows[ROW_INCUMBENT].repeats[i];
        Groups groups = gather(arena, &pairing);
        Sums all = sum_of(&groups);
        geomeans[i] = log(geomean_of(&all));
        totals[i] = log(total_of(&all));
    }
    widen(&intervals->geomean, geomeans, scores->repeat_count);
    widen(&intervals->total, totals, scores->repeat_count);
}

/* Of a row's repeats, each as the log of its geometric mean over the `unit` scores. */
static MeanEstimate level_of(const Scores *scores, size_t row, size_t corpus, const double *unit)
{
    Arena arena = {0};
    double *levels = ARENA_NEW(&arena, double, scores->repeat_count);
    Pairing pairing = pairing_of(scores, row, ROW_DEFAULT, corpus);
    pairing.before = unit;
    for (size_t i = 0; i < scores->repeat_count; i++) {
        pairing.after = scores->rows[row].repeats[i];
        levels[i] = log(summarize(&pairing).ratios[AGGREGATION_GEOMEAN]);
    }
    MeanEstimate level = estimate_mean(levels, scores->repeat_count);
    arena_free(&arena);
    return level;
}

bool repeats_disagree(const Scores *earlier, const Scores *later, size_t corpus)
{
    const double *unit = earlier->rows[ROW_DEFAULT].raw;
    double default_shift = 0;
    double widest = 0;
    double variance = 0; /* of a row's shift, pooled */
    for (size_t row = 0; row < earlier->row_count; row++) {
        MeanEstimate before = level_of(earlier, row, corpus, unit);
        MeanEstimate after = level_of(later, row, corpus, unit);
        double shift = after.mean - before.mean;
        if (row == ROW_DEFAULT)
            default_shift = shift;
        widest = fmax(widest, fabs(shift - default_shift));
        variance +=
            (before.error * before.error + after.error * after.error) / (double)earlier->row_count;
    }
    return widest > ERRORS_TO_DISAGREE * sqrt(2 * variance);
}

Intervals bootstrap_compare(const Scores *scores, size_t row, size_t corpus)
{
    Arena arena = {0};
    Pairing pairing = pairing_of(scores, row, ROW_INCUMBENT, corpus);
    Groups groups = gather(&arena, &pairing);
    Sums all = sum_of(&groups);
    Intervals intervals = {
        .groups = groups.count,
        .geomean = {geomean_of(&all), (double)NAN, (double)NAN},
        .total = {total_of(&all), (double)NAN, (double)NAN},
    };
    for (size_t i = 0; i < groups.count; i++)
        intervals.changed_groups += groups.items[i].proven_log_ratio != 0;
    if (groups.count >= FEWEST_GROUPS) {
        resample(&arena, &groups, &intervals);
        if (scores->repeat_count > 1)
            cover_repeats(&arena, scores, row, pairing, &intervals);
    }
    arena_free(&arena);
    return intervals;
}
