#include "tune/cache.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"

enum {
    /* Raise it with any change to how scores become a fitness, so that old ones are not reused. */
    FITNESS_VERSION = 2,
    MOST_RECALLED = 50000, /* evaluations of earlier runs, the newest first */
    SURVIVOR_DIVISOR = 10, /* one in this many goes on from a heat */
};

static size_t find(const FitnessCache *cache, const Candidate *candidate)
{
    Candidate key = stage_canonical(cache->stage, candidate);
    return key_table_find(&cache->known, &key, sizeof key);
}

void cache_remember(FitnessCache *cache, const EvaluationRow *row)
{
    EvaluationRow kept = *row;
    if (row->failure != NULL)
        kept.failure = arena_string(&cache->arena, row->failure);
    Candidate key = stage_canonical(cache->stage, &row->candidate);
    size_t number = key_table_add(&cache->known, &key, sizeof key);
    if (number < cache->rows.count)
        cache->rows.items[number] = kept;
    else
        ARRAY_PUSH(&cache->arena, &cache->rows, kept);
}

/* The default's scores are part of it, which shows up most changes to the allocator even if its
 * version stays the same. */
static const char *hash_of_fitness(FitnessCache *cache, const Scores *references)
{
    const Stage *stage = cache->stage;
    uint64_t parts[] = {
        FITNESS_VERSION,
        stage->identity,
        config_hash_keys(cache->config, CHANGES_FITNESS),
        XXH3_64bits(&stage->incumbent, sizeof stage->incumbent),
    };
    uint64_t hash = XXH3_64bits(parts, sizeof parts);
    if (!stage->is_noisy)
        hash = XXH3_64bits_withSeed(references->rows[ROW_DEFAULT].scores,
                                    references->methods.count * sizeof(double), hash);
    return db_hash_text(&cache->arena, hash);
}

static void warn_of_failures(const Progress *progress, const Scores *references)
{
    if (references->rows[ROW_DEFAULT].failure != NULL)
        progress_note(progress,
                      "warning: methods that fail under the default ordering are left out: %s",
                      references->rows[ROW_DEFAULT].failure);
    else if (references->rows[ROW_INCUMBENT].failure != NULL)
        progress_note(
            progress,
            "warning: methods that fail under the incumbent have no say in the verdict: %s",
            references->rows[ROW_INCUMBENT].failure);
}

static bool prepare(FitnessCache *cache, Arena *scratch, Diag *diag)
{
    Stage *stage = cache->stage;
    StageRequest request = {.methods = METHODS_TRAINING, .check = true};
    const Scores *references = stage_score(scratch, stage, &request, diag);
    if (references == NULL)
        return false;
    warn_of_failures(stage->progress, references);
    cache->score_hash = hash_of_fitness(cache, references);

    /* A program's scores are stored whole, and its fitnesses are worked out again from those. */
    EvaluationRows earlier = {0};
    if (stage->db != NULL && !stage->is_dear &&
        !db_read_reusable_evaluations(stage->db, scratch, cache->score_hash, MOST_RECALLED,
                                      &earlier, diag))
        return false;
    for (size_t i = 0; i < earlier.count; i++)
        cache_remember(cache, &earlier.items[i]);
    return true;
}

FitnessCache *fitness_cache_new(Stage *stage, const Config *config, Diag *diag)
{
    FitnessCache *cache = MEMORY_NEW(FitnessCache, 1);
    *cache = (FitnessCache){.stage = stage, .config = config, .known.arena = &cache->arena};
    Arena scratch = {0};
    bool is_ready = prepare(cache, &scratch, diag);
    arena_free(&scratch);
    if (is_ready)
        return cache;
    fitness_cache_free(cache);
    return NULL;
}

void fitness_cache_free(FitnessCache *cache)
{
    if (cache != NULL)
        arena_free(&cache->arena);
    free(cache);
}

