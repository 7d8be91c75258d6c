/* article.c: the genetic algorithm of the .NET team's experiment (lsra-heuristic-tuning.md in
 * dotnet/runtime). As printed, it makes children that repeat and lose letters; here they are
 * repaired into permutations. The article gives no tournament size. */
#include "ga/strategies/strategy.h"

enum {
    COMMUNITY_SIZE = 100,
    PAIRS_IN_A_GENERATION = 100,
    TOURNAMENT_SIZE = 3,
};

static void exchange(Ordering *left, Ordering *right, size_t position)
{
    uint8_t letter = left->step[position];
    left->step[position] = right->step[position];
    right->step[position] = letter;
}

/* Replaces each letter's second occurrence with a missing letter, taken in the parent's order. */
static void repair(Ordering *child, const Ordering *parent)
{
    uint32_t present = 0;
    for (size_t i = 0; i < child->length; i++)
        present |= 1U << child->step[i];

    uint32_t met = 0;
    size_t source = 0;
    for (size_t i = 0; i < child->length; i++) {
        if (met >> child->step[i] & 1) {
            while (present >> parent->step[source] & 1)
                source++;
            child->step[i] = parent->step[source++];
        }
        met |= 1U << child->step[i];
    }
}

static void offer_pair(StrategyState *state)
{
    Ledger *ledger = &state->ledger;
    Candidate parents[2];
    for (size_t i = 0; i < 2; i++)
        parents[i] = population_tournament(&state->population, ledger, TOURNAMENT_SIZE);

    Candidate children[2] = {parents[0], parents[1]};
    size_t length = ledger->space.problem.letter_count;
    size_t cut = random_below(&ledger->random, length);
    for (size_t position = 0; position < cut; position++)
        exchange(&children[0].ordering, &children[1].ordering, position);
    exchange(&children[0].ordering, &children[1].ordering, random_below(&ledger->random, length));

    for (size_t i = 0; i < 2; i++) {
        repair(&children[i].ordering, &parents[i].ordering);
        ledger_offer(ledger, children[i]);
    }
}

static const char *propose(StrategyState *state)
{
    if (state->ledger.told == 0) {
        ledger_offer_random(&state->ledger, COMMUNITY_SIZE);
        return "random";
    }
    for (size_t pair = 0; pair < PAIRS_IN_A_GENERATION; pair++)
        offer_pair(state);
    return "breed";
}

static void absorb(StrategyState *state, size_t first)
{
    population_add(&state->population, &state->ledger, first);
    if (state->population.count > COMMUNITY_SIZE)
        state->population.count = COMMUNITY_SIZE;
}

const StrategyMethods article_strategy = {.propose = propose, .absorb = absorb};
