/* run.c: a run from its opening to its end, as a list of passes. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/text.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "tune/passes.h"

static bool check_starts(const Config *config, Diag *diag)
{
    size_t most = config->first.letter_count + config->has_extended;
    for (size_t i = 0; i < config->starts.count; i++) {
        const Ordering *ordering = &config->starts.items[i].ordering;
        if (ordering->length <= most)
            continue;
        diag_error(diag, IN_FILE("--start"), "%s has letters after %c, which no search here has",
                   ordering_text(ordering).letters, (int)('A' + most - 1));
        diag_help(diag, "name them under 'heuristics' in the config");
        return false;
    }
    return true;
}

/* A pattern may be too narrow to meet by chance, but be met by an ordering that the user gave. */
static bool check_constraints(Arena *arena, const Config *config, Diag *diag)
{
    Candidates seeds = {0};
    if (!config->cold && config->incumbent.ordering.length <= config->first.letter_count)
        ARRAY_PUSH(arena, &seeds, config_conform(config, config->incumbent));
    for (size_t i = 0; i < config->starts.count; i++) {
        if (config_takes_start(config, &config->starts.items[i]))
            ARRAY_PUSH(arena, &seeds, config_conform(config, config->starts.items[i]));
    }
    SearchProblem problem = config_problem(config);
    problem.seeds = seeds.items;
    problem.seed_count = seeds.count;
    Search *search = search_new(&problem, &config->search, diag);
    if (search == NULL)
        return false;
    search_free(search);
    return true;
}

static bool open_stages(Run *run, const Resources *resources, Diag *diag)
{
    const Config *config = run->config;
    run->first = stage_open(config, &config->first, resources, diag);
    if (run->first == NULL || !config->has_second)
        return run->first != NULL;
    run->second = stage_open(config, &config->second, resources, diag);
    return run->second != NULL;
}

static Run *run_new(const Config *config, const Resources *resources)
{
    Run *run = MEMORY_NEW(Run, 1);
    run->config = config;
    run->progress = resources->progress;
    run->jobs = resources->jobs;
    return run;
}

/* Whoever ships such an incumbent has a patched JIT, and the search cannot even start from it. */
static void note_needless_restriction(const Run *run)
{
    const Config *config = run->config;
    if (config->is_portable && ordering_asserts_in_ryujit(&config->incumbent.ordering))
        progress_note(run->progress,
                      "%s: the search keeps to what an unpatched RyuJIT runs, which the incumbent "
                      "does not; for a patched one, set 'portable: off'",
                      config->name);
}

Run *run_open(const Config *config, const Resources *resources, Diag *diag)
{
    Run *run = run_new(config, resources);
    note_needless_restriction(run);
    if (check_starts(config, diag) && check_constraints(&run->arena, config, diag) &&
        open_stages(run, resources, diag))
        return run;
    run_close(run);
    return NULL;
}

bool run_attach(Run *run, Database *db, Diag *diag)
{
    run->db = db;
    run->first->db = db;
    run->cache = fitness_cache_new(run->first, run->config, diag);
    if (run->cache == NULL || run->second == NULL)
        return run->cache != NULL;
    run->second->db = db;
    run->second_cache = fitness_cache_new(run->second, run->config, diag);
    return run->second_cache != NULL;
}

/* As far as the first stage's scores depend on it. */
static Config *stored_config(Arena *arena, const RunRow *row, Diag *diag)
{
    Config *config = config_parse(arena, row->config_text, row->config_path, diag);
    if (config == NULL)
        return NULL;
    TextList paths = {0};
    char *rest = arena_string(arena, row->corpus_paths);
    while (rest != NULL && rest[0] != '\0')
        ARRAY_PUSH(arena, &paths, strsep(&rest, "\n"));
    config_replace_corpora(arena, config, paths);
    if (row->extends != 0)
        *config = config_extended(config);
    config->has_second = false;
    return config;
}

/* The config is the database's copy, so neither its lines nor advice to edit it would help. */
static void blame_lost_inputs(const RunRow *row, Diag *diag)
{
    if (diag->kind != DIAG_BAD_INPUT)
        return;
    SourcePosition position = NO_POSITION;
    if (diag->path[0] != '\0' && !text_equals(diag->path, row->config_path))
        position = (SourcePosition){diag->path, diag->line, diag->column};
    diag_error(diag, position, "run %" PRId64 " cannot be opened again: %s", row->id,
               diag->message);
    diag_help(diag, "put its files back as they were, or tune again with them where they are now: "
                    "scores that still hold are reused");
}

static bool check_unchanged(const Run *run, Diag *diag)
{
    const RunRow *row = &run->row;
    if (text_equals(run->cache->score_hash, row->score_hash))
        return true;
    diag_error(diag, IN_FILE(row->config_path),
               "the corpus, the target or the evaluator has changed since run %" PRId64, row->id);
    diag_help(diag, "tune again: %s", row->command);
    return false;
}

