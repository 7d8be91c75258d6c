#include "tune/run/race.h"

#include <math.h>

#include "base/statistics.h"

enum {
    HEAT_STRIDE = 4,
};

/* How many standard errors behind a candidate must be. One that truly equals the leader is lost one
 * time in six, which costs a genetic search little. */
static const double losing_margin = 1;

static Sample heat_of(Arena *arena, const Sample *train)
{
    Sample heat = {.methods = ARENA_NEW(arena, uint32_t, train->count)};
    for (size_t i = 0; i < train->count; i += HEAT_STRIDE)
        heat.methods[heat.count++] = train->methods[i];
    return heat;
}

/* The geometric mean of the ratios to the leader if the candidate clearly loses, and otherwise 1.
 */
static double lag_of(Arena *arena, const double *scores, const double *leader, size_t count)
{
    double *log_ratios = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        log_ratios[i] = isnan(leader[i]) ? 0 : log(score_ratio(scores[i], leader[i]));
    MeanEstimate lag = estimate_mean(log_ratios, count);
    return lag.mean > losing_margin * lag.error ? exp(lag.mean) : 1;
}

static bool race(Scorer *scorer, Arena *arena, const EvaluationRow *leader,
                 const Candidate *candidates, size_t count, EvaluationRow *rows, Diag *diag)
{
    Candidate *field = ARENA_NEW(arena, Candidate, count + 1);
    for (size_t i = 0; i < count; i++)
        field[i] = candidates[i];
    field[count] = leader->candidate;
    Sample heat = heat_of(arena, &scorer->train.sample);
    Measurement measurement = {.candidates = field, .count = count + 1, .sample = &heat};
    const Evaluation *results = workload_measure(scorer->workload, &measurement, arena, diag);
    if (results == NULL)
        return false;

    Candidates survivors = {0};
    for (size_t i = 0; i < count; i++) {
        double lag = lag_of(arena, results[i].scores, results[count].scores, heat.count);
        rows[i] = (EvaluationRow){.candidate = candidates[i],
                                  .fitness = leader->fitness * lag,
                                  .train = leader->train * lag,
                                  .is_estimate = lag > 1};
        if (!rows[i].is_estimate)
            ARRAY_PUSH(arena, &survivors, candidates[i]);
    }

    EvaluationRow *finals = ARENA_NEW(arena, EvaluationRow, survivors.count);
    if (!scorer_score(scorer, survivors.items, survivors.count, true, finals, diag))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!rows[i].is_estimate)
            rows[i] = *finals++;
    }
    return true;
}

bool race_score(Scorer *scorer, const Candidate *leader, const Candidate *candidates, size_t count,
                EvaluationRow *rows, Diag *diag)
{
    Arena arena = {0};
    EvaluationRow leading;
    bool raced = scorer_score(scorer, leader, 1, false, &leading, diag) &&
                 race(scorer, &arena, &leading, candidates, count, rows, diag);
    arena_free(&arena);
    return raced;
}
