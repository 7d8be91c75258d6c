/* search.c: the loop of asking and telling. The search's state is never stored: what it asks
 * follows from what it was told, so telling a new one the stored fitnesses rebuilds it. */
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "lsra/orderings.h"
#include "tune/passes.h"

enum {
    SIMPLIFYING_LIMIT = 200, /* after a side search */
};

typedef struct {
    Run *run;
    const char *label;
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

/* One with more letters than the config has is passed over. */
static void add_seed(Arena *arena, const Config *config, Candidates *seeds, Candidate seed)
{
    if (seed.ordering.length <= config->first.letter_count)
        ARRAY_PUSH(arena, seeds, config_conform(config, seed));
}

static bool gather_seeds(Arena *arena, Run *run, Candidates *seeds, Diag *diag)
{
    const Config *config = run->config;
    bool takes_orderings = !config->cold && !config->is_extended;
    if (config->alphabet.letter_count > HEURISTIC_COUNT)
        add_seed(arena, config, seeds, config->alphabet.seed);
    if (takes_orderings)
        add_seed(arena, config, seeds, config_baseline(config));
    if (!config->cold)
        add_seed(arena, config, seeds, config->incumbent);

    SeedRows earlier;
    if (!db_read_seeds(run->db, arena, run->row.id, &earlier, diag))
        return false;
    for (size_t i = 0; i < earlier.count; i++)
        add_seed(arena, config, seeds, earlier.items[i].candidate);
    bool takes_published =
        takes_orderings && run->first->baseline.ordering.length == HEURISTIC_COUNT;
    for (size_t i = 0; takes_published && i < PUBLISHED_ORDERING_COUNT; i++)
        add_seed(arena, config, seeds, (Candidate){.ordering = published_ordering(i).ordering});
    return true;
}

static bool begin(Loop *loop, Diag *diag)
{
    Run *run = loop->run;
    Candidates seeds = {0};
    if (!gather_seeds(&loop->arena, run, &seeds, diag) ||
        !db_read_evaluations(run->db, &loop->arena, run->row.id, 0, &loop->stored, diag))
        return false;
    loop->stored_keys.arena = &loop->arena;
    for (size_t i = 0; i < loop->stored.count; i++) {
        const EvaluationRow *row = &loop->stored.items[i];
        key_table_add(&loop->stored_keys, &row->candidate, sizeof row->candidate);
        if (!row->is_estimate)
            cache_remember(run->cache, row);
    }

    SearchProblem problem = config_problem(run->config);
    problem.canonical = run->first->canonical;
    problem.seeds = seeds.items;
    problem.seed_count = seeds.count;
    loop->search = search_new(&problem, &run->config->search, diag);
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
    FitnessCache *cache = loop->run->cache;
    size_t slice = 2 * cache->stage->worker_count;
    size_t done = 0;
    do {
        size_t count = batch->count - done < slice ? batch->count - done : slice;
        if (!cache_rate(cache, batch->candidates + done, count, true, rows->items + done, diag))
            return false;
        done += count;
    } while (done < batch->count && !is_out_of_time(loop, loop->evaluations + done));
    rows->count = done;
    return true;
}

/* A race needs a leader. */
static bool is_racing(const Run *run, const SearchStatus *status)
{
    const FitnessConfig *fitness = &run->config->fitness;
    return fitness->racing && status->evaluations > 0 && isfinite(status->best_fitness) &&
           (!fitness->races_by_size || is_worth_racing_on(&run->first->sets[METHODS_TRAINING]));
}

static bool evaluate(Loop *loop, const SearchBatch *batch, EvaluationRows *rows, Diag *diag)
{
    FitnessCache *cache = loop->run->cache;
    if (cache->stage->is_dear && isfinite(loop->deadline))
        return evaluate_in_slices(loop, batch, rows, diag);
    SearchStatus status = search_status(loop->search);
    if (is_racing(loop->run, &status))
        return cache_race(cache, &status.best, batch->candidates, batch->count, rows->items, diag);
    return cache_rate(cache, batch->candidates, batch->count, true, rows->items, diag);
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
    Run *run = loop->run;
    for (size_t i = 0; i < rows->count; i++) {
        EvaluationRow *row = &rows->items[i];
        row->run = run->row.id;
        row->generation = loop->generation;
        run->row.checked += row->is_checked;
        if (row->is_checked && row->failed > 0)
            run_report_rejection(run, &row->candidate, row->failure);
    }
    run->row.evaluations = loop->evaluations;
    double now = clock_seconds();
    run->row.seconds += now - loop->last_tick;
    loop->last_tick = now;
}

static bool store(Loop *loop, const char *phase, EvaluationRows *rows, Diag *diag)
{
    count_in(loop, rows);
    const RunRow *run = &loop->run->row;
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
    Database *db = loop->run->db;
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

    const RunRow *run = &loop->run->row;
    SearchStatus status = search_status(loop->search);
    if (!is_stored && loop->evaluations < run->budget)
        progress_step(loop->run->progress, loop->label, loop->evaluations, run->budget,
                      arena_format(arena, "best %.4f", status.best_fitness));
    return true;
}

/* Returns why the search stopped, or NULL on failure. */
static const char *iterate(Loop *loop, Diag *diag)
{
    for (;;) {
        if (loop->evaluations < loop->run->row.budget && is_out_of_time(loop, loop->evaluations))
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

static bool search_to_the_end(Loop *loop, Candidate *best, Diag *diag)
{
    RunRow *row = &loop->run->row;
    const Progress *progress = loop->run->progress;
    row->stop_reason = iterate(loop, diag);
    if (row->stop_reason == NULL)
        return false;
    progress_step(progress, loop->label, row->budget, row->budget, NULL);
    if (loop->failures > 0)
        progress_note(progress,
                      "warning: %s: %zu of %zu orderings failed on some method; the 'failure' "
                      "column of the database's evaluations table says why",
                      row->config, loop->failures, loop->evaluations);
    *best = search_status(loop->search).best;
    return true;
}

bool search_and_store(Run *run, double deadline, Candidate *best, Diag *diag)
{
    Loop loop = {.run = run, .last_tick = clock_seconds(), .deadline = deadline};
    loop.label = arena_format(&loop.arena, "%s%s", run->config->name,
                              run->config->is_extended ? ", extended" : "");
    bool searched = begin(&loop, diag) && search_to_the_end(&loop, best, diag);
    search_free(loop.search);
    arena_free(&loop.arena);
    return searched;
}

static bool measure_aside(const SideSearch *side, const SearchStatus *status,
                          const SearchBatch *batch, double *fitness, Diag *diag)
{
    if (side->racer == NULL || !is_racing(side->racer, status))
        return side->oracle.measure(side->oracle.context, batch->candidates, batch->count, fitness,
                                    diag);
    EvaluationRow *rows = MEMORY_NEW(EvaluationRow, batch->count);
    bool raced =
        cache_race(side->racer->cache, &status->best, batch->candidates, batch->count, rows, diag);
    for (size_t i = 0; i < batch->count; i++)
        fitness[i] = rows[i].fitness;
    free(rows);
    return raced;
}

static bool drive(const SideSearch *side, Search *search, Diag *diag)
{
    size_t budget = side->settings.budget;
    for (SearchBatch batch = search_ask(search); batch.count > 0; batch = search_ask(search)) {
        SearchStatus status = search_status(search);
        progress_step(side->progress, side->label, status.evaluations, budget, NULL);
        double *fitness = MEMORY_NEW(double, batch.count);
        bool measured = measure_aside(side, &status, &batch, fitness, diag);
        if (measured)
            search_tell(search, fitness);
        free(fitness);
        if (!measured)
            return false;
    }
    progress_step(side->progress, side->label, budget, budget, NULL);
    return true;
}

bool search_aside(const SideSearch *side, Candidate *best, Diag *diag)
{
    *best = (Candidate){0};
    Diag unsatisfiable;
    Search *search = search_new(&side->problem, &side->settings, &unsatisfiable);
    if (search == NULL)
        return true;
    bool searched = drive(side, search, diag);
    SearchStatus status = search_status(search);
    search_free(search);
    if (!searched || !isfinite(status.best_fitness))
        return searched;

    *best = status.best;
    Candidate origin = {.ordering = ordering_default(side->problem.letter_count),
                        .toggles = side->problem.toggles};
    return !side->simplifies || ablation_simplify(&side->oracle, &side->settings.constraints,
                                                  &origin, SIMPLIFYING_LIMIT, best, diag);
}
