#include "tune/measure/scorer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "lsra/candidate_text.h"

enum {
    /* Raise it with any change to how scores become a fitness, so that old ones are not reused. */
    FITNESS_VERSION = 1,
    SCORES_AT_ONCE = 4 << 20,
};

/* The default's scores are part of it, which shows up most changes to the allocator even if its
 * version stays the same. */
static const char *hash_of_fitness(Arena *arena, const Yardstick *train)
{
    const Workload *workload = train->workload;
    const Config *config = workload->config;
    const FitnessConfig *fitness = &config->fitness;
    bool uses_incumbent = fitness->regression_penalty > 0 || !isnan(fitness->regression_cap);
    const char *text = arena_format(arena, "%d %" PRIx64 " %s %a %a %s %" PRIu64, FITNESS_VERSION,
                                    workload->identity, aggregation_names[fitness->objective],
                                    fitness->regression_penalty, fitness->regression_cap,
                                    uses_incumbent ? candidate_text(&config->incumbent).text : "",
                                    workload->is_noisy ? fitness->repeats : 1);
    uint64_t hash = XXH3_64bits(text, strlen(text));
    if (!workload->is_noisy)
        hash = XXH3_64bits_withSeed(train->baseline, train->sample.count * sizeof(double), hash);
    return db_hash_text(arena, hash);
}

Scorer *scorer_new(Workload *workload, Diag *diag)
{
    Scorer *scorer = MEMORY_NEW(Scorer, 1);
    scorer->workload = workload;
    scorer->known.arena = &scorer->arena;
    if (!yardstick_measure(&scorer->arena, workload, workload->train, &scorer->train, diag)) {
        scorer_free(scorer);
        return NULL;
    }
    scorer->score_hash = hash_of_fitness(&scorer->arena, &scorer->train);
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    if (scorer != NULL)
        arena_free(&scorer->arena);
    free(scorer);
}

static size_t find(const Scorer *scorer, const Candidate *candidate)
{
    Candidate key = workload_canonical(scorer->workload, candidate);
    return key_table_find(&scorer->known, &key, sizeof key);
}

void scorer_remember(Scorer *scorer, const EvaluationRow *row)
{
    EvaluationRow kept = *row;
    if (row->failure != NULL)
        kept.failure = arena_string(&scorer->arena, row->failure);
    Candidate key = workload_canonical(scorer->workload, &row->candidate);
    size_t number = key_table_add(&scorer->known, &key, sizeof key);
    if (number < scorer->rows.count)
        scorer->rows.items[number] = kept;
    else
        ARRAY_PUSH(&scorer->arena, &scorer->rows, kept);
}

/* Remembers the candidate if some stored run has evaluated it. */
static bool recall(Scorer *scorer, Arena *arena, const Candidate *candidate, Diag *diag)
{
    Database *db = scorer->workload->db;
    EvaluationRows found = {0};
    if (db != NULL && !db_find_evaluation(db, arena, scorer->score_hash, *candidate, &found, diag))
        return false;
    if (found.count > 0)
        scorer_remember(scorer, &found.items[0]);
    return true;
}

static bool evaluate_batch(Scorer *scorer, const Measurement *measurement, Diag *diag)
{
    Arena arena = {0};
    const Evaluation *evaluations = workload_measure(scorer->workload, measurement, &arena, diag);
    for (size_t i = 0; evaluations != NULL && i < measurement->count; i++) {
        EvaluationRow row = yardstick_rate(&scorer->train, evaluations[i].scores);
        row.candidate = measurement->candidates[i];
        row.is_checked = measurement->check && scorer->workload->builtin != NULL;
        row.failure = row.failed > 0 ? evaluations[i].failure : NULL;
        scorer_remember(scorer, &row);
    }
    arena_free(&arena);
    return evaluations != NULL;
}

static bool evaluate(Scorer *scorer, const Candidate *candidates, size_t count, bool check,
                     Diag *diag)
{
    size_t most = SCORES_AT_ONCE / scorer->train.sample.count + 1;
    for (size_t done = 0; done < count; done += most) {
        size_t left = count - done;
        Measurement measurement = {candidates + done, left < most ? left : most,
                                   &scorer->train.sample, .check = check};
        if (!evaluate_batch(scorer, &measurement, diag))
            return false;
    }
    return true;
}

static bool is_spot_checked(const Scorer *scorer, const Candidate *candidate)
{
    uint64_t one_in = scorer->workload->config->fitness.check_one_in;
    return scorer->workload->builtin != NULL && one_in > 0 &&
           XXH3_64bits(candidate, sizeof *candidate) % one_in == 0;
}

static bool learn(Scorer *scorer, Arena *arena, const Candidate *candidates, size_t count,
                  bool spot_check, Diag *diag)
{
    Candidates plain = {0};
    Candidates checked = {0};
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &candidates[i];
        if (find(scorer, candidate) == KEY_ABSENT && !recall(scorer, arena, candidate, diag))
            return false;
        size_t number = find(scorer, candidate);
        if (spot_check && is_spot_checked(scorer, candidate)) {
            if (number == KEY_ABSENT || !scorer->rows.items[number].is_checked)
                ARRAY_PUSH(arena, &checked, *candidate);
        } else if (number == KEY_ABSENT) {
            ARRAY_PUSH(arena, &plain, *candidate);
        }
    }
    return evaluate(scorer, plain.items, plain.count, false, diag) &&
           evaluate(scorer, checked.items, checked.count, true, diag);
}

bool scorer_score(Scorer *scorer, const Candidate *candidates, size_t count, bool spot_check,
                  EvaluationRow *rows, Diag *diag)
{
    Arena arena = {0};
    bool learnt = learn(scorer, &arena, candidates, count, spot_check, diag);
    arena_free(&arena);
    for (size_t i = 0; learnt && i < count; i++) {
        rows[i] = scorer->rows.items[find(scorer, &candidates[i])];
        rows[i].candidate = candidates[i];
    }
    return learnt;
}

bool scorer_verify(Scorer *scorer, const Candidate *candidate, EvaluationRow *row, Diag *diag)
{
    if (!scorer_score(scorer, candidate, 1, false, row, diag))
        return false;
    if (row->is_checked || scorer->workload->builtin == NULL)
        return true;
    return evaluate(scorer, candidate, 1, true, diag) &&
           scorer_score(scorer, candidate, 1, false, row, diag);
}

static bool measure_fitness(void *context, const Candidate *candidates, size_t count,
                            double *fitness, Diag *diag)
{
    EvaluationRow *rows = MEMORY_NEW(EvaluationRow, count);
    bool scored = scorer_score(context, candidates, count, false, rows, diag);
    for (size_t i = 0; i < count; i++)
        fitness[i] = rows[i].fitness;
    free(rows);
    return scored;
}

FitnessOracle scorer_oracle(Scorer *scorer)
{
    return (FitnessOracle){measure_fitness, scorer};
}
