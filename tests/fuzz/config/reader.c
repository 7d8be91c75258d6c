/* Run configs. No corpus is read and no evaluator run: a short search gets made-up fitnesses. */
#include "tests/fuzz/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/key_table.h"
#include "ga/search.h"
#include "lsra/candidate_text.h"
#include "tune/config.h"

enum {
    MOST_EVALUATIONS = 48,
};

static void require(bool holds, const char *property)
{
    if (holds)
        return;
    fprintf(stderr, "it must hold that %s\n", property);
    abort();
}

static bool is_same(Candidate left, Candidate right)
{
    return memcmp(&left, &right, sizeof left) == 0;
}

static void check_candidate(const Config *config, Candidate candidate)
{
    Diag diag = {0};
    Candidate parsed = {0};
    require(candidate_parse(candidate_text(&candidate).text, config->first.letter_count,
                            NO_POSITION, &parsed, &diag) &&
                is_same(parsed, candidate),
            "a candidate is an ordering of the config's letters, and reads back as it prints");
    require(candidate.toggles == 0 || config_has_options(config),
            "only the built-in evaluator is given options");
}

static void run_search(Arena *arena, const Config *config, Search *search, ConstraintFilter *filter)
{
    KeyTable seen = {.arena = arena};
    size_t asked = 0;
    for (SearchBatch batch = search_ask(search); batch.count > 0; batch = search_ask(search)) {
        double *fitness = ARENA_NEW(arena, double, batch.count);
        for (size_t i = 0; i < batch.count; i++) {
            Candidate candidate = batch.candidates[i];
            check_candidate(config, candidate);
            require(constraint_filter_allows(filter, &candidate.ordering) &&
                        is_same(config_conform(config, candidate), candidate),
                    "the search keeps the constraints and the fixed options");
            require(key_table_add(&seen, &candidate, sizeof candidate) == asked++,
                    "the search asks for nothing twice");
            fitness[i] = 1 + (double)ordering_position(&candidate.ordering, 0);
        }
        search_tell(search, fitness);
    }
    require(asked > 0 && asked <= config->search.budget, "the search keeps to its budget");
}

static bool read_config(Arena *arena, const char *path, Diag *diag)
{
    Config *config = config_load(arena, path, diag);
    if (config == NULL)
        return false;
    check_candidate(config, config->incumbent);

    if (config->search.budget > MOST_EVALUATIONS)
        config->search.budget = MOST_EVALUATIONS;
    SearchProblem problem = config_problem(config);
    problem.seeds = &config->incumbent;
    problem.seed_count = 1;
    Search *search = search_new(&problem, &config->search, diag);
    if (search == NULL)
        return false;
    ConstraintFilter *filter = constraint_filter_new(&config->search.constraints, diag);
    require(filter != NULL, "a pattern that compiled once does so again");
    run_search(arena, config, search, filter);
    constraint_filter_free(filter);
    search_free(search);
    return true;
}

const Reader reader = {"config", "config.yaml", read_config};
