/* random.c: draws candidates at random, and learns nothing. */
#include "ga/strategies/strategy.h"

enum {
    BATCH_SIZE = 100,
};

static const char *propose(StrategyState *state)
{
    ledger_offer_random(&state->ledger, BATCH_SIZE);
    return "random";
}

static void absorb(StrategyState *state, size_t first)
{
    state->population.count = 0;
    population_add(&state->population, &state->ledger, first);
}

const StrategyMethods random_strategy = {.propose = propose, .absorb = absorb};
