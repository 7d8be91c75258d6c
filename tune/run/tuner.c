#include "tune/run/tuner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "ga/search.h"

/* A pattern may be too narrow to meet by chance, but be met by an ordering that the user gave. */
static bool check_constraints(Arena *arena, const Config *config, Diag *diag)
{
    Candidates seeds = {0};
    if (!config->cold)
        ARRAY_PUSH(arena, &seeds, config->incumbent);
    for (size_t i = 0; i < config->starts.count; i++)
        ARRAY_PUSH(arena, &seeds, config->starts.items[i]);
    SearchProblem problem = {
        .letter_count = config->first.letter_count,
        .seeds = seeds.items,
        .seed_count = seeds.count,
    };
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

static Tuner *tuner_new(const Config *config, const Resources *resources)
{
    Tuner *tuner = MEMORY_NEW(Tuner, 1);
    tuner->config = config;
    tuner->progress = resources->progress;
    return tuner;
}

Tuner *tuner_open(const Config *config, const Resources *resources, Diag *diag)
{
    Tuner *tuner = tuner_new(config, resources);
    if (check_constraints(&tuner->arena, config, diag) && open_stages(tuner, resources, diag))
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

/* As far as the first stage's scores depend on it. */
static Config *stored_config(Arena *arena, const RunRow *run, Diag *diag)
{
    Config *config = config_parse(arena, run->config_text, run->config_path, diag);
    if (config == NULL)
        return NULL;
    TextList paths = {0};
    char *rest = arena_string(arena, run->corpus_paths);
    while (rest != NULL && rest[0] != '\0')
        ARRAY_PUSH(arena, &paths, strsep(&rest, "\n"));
    config_replace_corpora(arena, config, paths);
    config->has_second = false;
    config->gates.hot_methods = NULL;
    return config;
}

/* The config is the database's copy, so neither its lines nor advice to edit it would help. */
static void blame_lost_inputs(const RunRow *run, Diag *diag)
{
    if (diag->kind != DIAG_BAD_INPUT)
        return;
    SourcePosition position = NO_POSITION;
    if (diag->path[0] != '\0' && !text_equals(diag->path, run->config_path))
        position = (SourcePosition){diag->path, diag->line, diag->column};
    diag_error(diag, position, "run %" PRId64 " cannot be opened again: %s", run->id,
               diag->message);
    diag_help(diag, "put its files back as they were, or tune again with them where they are now: "
                    "scores that still hold are reused");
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

Tuner *tuner_reopen(Arena *arena, Database *db, const RunRow *run, const Resources *resources,
                    Diag *diag)
{
    Tuner *tuner = tuner_new(stored_config(arena, run, diag), resources);
    tuner->run = *run;
    if (tuner->config == NULL || !open_stages(tuner, resources, diag))
        blame_lost_inputs(run, diag);
    else if (tuner_attach(tuner, db, diag) && check_unchanged(tuner, diag))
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
