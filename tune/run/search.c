/* search.c: the loop of asking and telling. The search's state is never stored: what it asks
 * follows from what it was told, so telling a new one the stored fitnesses rebuilds it. */
#include "ga/search.h"

#include <math.h>

#include "base/clock.h"
#include "lsra/orderings.h"
#include "tune/run/choose.h"
#include "tune/run/race.h"
#include "tune/run/run.h"

typedef struct {
    Tuner *tuner;
    Search *search;
    Arena arena;
    EvaluationRows stored; /* by an earlier attempt */
    KeyTable stored_keys;  /* their candidates, numbered alike */
    size_t generation;
    size_t evaluations;
    size_t failures; /* evaluations in which some method failed */
    double last_tick;
    double deadline;
} Loop;

static bool gather_seeds(Tuner *tuner, Arena *arena, Candidates *seeds, Diag *diag)
{
    const Config *config = tuner->config;
    if (!config->cold) {
        ARRAY_PUSH(arena, seeds, config_baseline(config));
        ARRAY_PUSH(arena, seeds, config->incumbent);
    }
    SeedRows earlier;
    if (!db_read_seeds(tuner->db, arena, tuner->run.id, &earlier, diag))
        return false;
    for (size_t i = 0; i < earlier.count; i++)
        ARRAY_PUSH(arena, seeds, earlier.items[i].candidate);
    if (!config->cold && config->first.letter_count == HEURISTIC_COUNT) {
        for (size_t i = 0; i < PUBLISHED_ORDERING_COUNT; i++)
            ARRAY_PUSH(arena, seeds, (Candidate){.ordering = published_ordering(i).ordering});
    }
    return true;
}

static bool begin(Loop *loop, Diag *diag)
{
    Tuner *tuner = loop->tuner;
    Candidates seeds = {0};
    if (!gather_seeds(tuner, &loop->arena, &seeds, diag) ||
        !db_read_evaluations(tuner->db, &loop->arena, tuner->run.id, 0, &loop->stored, diag))
        return false;
    loop->stored_keys.arena = &loop->arena;
    for (size_t i = 0; i < loop->stored.count; i++) {
        const EvaluationRow *row = &loop->stored.items[i];
        key_table_add(&loop->stored_keys, &row->candidate, sizeof row->candidate);
        if (!row->is_estimate)
            scorer_remember(tuner->scorer, row);
    }

    const Config *config = tuner->config;
    SearchProblem problem = {
        .letter_count = config->first.letter_count,
        .toggles = config->toggles,
        .free_toggles = config->free_toggles,
        .canonical = tuner->first->suites.items[0].evaluator->canonical,
        .seeds = seeds.items,
        .seed_count = seeds.count,
    };
    loop->search = search_new(&problem, &config->search, diag);
    return loop->search != NULL;
}

/* Whatever is stored is replayed, and something is always evaluated, however late it is. */
static bool is_out_of_time(const Loop *loop, size_t evaluations)
{
    return evaluations > 0 && evaluations >= loop->stored.count &&
           clock_seconds() >= loop->deadline;
}

/* Whether all the batch is stored. Only the clock ever cuts a generation short. */
static bool replay(const Loop *loop, const SearchBatch *batch, EvaluationRow *rows)
{
    for (size_t i = 0; i < batch->count; i++) {
        size_t number =
            key_table_find(&loop->stored_keys, &batch->candidates[i], sizeof(Candidate));
        if (number == KEY_ABSENT)
            return false;
        rows[i] = loop->stored.items[number];
    }
    return true;
}

/* A whole generation of a program's runs may take hours, so under a deadline it goes in slices,
 * and the rows are cut to those that there was time for. */
static bool evaluate_in_slices(Loop *loop, const SearchBatch *batch, EvaluationRows *rows,
                               Diag *diag)
{
    Scorer *scorer = loop->tuner->scorer;
    size_t slice = 2 * scorer->workload->worker_count;
    size_t done = 0;
    do {
        size_t count = batch->count - done < slice ? batch->count - done : slice;
        if (!scorer_score(scorer, batch->candidates + done, count, true, rows->items + done, diag))
            return false;
        done += count;
    } while (done < batch->count && !is_out_of_time(loop, loop->evaluations + done));
    rows->count = done;
    return true;
}

static bool evaluate(Loop *loop, const SearchBatch *batch, EvaluationRows *rows, Diag *diag)
{
    Scorer *scorer = loop->tuner->scorer;
    if (scorer->workload->builtin == NULL && isfinite(loop->deadline))
        return evaluate_in_slices(loop, batch, rows, diag);
    SearchStatus status = search_status(loop->search);
    if (loop->tuner->config->fitness.racing && status.evaluations > 0 &&
        isfinite(status.best_fitness))
        return race_score(scorer, &status.best, batch->candidates, batch->count, rows->items, diag);
    return scorer_score(scorer, batch->candidates, batch->count, true, rows->items, diag);
}