EvaluationRow *cache_ratings_of(Arena *arena, const FitnessCache *cache, const Scores *training)
{
    const Rating *ratings = gates_fitness(arena, training, &cache->config->fitness.objective,
                                          &cache->config->gates, cache->stage->jobs);
    EvaluationRow *rows = ARENA_NEW(arena, EvaluationRow, training->row_count);
    for (size_t i = 0; i < training->row_count; i++) {
        const Rating *rating = &ratings[i];
        /* Our own allocator fails only by making wrong code, which no gain makes up for. */
        bool is_wrong = rating->failed > 0 && cache->stage->can_check;
        rows[i] = (EvaluationRow){
            .candidate = training->rows[i].candidate,
            .fitness = is_wrong ? (double)INFINITY : rating->fitness,
            .objective = is_wrong ? (double)INFINITY : rating->objective,
            .train = rating->train,
            .failed = rating->failed,
            .failure = rating->failed > 0 ? training->rows[i].failure : NULL,
        };
    }
    return rows;
}

static bool evaluate(FitnessCache *cache, const Candidate *candidates, size_t count, bool check,
                     Diag *diag)
{
    size_t most = stage_batch_size(cache->stage, METHODS_TRAINING);
    for (size_t done = 0; done < count; done += most) {
        Arena arena = {0};
        StageRequest request = {candidates + done, count - done < most ? count - done : most,
                                METHODS_TRAINING, .check = check};
        const Scores *scores = stage_score(&arena, cache->stage, &request, diag);
        EvaluationRow *rows = scores != NULL ? cache_ratings_of(&arena, cache, scores) : NULL;
        for (size_t i = ROW_FIRST; rows != NULL && i < scores->row_count; i++) {
            rows[i].is_checked = check;
            cache_remember(cache, &rows[i]);
        }
        arena_free(&arena);
        if (scores == NULL)
            return false;
    }
    return true;
}

static bool is_spot_checked(const FitnessCache *cache, const Candidate *candidate)
{
    uint64_t one_in = cache->config->fitness.check_one_in;
    return cache->stage->can_check && one_in > 0 &&
           XXH3_64bits(candidate, sizeof *candidate) % one_in == 0;
}

static bool learn(FitnessCache *cache, Arena *arena, const Candidate *candidates, size_t count,
                  bool spot_check, Diag *diag)
{
    Candidates plain = {0};
    Candidates checked = {0};
    for (size_t i = 0; i < count; i++) {
        size_t number = find(cache, &candidates[i]);
        if (spot_check && is_spot_checked(cache, &candidates[i])) {
            if (number == KEY_ABSENT || !cache->rows.items[number].is_checked)
                ARRAY_PUSH(arena, &checked, candidates[i]);
        } else if (number == KEY_ABSENT) {
            ARRAY_PUSH(arena, &plain, candidates[i]);
        }
    }
    return evaluate(cache, plain.items, plain.count, false, diag) &&
           evaluate(cache, checked.items, checked.count, true, diag);
}

bool cache_rate(FitnessCache *cache, const Candidate *candidates, size_t count, bool spot_check,
                EvaluationRow *rows, Diag *diag)
{
    Arena arena = {0};
    bool learnt = learn(cache, &arena, candidates, count, spot_check, diag);
    arena_free(&arena);
    for (size_t i = 0; learnt && i < count; i++) {
        rows[i] = cache->rows.items[find(cache, &candidates[i])];
        rows[i].candidate = candidates[i];
    }
    return learnt;
}

bool cache_verify(FitnessCache *cache, const Candidate *candidate, EvaluationRow *row, Diag *diag)
{
    if (!cache_rate(cache, candidate, 1, false, row, diag))
        return false;
    if (row->is_checked || !cache->stage->can_check)
        return true;
    return evaluate(cache, candidate, 1, true, diag) &&
           cache_rate(cache, candidate, 1, false, row, diag);
}

