/* choose.c: from all that a search evaluated, to the one candidate that it reports. */
#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "tune/passes.h"

enum {
    FINALISTS = 5,
    ROWS_FOR_AN_ELITE = 2000,
    SIMPLIFYING_LIMIT = 400,
};

static bool is_sound(const EvaluationRow *row)
{
    return !row->is_estimate && isfinite(row->fitness);
}

bool choose_ranked(Arena *arena, Run *run, Candidates *ranked, Diag *diag)
{
    EvaluationRows rows;
    if (!db_read_evaluations(run->db, arena, run->row.id, 0, &rows, diag))
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        if (is_sound(&rows.items[i]))
            ARRAY_PUSH(arena, ranked, rows.items[i].candidate);
    }
    return true;
}

bool choose_elite(Arena *arena, Run *run, size_t limit, Candidates *elite, Diag *diag)
{
    EvaluationRows rows;
    if (!db_read_evaluations(run->db, arena, run->row.id, ROWS_FOR_AN_ELITE, &rows, diag))
        return false;
    *elite = (Candidates){0};
    double last = (double)NAN;
    for (size_t i = 0; i < rows.count && elite->count < limit; i++) {
        const EvaluationRow *row = &rows.items[i];
        if (is_sound(row) && row->fitness != last) {
            ARRAY_PUSH(arena, elite, row->candidate);
            last = row->fitness;
        }
    }
    return true;
}

/* A noisy search's best owe their rank partly to luck, which new measurements do not share. */
static bool measure_again(Arena *arena, FitnessCache *cache, const Candidates *finalists,
                          EvaluationRow *rows, Diag *diag)
{
    StageRequest request = {finalists->items, finalists->count, METHODS_TRAINING,
                            .fresh_runs = cache->stage->repeats};
    const Scores *scores = stage_score(arena, cache->stage, &request, diag);
    if (scores == NULL)
        return false;
    const EvaluationRow *ratings = cache_ratings_of(arena, cache, scores);
    for (size_t i = 0; i < finalists->count; i++)
        rows[i] = ratings[ROW_FIRST + i];
    return stage_test_old_scores(arena, cache->stage, request, scores, diag);
}

static EvaluationRow *fittest(EvaluationRow *rows, size_t count)
{
    EvaluationRow *best = &rows[0];
    for (size_t i = 1; i < count; i++) {
        if (rows[i].fitness < best->fitness)
            best = &rows[i];
    }
    return best;
}

static bool fail_without_winner(Diag *diag)
{
    diag_failure(diag, "every ordering that the config allows has failed");
    diag_help(diag, "the 'failure' column of the database's evaluations table says why");
    return false;
}

/* The fittest that the checker passes, and the first among equals. */
static bool hold_final(Arena *arena, Run *run, FitnessCache *cache, const Candidates *finalists,
                       Candidate *winner, Diag *diag)
{
    EvaluationRow *rows = ARENA_NEW(arena, EvaluationRow, finalists->count);
    bool scored = cache->stage->is_noisy
                      ? measure_again(arena, cache, finalists, rows, diag)
                      : cache_rate(cache, finalists->items, finalists->count, false, rows, diag);
    while (scored) {
        EvaluationRow *best = fittest(rows, finalists->count);
        if (finalists->count == 0 || !isfinite(best->fitness))
            return fail_without_winner(diag);
        *winner = best->candidate;
        if (!cache->stage->can_check)
            return true;
        scored = cache_verify(cache, winner, best, diag);
        if (scored && best->failed == 0)
            return true;
        if (scored)
            run_report_rejection(run, winner, best->failure);
    }
    return false;
}

/* To win, a candidate must beat these outright: the incumbent, and then the default, or for a
 * policy the best ordering. */
static bool add_standing(Arena *arena, const Run *run, Candidates *finalists, Diag *diag)
{
    const Config *config = run->config;
    if (config->is_extended || config_allows(config, &config->incumbent))
        ARRAY_PUSH(arena, finalists, config->incumbent);
    PickRow rival = {.candidate = config_conform(config, config_baseline(config))};
    if (run->parent != NULL &&
        !db_read_pick(run->db, arena, run->parent->row.id, ROLE_FOUND, &rival, diag))
        return false;
    if (run->parent != NULL || config_allows(config, &rival.candidate))
        ARRAY_PUSH(arena, finalists, rival.candidate);
    return true;
}