static void tell(Loop *loop, Arena *arena, const SearchBatch *batch, const EvaluationRows *rows)
{
    double *fitness = ARENA_NEW(arena, double, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        fitness[i] = i < rows->count ? rows->items[i].fitness : (double)INFINITY;
        loop->failures += i < rows->count && rows->items[i].failed > 0;
    }
    search_tell(loop->search, fitness);
    loop->evaluations += rows->count;
}

static void count_in(Loop *loop, EvaluationRows *rows)
{
    RunRow *run = &loop->tuner->run;
    for (size_t i = 0; i < rows->count; i++) {
        EvaluationRow *row = &rows->items[i];
        row->run = run->id;
        row->generation = loop->generation;
        run->checked += row->is_checked;
        if (row->is_checked && row->failed > 0)
            choose_report_rejection(loop->tuner, row);
    }
    run->evaluations = loop->evaluations;
    double now = clock_seconds();
    run->seconds += now - loop->last_tick;
    loop->last_tick = now;
}

static bool store(Loop *loop, const char *phase, EvaluationRows *rows, Diag *diag)
{
    count_in(loop, rows);
    const RunRow *run = &loop->tuner->run;
    SearchStatus status = search_status(loop->search);
    GenerationRow generation = {
        .run = run->id,
        .number = loop->generation,
        .phase = phase,
        .evaluations = loop->evaluations,
        .best = isfinite(status.best_fitness) ? status.best_fitness : (double)NAN,
        .median = isfinite(status.median_fitness) ? status.median_fitness : (double)NAN,
        .diversity = status.diversity,
    };
    Database *db = loop->tuner->db;
    if (!db_begin(db, diag))
        return false;
    bool stored = db_put_evaluations(db, rows, diag) && db_put_generation(db, &generation, diag) &&
                  db_update_run(db, run, diag);
    return db_end(db, stored, diag);
}

static bool step(Loop *loop, Arena *arena, const SearchBatch *batch, Diag *diag)
{
    EvaluationRows rows = {ARENA_NEW(arena, EvaluationRow, batch->count), batch->count,
                           batch->count};
    bool is_stored = replay(loop, batch, rows.items);
    if (!is_stored && !evaluate(loop, batch, &rows, diag))
        return false;
    tell(loop, arena, batch, &rows);
    if (!is_stored && !store(loop, batch->phase, &rows, diag))
        return false;
    loop->generation++;

    const RunRow *run = &loop->tuner->run;
    SearchStatus status = search_status(loop->search);
    if (!is_stored && loop->evaluations < run->budget)
        progress_step(loop->tuner->progress, run->config, loop->evaluations, run->budget,
                      arena_format(arena, "best %.4f", status.best_fitness));
    return true;
}

/* Returns why the search stopped, or NULL on failure. */
static const char *iterate(Loop *loop, Diag *diag)
{
    for (;;) {
        if (loop->evaluations < loop->tuner->run.budget && is_out_of_time(loop, loop->evaluations))
            return "time";
        SearchBatch batch = search_ask(loop->search);
        if (batch.count == 0)
            return search_state_name(search_status(loop->search).state);
        Arena arena = {0};
        bool stepped = step(loop, &arena, &batch, diag);
        arena_free(&arena);
        if (!stepped)
            return NULL;
    }
}

static bool search_and_choose(Loop *loop, Diag *diag)
{
    Tuner *tuner = loop->tuner;
    RunRow *run = &tuner->run;
    run->stop_reason = iterate(loop, diag);
    if (run->stop_reason == NULL)
        return false;
    progress_step(tuner->progress, run->config, run->budget, run->budget, NULL);
    if (loop->failures > 0)
        progress_note(tuner->progress,
                      "warning: %s: %zu of %zu orderings failed on some method; the 'failure' "
                      "column of the database's evaluations table says why",
                      run->config, loop->failures, loop->evaluations);

    RunResults results = {0};
    if (!choose_winner(tuner, &loop->arena, search_status(loop->search).best, &results, diag) ||
        !db_begin(tuner->db, diag))
        return false;
    bool stored = db_put_results(tuner->db, &results, diag) && db_update_run(tuner->db, run, diag);
    return db_end(tuner->db, stored, diag);
}

bool run_search(Tuner *tuner, double deadline, PickRow *found, Diag *diag)
{
    if (tuner->run.stop_reason == NULL) {
        Loop loop = {.tuner = tuner, .last_tick = clock_seconds(), .deadline = deadline};
        double limit = tuner->config->search.seconds;
        if (limit > 0)
            loop.deadline = fmin(deadline, loop.last_tick + limit - tuner->run.seconds);
        bool searched = begin(&loop, diag) && search_and_choose(&loop, diag);
        if (loop.search != NULL)
            search_free(loop.search);
        arena_free(&loop.arena);
        if (!searched)
            return false;
    }
    return db_read_pick(tuner->db, &tuner->arena, tuner->run.id, ROLE_FOUND, found, diag);
}
