/* local.c: randomised local search. It tries a few random moves from the current candidate, and
 * takes the best if it is no worse. All that was ever tried is tabu, so it crosses a plateau
 * without circling; once every move is tabu, it jumps a few moves away and climbs again. */
#include "ga/numbers.h"
#include "ga/operators.h"
#include "ga/strategies/strategy.h"

#define NUMBER_STEP 0.2

enum {
    BATCH_SIZE = 8,
    MOVE_ATTEMPTS = 2000,
    JUMP_MOVES = 4,
};

static void offer_moves(Ledger *ledger, Candidate current, size_t moves)
{
    for (size_t i = 0; i < MOVE_ATTEMPTS && ledger_wants(ledger, BATCH_SIZE); i++) {
        Candidate moved = current;
        for (size_t move = 0; move < moves; move++)
            mutate_once(&moved, ledger->space.problem.free_toggles, &ledger->random);
        if (ledger->space.problem.numbers != NULL)
            mutate_numbers(ledger->space.problem.numbers, &moved, NUMBER_STEP, &ledger->random);
        ledger_offer(ledger, moved);
    }
}

static const char *propose(StrategyState *state)
{
    Ledger *ledger = &state->ledger;
    if (ledger->told == 0) {
        ledger_offer_random(ledger, BATCH_SIZE);
        return "random";
    }
    offer_moves(ledger, ledger->trials.items[state->population.items[0].trial].genome, 1);
    if (ledger_pending(ledger) > 0)
        return "climb";

    offer_moves(ledger, ledger->trials.items[ledger->best].genome, JUMP_MOVES);
    ledger_offer_random(ledger, BATCH_SIZE);
    if (ledger_pending(ledger) > 0) {
        state->population.count = 0;
        state->restarts++;
    }
    return "restart";
}

/* The population is the current candidate, followed by its latest rivals. */
static void absorb(StrategyState *state, size_t first)
{
    if (state->population.count > 1)
        state->population.count = 1;
    population_add(&state->population, &state->ledger, first);
}

const StrategyMethods local_strategy = {.propose = propose, .absorb = absorb};