static bool simplify(Run *run, Candidate *candidate, Diag *diag)
{
    const Config *config = run->config;
    if (!config->analysis.ablation || run->first->is_noisy)
        return true;
    if (config->is_extended)
        return traits_prune(run, candidate, diag);
    FitnessOracle oracle = cache_fitness_oracle(run->cache);
    Candidate origin = config_conform(config, config_baseline(config));
    memcpy(origin.numbers, candidate->numbers, sizeof origin.numbers);
    return ablation_simplify(&oracle, &config->search.constraints, &origin, SIMPLIFYING_LIMIT,
                             candidate, diag);
}

/* Adds orderings from evenly spaced ranks of the search, so of varied quality. */
static bool add_probes(Arena *arena, Run *run, Candidates *candidates, Diag *diag)
{
    Candidates sound = {0};
    if (!choose_ranked(arena, run, &sound, diag))
        return false;
    size_t count = run->config->probes < sound.count ? run->config->probes : sound.count;
    for (size_t i = 1; i <= count; i++)
        ARRAY_PUSH(arena, candidates, sound.items[i * sound.count / count - 1]);
    return true;
}

static double agreement_of(Arena *arena, const StageScoreRows *scores)
{
    double *first = ARENA_NEW(arena, double, scores->count);
    double *second = ARENA_NEW(arena, double, scores->count);
    size_t count = 0;
    for (size_t i = 0; i < scores->count; i++) {
        first[count] = scores->items[i].first;
        second[count] = scores->items[i].second;
        count += !isnan(first[count]) && !isnan(second[count]);
    }
    return rank_correlation(first, second, count);
}

static bool compare_stages(Arena *arena, Run *run, const Candidates *finalists,
                           StageScoreRows *scores, Diag *diag)
{
    Candidates all = {0};
    for (size_t i = 0; i < finalists->count; i++)
        ARRAY_PUSH(arena, &all, finalists->items[i]);
    if (!add_probes(arena, run, &all, diag))
        return false;
    EvaluationRow *first = ARENA_NEW(arena, EvaluationRow, all.count);
    EvaluationRow *second = ARENA_NEW(arena, EvaluationRow, all.count);
    if (!cache_rate(run->cache, all.items, all.count, false, first, diag) ||
        !cache_rate(run->second_cache, all.items, all.count, false, second, diag))
        return false;

    KeyTable seen = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        Candidate key = stage_canonical(run->first, &all.items[i]);
        if (key_table_add(&seen, &key, sizeof key) < scores->count)
            continue;
        ARRAY_PUSH(arena, scores,
                   (StageScoreRow){run->row.id, scores->count, all.items[i], i < finalists->count,
                                   first[i].train, second[i].train});
    }
    run->row.second_evaluator = evaluator_names[run->config->second.evaluator];
    run->row.agreement = agreement_of(arena, scores);
    return true;
}

bool choose_winner(Arena *arena, Run *run, Candidate best, RunResults *results, Diag *diag)
{
    const Config *config = run->config;
    bool has_second = run->second != NULL;
    Candidates elite;
    if (!choose_elite(arena, run, has_second ? config->finalists : FINALISTS, &elite, diag))
        return false;
    if (elite.count > 0) {
        elite.items[0] = best;
        if (!simplify(run, &elite.items[0], diag))
            return false;
    }
    Candidates finalists = {0};
    if (!add_standing(arena, run, &finalists, diag))
        return false;
    for (size_t i = 0; i < elite.count; i++)
        ARRAY_PUSH(arena, &finalists, alphabet_finish(&config->alphabet, &elite.items[i]));

    Candidate winner;
    EvaluationRow row;
    FitnessCache *judge = has_second ? run->second_cache : run->cache;
    if ((has_second && !compare_stages(arena, run, &finalists, &results->stage_scores, diag)) ||
        !hold_final(arena, run, judge, &finalists, &winner, diag) ||
        !cache_rate(run->cache, &winner, 1, false, &row, diag))
        return false;
    ARRAY_PUSH(arena, &results->picks,
               (PickRow){run->row.id, ROLE_FOUND, winner, row.fitness, row.train, (double)NAN,
                         .origin = has_second ? "second stage" : "search"});
    return true;
}

bool choose_verify(Arena *arena, Run *run, const Candidate *winner, Diag *diag)
{
    Candidates elite;
    if (!choose_elite(arena, run, 2, &elite, diag))
        return false;
    ARRAY_PUSH(arena, &elite, *winner);
    Stage *stages[] = {run->first, run->second};
    for (size_t i = 0; i < 2 && stages[i] != NULL; i++) {
        if (!stages[i]->is_dear || stages[i]->is_noisy)
            continue;
        StageRequest request = {elite.items, elite.count, METHODS_TRAINING, .fresh_runs = 1};
        if (stage_score(arena, stages[i], &request, diag) == NULL)
            return false;
    }
    return true;
}
