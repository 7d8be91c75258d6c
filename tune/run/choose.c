#include "tune/run/choose.h"

#include <math.h>

#include "base/statistics.h"
#include "lsra/candidate_text.h"
#include "tune/run/run.h"

enum {
    FINALISTS = 5,
    ROWS_FOR_AN_ELITE = 2000,
    SIMPLIFYING_LIMIT = 400,
};

bool choose_allows(const Config *config, const Candidate *candidate)
{
    Diag ignored; /* the pattern compiled when the config was read */
    ConstraintFilter *filter = constraint_filter_new(&config->search.constraints, &ignored);
    if (filter == NULL)
        return false;
    bool allowed = constraint_filter_allows(filter, &candidate->ordering);
    constraint_filter_free(filter);
    return allowed && config_conform(config, *candidate).toggles == candidate->toggles;
}

void choose_report_rejection(Tuner *tuner, const EvaluationRow *row)
{
    tuner->run.check_failures++;
    progress_note(tuner->progress, "warning: the checker rejects %s, which is ruled out: %s",
                  candidate_text(&row->candidate).text, row->failure != NULL ? row->failure : "");
}

static bool is_sound(const EvaluationRow *row)
{
    return !row->is_estimate && isfinite(row->fitness);
}

bool choose_ranked(Tuner *tuner, Arena *arena, Candidates *ranked, Diag *diag)
{
    EvaluationRows rows;
    if (!db_read_evaluations(tuner->db, arena, tuner->run.id, 0, &rows, diag))
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        if (is_sound(&rows.items[i]))
            ARRAY_PUSH(arena, ranked, rows.items[i].candidate);
    }
    return true;
}

bool choose_elite(Tuner *tuner, Arena *arena, size_t limit, Candidates *elite, Diag *diag)
{
    EvaluationRows rows;
    if (!db_read_evaluations(tuner->db, arena, tuner->run.id, ROWS_FOR_AN_ELITE, &rows, diag))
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
static bool measure_again(const Tuner *tuner, Scorer *scorer, Arena *arena,
                          const Candidates *finalists, EvaluationRow *rows, Diag *diag)
{
    size_t repeats = tuner->config->fitness.repeats;
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        Measurement measurement = {finalists->items, finalists->count, &scorer->train.sample,
                                   .repeat = run_first_repeat(&tuner->run) + repeat};
        const Evaluation *results = workload_measure(scorer->workload, &measurement, arena, diag);
        if (results == NULL)
            return false;
        for (size_t i = 0; i < finalists->count; i++) {
            EvaluationRow row = yardstick_rate(&scorer->train, results[i].scores);
            rows[i].candidate = finalists->items[i];
            rows[i].fitness += row.fitness / (double)repeats;
            rows[i].train += row.train / (double)repeats;
        }
    }
    return true;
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
static bool hold_final(Tuner *tuner, Scorer *scorer, Arena *arena, const Candidates *finalists,
                       Candidate *winner, Diag *diag)
{
    EvaluationRow *rows = ARENA_NEW(arena, EvaluationRow, finalists->count);
    bool scored = scorer->workload->is_noisy
                      ? measure_again(tuner, scorer, arena, finalists, rows, diag)
                      : scorer_score(scorer, finalists->items, finalists->count, false, rows, diag);
    while (scored) {
        EvaluationRow *best = fittest(rows, finalists->count);
        if (finalists->count == 0 || !isfinite(best->fitness))
            return fail_without_winner(diag);
        *winner = best->candidate;
        if (scorer->workload->builtin == NULL)
            return true;
        scored = scorer_verify(scorer, winner, best, diag);
        if (scored && best->failed == 0)
            return true;
        if (scored)
            choose_report_rejection(tuner, best);
    }
    return false;
}

/* To win, an ordering must beat both of these outright. */
static Candidates standing_candidates(const Config *config, Arena *arena)
{
    Candidate standing[] = {config->incumbent, config_conform(config, config_baseline(config))};
    Candidates candidates = {0};
    for (size_t i = 0; i < 2; i++) {
        if (choose_allows(config, &standing[i]))
            ARRAY_PUSH(arena, &candidates, standing[i]);
    }
    return candidates;
}

static bool simplify(Tuner *tuner, Candidate *candidate, Diag *diag)
{
    const Config *config = tuner->config;
    if (!config->analysis.ablation || tuner->first->is_noisy)
        return true;
    FitnessOracle oracle = scorer_oracle(tuner->scorer);
    Candidate origin = config_conform(config, config_baseline(config));
    return ablation_simplify(&oracle, &config->search.constraints, &origin, SIMPLIFYING_LIMIT,
                             candidate, diag);
}

/* Adds orderings from evenly spaced ranks of the search, so of varied quality. */
static bool add_probes(Tuner *tuner, Arena *arena, Candidates *candidates, Diag *diag)
{
    Candidates sound = {0};
    if (!choose_ranked(tuner, arena, &sound, diag))
        return false;
    size_t count = tuner->config->probes < sound.count ? tuner->config->probes : sound.count;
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

static bool compare_stages(Tuner *tuner, Arena *arena, const Candidates *finalists,
                           StageScoreRows *scores, Diag *diag)
{
    Candidates all = {0};
    for (size_t i = 0; i < finalists->count; i++)
        ARRAY_PUSH(arena, &all, finalists->items[i]);
    if (!add_probes(tuner, arena, &all, diag))
        return false;
    EvaluationRow *first = ARENA_NEW(arena, EvaluationRow, all.count);
    EvaluationRow *second = ARENA_NEW(arena, EvaluationRow, all.count);
    if (!scorer_score(tuner->scorer, all.items, all.count, false, first, diag) ||
        !scorer_score(tuner->second_scorer, all.items, all.count, false, second, diag))
        return false;

    KeyTable seen = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        Candidate key = workload_canonical(tuner->first, &all.items[i]);
        if (key_table_add(&seen, &key, sizeof key) < scores->count)
            continue;
        ARRAY_PUSH(arena, scores,
                   (StageScoreRow){tuner->run.id, scores->count, all.items[i], i < finalists->count,
                                   first[i].train, second[i].train});
    }
    tuner->run.second_evaluator = evaluator_names[tuner->config->second.evaluator];
    tuner->run.agreement = agreement_of(arena, scores);
    return true;
}

bool choose_winner(Tuner *tuner, Arena *arena, Candidate best, RunResults *results, Diag *diag)
{
    const Config *config = tuner->config;
    bool has_second = tuner->second != NULL;
    Candidates elite;
    if (!choose_elite(tuner, arena, has_second ? config->finalists : FINALISTS, &elite, diag))
        return false;
    if (elite.count > 0) {
        elite.items[0] = best;
        if (!simplify(tuner, &elite.items[0], diag))
            return false;
    }
    Candidates finalists = standing_candidates(config, arena);
    for (size_t i = 0; i < elite.count; i++)
        ARRAY_PUSH(arena, &finalists, elite.items[i]);

    Candidate winner;
    EvaluationRow row;
    Scorer *judge = has_second ? tuner->second_scorer : tuner->scorer;
    if ((has_second && !compare_stages(tuner, arena, &finalists, &results->stage_scores, diag)) ||
        !hold_final(tuner, judge, arena, &finalists, &winner, diag) ||
        !scorer_score(tuner->scorer, &winner, 1, false, &row, diag))
        return false;
    ARRAY_PUSH(arena, &results->picks,
               (PickRow){tuner->run.id, ROLE_FOUND, winner, row.fitness, row.train, (double)NAN,
                         has_second ? "second stage" : "search"});
    return true;
}
