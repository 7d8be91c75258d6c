#include "tune/judge/trial.h"

#include "base/memory.h"

static void add_share(double *mean, const double *scores, size_t count, size_t bout_count)
{
    for (size_t i = 0; i < count; i++)
        mean[i] += scores[i] / (double)bout_count;
}

static Bout mean_of(Arena *arena, const Trial *trial)
{
    size_t count = trial->sample.count;
    double *baseline = ARENA_NEW(arena, double, count);
    double *incumbent = ARENA_NEW(arena, double, count);
    double *challenger = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < trial->bouts.count; i++) {
        const Bout *bout = &trial->bouts.items[i];
        add_share(baseline, bout->baseline, count, trial->bouts.count);
        add_share(incumbent, bout->incumbent, count, trial->bouts.count);
        add_share(challenger, bout->challenger, count, trial->bouts.count);
    }
    return (Bout){baseline, incumbent, challenger};
}

bool trial_hold(Arena *arena, const Challenge *challenge, Sample sample, Trial *trial, Diag *diag)
{
    Workload *workload = challenge->workload;
    const Config *config = workload->config;
    Candidate contenders[] = {config_baseline(config), config->incumbent, challenge->challenger};
    size_t bout_count = workload->is_noisy ? 2 * config->fitness.repeats : 1;

    *trial = (Trial){.sample = sample};
    for (size_t i = 0; i < bout_count; i++) {
        Measurement measurement = {contenders, COUNT_OF(contenders), &sample, .check = true,
                                   .repeat = challenge->first_repeat + i};
        const Evaluation *results = workload_measure(workload, &measurement, arena, diag);
        if (results == NULL)
            return false;
        ARRAY_PUSH(arena, &trial->bouts,
                   (Bout){results[0].scores, results[1].scores, results[2].scores});
        if (trial->failure == NULL)
            trial->failure = results[2].failure;
        if (trial->baseline_failure == NULL)
            trial->baseline_failure = results[0].failure;
    }
    trial->mean = mean_of(arena, trial);
    return true;
}
