#include "ga/search.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "ga/strategies/strategy.h"

struct Search {
    Arena arena;
    SearchSettings settings;
    const StrategyMethods *methods;
    StrategyState strategy;
    SearchState state;
    const char *phase;
    ARRAY(Candidate) batch;
};

static const StrategyMethods *const strategies[STRATEGY_COUNT] = {
    [STRATEGY_GA] = &genetic_strategy,
    [STRATEGY_RANDOM] = &random_strategy,
    [STRATEGY_LOCAL] = &local_strategy,
    [STRATEGY_ARTICLE] = &article_strategy,
};

Search *search_new(const SearchProblem *problem, const SearchSettings *settings, Diag *diag)
{
    assert(problem->letter_count > 0 && problem->letter_count <= ORDERING_MAX_LENGTH);
    Search *search = MEMORY_NEW(Search, 1);
    search->settings = *settings;
    search->methods = strategies[settings->strategy];
    search->strategy.settings = &search->settings;

    Ledger *ledger = &search->strategy.ledger;
    *ledger = (Ledger){
        .arena = &search->arena,
        .random = {settings->seed},
        .budget = settings->budget,
        .seen = {.arena = &search->arena},
    };
    if (!space_open(&ledger->space, problem, &settings->constraints, &ledger->random, diag)) {
        free(search);
        return NULL;
    }
    for (size_t i = 0; i < problem->seed_count; i++)
        ledger_offer(ledger, problem->seeds[i]);
    return search;
}

void search_free(Search *search)
{
    if (search == NULL)
        return;
    space_close(&search->strategy.ledger.space);
    arena_free(&search->arena);
    free(search);
}

/* Has the strategy offer a batch, and returns why it did not, if so. */
static SearchState propose(Search *search)
{
    StrategyState *strategy = &search->strategy;
    const Ledger *ledger = &strategy->ledger;
    if (ledger->told >= ledger->budget)
        return SEARCH_SPENT_BUDGET;

    size_t patience = search->settings.stagnation;
    strategy->is_stagnant = patience > 0 && ledger->told - ledger->improved_at >= patience;
    bool has_seeds = ledger_pending(ledger) > 0;
    if (!strategy->is_stagnant || search->methods->polishes)
        search->phase = search->methods->propose(strategy);
    if (has_seeds)
        search->phase = "seed";

    if (ledger_pending(ledger) > 0)
        return SEARCH_RUNNING;
    return strategy->is_stagnant ? SEARCH_STAGNATED : SEARCH_EXHAUSTED;
}

SearchBatch search_ask(Search *search)
{
    const Ledger *ledger = &search->strategy.ledger;
    if (search->state == SEARCH_RUNNING && search->batch.count == 0) {
        search->state = propose(search);
        for (size_t i = ledger->told; i < ledger->trials.count; i++)
            ARRAY_PUSH(&search->arena, &search->batch, ledger->trials.items[i].asked);
    }
    return (SearchBatch){search->batch.items, search->batch.count, search->phase};
}

void search_tell(Search *search, const double *fitness)
{
    assert(search->batch.count > 0);
    size_t first = search->strategy.ledger.told;
    ledger_record(&search->strategy.ledger, fitness);
    search->methods->absorb(&search->strategy, first);
    search->batch.count = 0;
}

SearchStatus search_status(const Search *search)
{
    const Ledger *ledger = &search->strategy.ledger;
    const Population *population = &search->strategy.population;
    SearchStatus status = {
        .state = search->state,
        .evaluations = ledger->told,
        .restarts = search->strategy.restarts,
        .diversity = population_diversity(population, ledger),
    };
    if (ledger->told > 0) {
        status.best = ledger->trials.items[ledger->best].asked;
        status.best_fitness = ledger->trials.items[ledger->best].fitness;
        status.median_fitness = status.best_fitness;
    }
    if (population->count > 0)
        status.median_fitness = population->items[population->count / 2].fitness;
    return status;
}

const char *search_state_name(SearchState state)
{
    static const char *const names[] = {
        [SEARCH_RUNNING] = "running",
        [SEARCH_SPENT_BUDGET] = "budget",
        [SEARCH_STAGNATED] = "stagnation",
        [SEARCH_EXHAUSTED] = "exhausted",
    };
    return names[state];
}