Run *run_reopen(Arena *arena, Database *db, const RunRow *row, const Resources *resources,
                Diag *diag)
{
    Run *run = run_new(stored_config(arena, row, diag), resources);
    run->row = *row;
    if (run->config == NULL || !open_stages(run, resources, diag))
        blame_lost_inputs(row, diag);
    else if (run_attach(run, db, diag) && check_unchanged(run, diag))
        return run;
    run_close(run);
    return NULL;
}

void run_close(Run *run)
{
    if (run == NULL)
        return;
    if (run->extended != NULL)
        arena_free(&run->extended->arena);
    fitness_cache_free(run->cache);
    fitness_cache_free(run->second_cache);
    stage_close(run->first);
    stage_close(run->second);
    arena_free(&run->arena);
    free(run);
}

void run_record_failure(Run *run, const Diag *cause)
{
    Diag ignored;
    if (run->extended != NULL)
        run_record_failure(run->extended, cause);
    if (run->row.id != 0 && !interrupt_was_caught())
        db_fail_run(run->db, run->row.id, cause->message, &ignored);
}

void run_report_rejection(Run *run, const Candidate *candidate, const char *failure)
{
    run->row.check_failures++;
    progress_note(run->progress, "warning: the checker rejects %s, which is ruled out: %s",
                  candidate_text(candidate).text, failure != NULL ? failure : "");
}

static bool forget_search(Run *run, Diag *diag)
{
    progress_note(run->progress, "%s: searching again", run->config->name);
    cache_forget(run->cache);
    if (run->second_cache != NULL)
        cache_forget(run->second_cache);
    run->row.evaluations = 0;
    run->row.stop_reason = NULL;
    if (!db_begin(run->db, diag))
        return false;
    bool stored =
        db_forget_search(run->db, run->row.id, diag) && db_update_run(run->db, &run->row, diag);
    return db_end(run->db, stored, diag);
}

static bool search_and_choose(Arena *arena, Run *run, double deadline, RunResults *results,
                              Diag *diag)
{
    Candidate best;
    *results = (RunResults){0};
    return search_and_store(run, deadline, &best, diag) &&
           choose_winner(arena, run, best, results, diag);
}

static size_t count_drops(const Run *run)
{
    return run->first->drop_count + (run->second != NULL ? run->second->drop_count : 0);
}

/* A search that used stale scores is worth nothing. A second has only scores of its own, so the
 * verdict alone tests those. */
static bool find_winner(Arena *arena, Run *run, double deadline, Diag *diag)
{
    RunResults results;
    size_t drops = count_drops(run);
    if (!search_and_choose(arena, run, deadline, &results, diag) ||
        !choose_verify(arena, run, &results.picks.items[0].candidate, diag))
        return false;
    if (count_drops(run) > drops &&
        !(forget_search(run, diag) && search_and_choose(arena, run, deadline, &results, diag)))
        return false;
    if (!db_begin(run->db, diag))
        return false;
    bool stored =
        db_put_results(run->db, &results, diag) && db_update_run(run->db, &run->row, diag);
    return db_end(run->db, stored, diag);
}

bool run_search(Run *run, double deadline, PickRow *found, Diag *diag)
{
    double limit = run->config->search.seconds;
    if (limit > 0)
        deadline = fmin(deadline, clock_seconds() + limit - run->row.seconds);
    Arena arena = {0};
    bool searched = run->row.stop_reason != NULL || find_winner(&arena, run, deadline, diag);
    arena_free(&arena);
    return searched && db_read_pick(run->db, &run->arena, run->row.id, ROLE_FOUND, found, diag);
}

bool run_search_extended(Run *run, double deadline, PickRow *found, Diag *diag)
{
    Config *config = ARENA_NEW(&run->arena, Config, 1);
    *config = config_extended(run->config);
    run->extended = ARENA_NEW(&run->arena, Run, 1);
    *run->extended = (Run){
        .config = config,
        .progress = run->progress,
        .first = run->first,
        .second = config->has_second ? run->second : NULL,
        .db = run->db,
        .cache = run->cache,
        .second_cache = run->second_cache,
        .parent = run,
        .night = run->night,
    };
    return run_start(run->extended, run->row.night, diag) &&
           run_search(run->extended, deadline, found, diag);
}

static bool extend(Run *run, Diag *diag)
{
    PickRow policy;
    return run_search_extended(run, (double)INFINITY, &policy, diag) &&
           run_finish(run->extended, &policy, false, diag);
}

bool run_alone(Run *run, Database *db, Diag *diag)
{
    PickRow found;
    if (run_attach(run, db, diag) && run_start(run, 0, diag) &&
        run_search(run, (double)INFINITY, &found, diag) &&
        (!run->config->has_extended || extend(run, diag)) && run_finish(run, &found, false, diag))
        return true;
    run_record_failure(run, diag);
    return false;
}
