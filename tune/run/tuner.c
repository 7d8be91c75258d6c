#include "tune/run/tuner.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "ga/search.h"

static bool check_constraints(const Config *config, Diag *diag)
{
    SearchProblem problem = {.letter_count = config->first.letter_count};
    Search *search = search_new(&problem, &config->search, diag);
    if (search == NULL)
        return false;
    search_free(search);
    return true;
}

static bool open_stages(Tuner *tuner, const Resources *resources, Diag *diag)
{
    const Config *config = tuner->config;
    tuner->first = workload_open(config, &config->first, resources, diag);
    if (tuner->first == NULL)
        return false;
    if (config->has_second) {
        tuner->second = workload_open(config, &config->second, resources, diag);
        if (tuner->second == NULL)
            return false;
    }
    return workload_find_hot(tuner_last_stage(tuner), config->gates.hot_methods, diag);
}

Tuner *tuner_open(const Config *config, const Resources *resources, Diag *diag)
{
    Tuner *tuner = MEMORY_NEW(Tuner, 1);
    tuner->config = config;
    tuner->progress = resources->progress;
    if (open_stages(tuner, resources, diag) && check_constraints(config, diag))
        return tuner;
    tuner_close(tuner);
    return NULL;
}

bool tuner_attach(Tuner *tuner, Database *db, Diag *diag)
{
    tuner->db = db;
    tuner->first->db = db;
    tuner->scorer = scorer_new(tuner->first, diag);
    if (tuner->scorer == NULL || tuner->second == NULL)
        return tuner->scorer != NULL;
    tuner->second->db = db;
    tuner->second_scorer = scorer_new(tuner->second, diag);
    return tuner->second_scorer != NULL;
}

static Config *stored_config(Arena *arena, const RunRow *run, Diag *diag)
{
    Config *config = config_parse(arena, run->config_text, run->config_path, diag);
    Paths paths = {0};
    LineReader lines = {.rest = arena_string(arena, run->corpus_paths)};
    for (char *line = text_next_line(&lines); line != NULL; line = text_next_line(&lines))
        ARRAY_PUSH(arena, &paths, line);
    if (config == NULL)
        return NULL;
    config_replace_corpora(arena, config, paths);
    config->search.seed = run->seed;
    config->search.budget = run->budget;
    config->has_second = false;
    config->gates.hot_methods = NULL;
    return config;
}

static bool check_unchanged(const Tuner *tuner, Diag *diag)
{
    const RunRow *run = &tuner->run;
    if (text_equals(tuner->scorer->score_hash, run->score_hash))
        return true;
    diag_error(diag, IN_FILE(run->config_path),
               "the corpus, the target or the evaluator has changed since run %" PRId64, run->id);
    diag_help(diag, "tune again: %s", run->command);
    return false;
}

Tuner *tuner_reopen(Arena *arena, Database *db, const RunRow *run, size_t jobs,
                    const Progress *progress, Diag *diag)
{
    const Config *config = stored_config(arena, run, diag);
    Resources resources = {.jobs = jobs, .progress = progress};
    Tuner *tuner = config != NULL ? tuner_open(config, &resources, diag) : NULL;
    if (tuner == NULL)
        return NULL;
    tuner->run = *run;
    if (tuner_attach(tuner, db, diag) && check_unchanged(tuner, diag))
        return tuner;
    tuner_close(tuner);
    return NULL;
}

void tuner_close(Tuner *tuner)
{
    if (tuner == NULL)
        return;
    scorer_free(tuner->scorer);
    scorer_free(tuner->second_scorer);
    workload_close(tuner->first);
    workload_close(tuner->second);
    arena_free(&tuner->arena);
    free(tuner);
}

Workload *tuner_last_stage(const Tuner *tuner)
{
    return tuner->second != NULL ? tuner->second : tuner->first;
}