/* Rates the candidates, and then the leader, on the heat's methods. Returns NULL on failure. */
static EvaluationRow *run_heat(FitnessCache *cache, Arena *arena, const Candidate *leader,
                               const Candidate *candidates, size_t count, Diag *diag)
{
    Candidate *field = ARENA_NEW(arena, Candidate, count + 1);
    memcpy(field, candidates, count * sizeof *field);
    field[count] = *leader;
    StageRequest request = {field, count + 1, .methods = METHODS_HEAT};
    const Scores *scores = stage_score(arena, cache->stage, &request, diag);
    return scores != NULL ? cache_ratings_of(arena, cache, scores) + ROW_FIRST : NULL;
}

static bool survives(const EvaluationRow *heat, size_t count, size_t index)
{
    size_t ahead = 0;
    for (size_t i = 0; i < count; i++)
        ahead += heat[i].fitness < heat[index].fitness ||
                 (heat[i].fitness == heat[index].fitness && i < index);
    return ahead * SURVIVOR_DIVISOR < count;
}

/* As far behind the leader as it was in the heat, and never level with it. */
static EvaluationRow estimate_of(const EvaluationRow *heat, const EvaluationRow *leader_heat,
                                 const EvaluationRow *leader)
{
    return (EvaluationRow){
        .candidate = heat->candidate,
        .fitness = fmax(leader->fitness + heat->fitness - leader_heat->fitness,
                        nextafter(leader->fitness, (double)INFINITY)),
        .objective = leader->objective + heat->objective - leader_heat->objective,
        .train = leader->train + heat->train - leader_heat->train,
        .is_estimate = true,
    };
}

static bool race(FitnessCache *cache, Arena *arena, const EvaluationRow *leader,
                 const Candidate *candidates, size_t count, EvaluationRow *rows, Diag *diag)
{
    const EvaluationRow *heat = run_heat(cache, arena, &leader->candidate, candidates, count, diag);
    if (heat == NULL)
        return false;
    Candidates survivors = {0};
    for (size_t i = 0; i < count; i++) {
        rows[i] = estimate_of(&heat[i], &heat[count], leader);
        rows[i].is_estimate = !survives(heat, count, i) && !is_spot_checked(cache, &candidates[i]);
        if (!rows[i].is_estimate)
            ARRAY_PUSH(arena, &survivors, candidates[i]);
    }

    EvaluationRow *finals = ARENA_NEW(arena, EvaluationRow, survivors.count);
    if (!cache_rate(cache, survivors.items, survivors.count, true, finals, diag))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!rows[i].is_estimate)
            rows[i] = *finals++;
    }
    return true;
}

bool cache_race(FitnessCache *cache, const Candidate *leader, const Candidate *candidates,
                size_t count, EvaluationRow *rows, Diag *diag)
{
    Arena arena = {0};
    EvaluationRow leading;
    bool raced = cache_rate(cache, leader, 1, false, &leading, diag) &&
                 race(cache, &arena, &leading, candidates, count, rows, diag);
    arena_free(&arena);
    return raced;
}

static bool measure(FitnessCache *cache, const Candidate *candidates, size_t count, bool is_gated,
                    double *values, Diag *diag)
{
    EvaluationRow *rows = MEMORY_NEW(EvaluationRow, count);
    bool rated = cache_rate(cache, candidates, count, false, rows, diag);
    for (size_t i = 0; i < count; i++)
        values[i] = is_gated ? rows[i].fitness : rows[i].objective;
    free(rows);
    return rated;
}

static bool measure_fitness(void *cache, const Candidate *candidates, size_t count, double *values,
                            Diag *diag)
{
    return measure(cache, candidates, count, true, values, diag);
}

static bool measure_objective(void *cache, const Candidate *candidates, size_t count,
                              double *values, Diag *diag)
{
    return measure(cache, candidates, count, false, values, diag);
}

FitnessOracle cache_fitness_oracle(FitnessCache *cache)
{
    return (FitnessOracle){measure_fitness, cache};
}

FitnessOracle cache_objective_oracle(FitnessCache *cache)
{
    return (FitnessOracle){measure_objective, cache};
}

void cache_forget(FitnessCache *cache)
{
    cache->known = (KeyTable){.arena = &cache->arena};
    cache->rows.count = 0;
}
