/* genetic.c: the default search. Parents and children compete for the places in the population.
 * Survivors are kept some moves apart, by a spacing that shrinks as the budget is spent (Segura and
 * others, 2016), so that the search explores first and converges last. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ga/forecast.h"
#include "ga/numbers.h"
#include "ga/operators.h"
#include "ga/strategies/strategy.h"

#define ROOT_BUDGET_FOR_A_GROUP 14.0

/* The deviation of a mutation of numbers, at the start and at the end of the budget. */
#define FIRST_STEP 0.4
#define LAST_STEP 0.1

enum {
    SIBLING_COUNT = 16,
    FURTHER_MUTATIONS = 8,

    /* Unless it is set, a population is a whole number of groups, by the root of the budget. */
    GROUP_SIZE = 8,
    MOST_GROUPS = 16,
};

typedef struct {
    size_t size;
    size_t numeric; /* how many children of a generation vary the numbers, and not the ordering */
    size_t carrier; /* the best trial in which the numbers act, or SIZE_MAX */
    Forecast *forecast;
    size_t stalled; /* generations since the population's best improved */
} Genetic;

typedef struct {
    Candidate candidate;
    double promise;
} Prospect;

/* Small populations climb fastest, and large ones make better use of batches and workers. */
static size_t population_size(const SearchSettings *settings)
{
    if (settings->population > 0)
        return settings->population;
    double groups = round(sqrt((double)settings->budget) / ROOT_BUDGET_FOR_A_GROUP);
    return GROUP_SIZE * (size_t)fmin(fmax(groups, 1), MOST_GROUPS);
}

/* A number counts for as much as four letters. */
static size_t numeric_share(const SearchProblem *problem, size_t size)
{
    size_t numbers = 4 * numbers_free_count(problem->numbers);
    size_t all = numbers + problem->letter_count;
    size_t share = (size * numbers + all - 1) / all;
    return share < size ? share : size - 1;
}

static Genetic *genetic_of(StrategyState *state)
{
    if (state->memory == NULL) {
        Arena *arena = state->ledger.arena;
        Genetic *genetic = ARENA_NEW(arena, Genetic, 1);
        genetic->size = population_size(state->settings);
        genetic->numeric = numeric_share(&state->ledger.space.problem, genetic->size);
        genetic->carrier = SIZE_MAX;
        genetic->forecast = forecast_new(arena, state->ledger.space.problem.letter_count);
        state->memory = genetic;
    }
    return state->memory;
}

static Candidate cross(StrategyState *state)
{
    const SearchSettings *settings = state->settings;
    Ledger *ledger = &state->ledger;
    Candidate child = population_tournament(&state->population, ledger, settings->tournament);
    double choice = random_fraction(&ledger->random);
    if (choice >= settings->order_crossover + settings->mapped_crossover)
        return child;

    Candidate mate = population_tournament(&state->population, ledger, settings->tournament);
    size_t cut = random_below(&ledger->random, child.ordering.length);
    size_t other_cut = random_below(&ledger->random, child.ordering.length);
    size_t start = cut < other_cut ? cut : other_cut;
    size_t end = cut + other_cut - start + 1;
    child.ordering = choice < settings->order_crossover
                         ? crossover_order(&child.ordering, &mate.ordering, start, end)
                         : crossover_mapped(&child.ordering, &mate.ordering, start, end);
    child.toggles ^= (child.toggles ^ mate.toggles) & (uint8_t)random_next(&ledger->random);
    return child;
}

static void mutate(StrategyState *state, Candidate *child)
{
    Random *random = &state->ledger.random;
    uint8_t free_toggles = state->ledger.space.problem.free_toggles;
    if (random_chance(random, state->settings->insert_mutation))
        mutate_insert(&child->ordering, random);
    if (random_chance(random, state->settings->swap_mutation))
        mutate_swap(&child->ordering, random);
    if (random_below(random, child->ordering.length + 1U) <
        (size_t)__builtin_popcount(free_toggles))
        mutate_toggle(child, free_toggles, random);
}

/* A child that is allowed and new, if a few mutations give one. */
static bool conceive(StrategyState *state, Candidate *child)
{
    *child = cross(state);
    for (size_t round = 0; round < FURTHER_MUTATIONS; round++) {
        mutate(state, child);
        if (ledger_would_take(&state->ledger, child))
            return true;
    }
    return false;
}

static Prospect appraise(StrategyState *state, Candidate candidate)
{
    Candidate canonical = space_canonical(&state->ledger.space, &candidate);
    return (Prospect){candidate, forecast_promise(genetic_of(state)->forecast, &canonical)};
}

/* An evaluation costs far more than a guess, so each child is the most promising of several. */
static void breed(StrategyState *state, size_t size)
{
    for (size_t i = 0; i < 2 * size && ledger_wants(&state->ledger, size); i++) {
        Prospect best = {.promise = -HUGE_VAL};
        for (size_t sibling = 0; sibling < SIBLING_COUNT; sibling++) {
            Candidate child;
            if (!conceive(state, &child))
                continue;
            Prospect prospect = appraise(state, child);
            if (prospect.promise > best.promise)
                best = prospect;
        }
        if (best.promise > -HUGE_VAL)
            ledger_offer(&state->ledger, best.candidate);
    }
}

static Candidate blend_two(StrategyState *state)
{
    size_t tournament = state->settings->tournament;
    Candidate child = population_tournament(&state->population, &state->ledger, tournament);
    Candidate mate = population_tournament(&state->population, &state->ledger, tournament);
    crossover_numbers(state->ledger.space.problem.numbers, &child, &mate);
    return child;
}

/* The canonical form clears the numbers of letters that cannot act. */
static bool numbers_act(const Ledger *ledger, const Candidate *candidate)
{
    const NumberSpace *space = ledger->space.problem.numbers;
    Candidate canonical = space_canonical(&ledger->space, candidate);
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        if (space->freedoms[i] != NUMBER_FIXED && canonical.numbers[i] != 0)
            return true;
    }
    return false;
}

/* So that numbers are still tuned while they do too badly to stay in the population. */
static void update_carrier(Genetic *genetic, const Ledger *ledger, size_t first)
{
    const Trial *trials = ledger->trials.items;
    for (size_t i = first; genetic->numeric > 0 && i < ledger->told; i++) {
        if ((genetic->carrier == SIZE_MAX ||
             trials[i].fitness <= trials[genetic->carrier].fitness) &&
            numbers_act(ledger, &trials[i].genome))
            genetic->carrier = i;
    }
}

/* These children have one parent's ordering and options, and the mean of four parents' numbers,
 * which cancels what the parents owe to luck. They come as twins that are mutated in opposite
 * directions, so that one goes downhill (Brockhoff and others, 2010). */
static void breed_numbers(StrategyState *state, size_t size)
{
    Ledger *ledger = &state->ledger;
    const NumberSpace *space = ledger->space.problem.numbers;
    double spent = (double)ledger->told / (double)ledger->budget;
    double step = FIRST_STEP + (LAST_STEP - FIRST_STEP) * spent;
    for (size_t i = 0; i < size && ledger_wants(ledger, size); i++) {
        Candidate child = blend_two(state);
        Candidate mate = blend_two(state);
        crossover_numbers(space, &child, &mate);
        size_t carrier = genetic_of(state)->carrier;
        if (carrier != SIZE_MAX && !numbers_act(ledger, &child))
            child = ledger->trials.items[carrier].genome;
        Candidate twin = child;
        Random same = ledger->random;
        mutate_numbers(space, &child, step, &ledger->random);
        mutate_numbers(space, &twin, -step, &same);
        ledger_offer(ledger, child);
        if (ledger_wants(ledger, size))
            ledger_offer(ledger, twin);
    }
}

/* The first generation's, about the first seed, however many seeds there are. */
static void scatter_numbers(Ledger *ledger, size_t count)
{
    for (size_t i = 0; i < count && ledger->trials.count > 0; i++) {
        Candidate child = ledger->trials.items[0].genome;
        mutate_numbers(ledger->space.problem.numbers, &child, FIRST_STEP, &ledger->random);
        ledger_offer(ledger, child);
    }
}

static int compare_prospects(const void *left_prospect, const void *right_prospect)
{
    const Prospect *left = left_prospect;
    const Prospect *right = right_prospect;
    if (left->promise != right->promise)
        return left->promise > right->promise ? -1 : 1;
    return memcmp(&left->candidate, &right->candidate, sizeof(Candidate));
}

/* Offers the most promising untried candidates that are one insertion or flip from the best. */
static void polish(StrategyState *state, size_t size)
{
    Ledger *ledger = &state->ledger;
    size_t length = ledger->space.problem.letter_count;
    size_t insertions = length * length;
    Prospect prospects[MAX_NEIGHBOURS];
    size_t count = 0;
    for (size_t move = 0; move < insertions + TOGGLE_BITS; move++) {
        Candidate neighbour = ledger->trials.items[ledger->best].genome;
        if (move < insertions)
            ordering_move(&neighbour.ordering, move / length, move % length);
        else
            neighbour.toggles ^= (uint8_t)(1U << (move - insertions));
        if (ledger_would_take(ledger, &neighbour))
            prospects[count++] = appraise(state, neighbour);
    }
    qsort(prospects, count, sizeof *prospects, compare_prospects);
    for (size_t i = 0; i < count && ledger_wants(ledger, size); i++)
        ledger_offer(ledger, prospects[i].candidate);
}

static bool is_time_to_polish(const StrategyState *state)
{
    double left = (double)(state->ledger.budget - state->ledger.told);
    double share = state->settings->polish;
    return share > 0 && (state->is_stagnant || left <= share * (double)state->ledger.budget);
}

static const char *propose(StrategyState *state)
{
    Genetic *genetic = genetic_of(state);
    Ledger *ledger = &state->ledger;
    if (ledger->told == 0) {
        scatter_numbers(ledger, genetic->numeric);
        ledger_offer_random(ledger, genetic->size);
        return "random";
    }
    forecast_fit(genetic->forecast, ledger, &state->population);
    if (is_time_to_polish(state)) {
        if (!state->is_stagnant)
            breed_numbers(state, genetic->numeric);
        polish(state, genetic->size);
        if (ledger_pending(ledger) > 0)
            return "polish";
    }
    if (state->is_stagnant)
        return NULL;
    if (state->settings->restart_after == 0 || genetic->stalled < state->settings->restart_after) {
        breed_numbers(state, genetic->numeric);
        breed(state, genetic->size);
        if (ledger_pending(ledger) > 0)
            return "breed";
    }
    ledger_offer_random(ledger, genetic->size);
    if (ledger_pending(ledger) > 0) {
        state->population.count = 0;
        state->restarts++;
    }
    return "restart";
}

/* Whether the member is too like one of the first `kept`. Equal fitness nearly always means that
 * two orderings differ only where it does not matter. */
static bool is_crowded(const StrategyState *state, size_t kept, Individual member, double spacing)
{
    const Trial *trials = state->ledger.trials.items;
    for (size_t i = 0; i < kept; i++) {
        Individual rival = state->population.items[i];
        size_t moves = candidate_distance(&trials[rival.trial].asked, &trials[member.trial].asked);
        if (rival.fitness == member.fitness || (double)moves < spacing)
            return true;
    }
    return false;
}

/* Children that vary the numbers share their orderings, so the spacing shrinks by their share. */
static void select_survivors(StrategyState *state, size_t size, size_t numeric)
{
    const Ledger *ledger = &state->ledger;
    Population *population = &state->population;
    double budget_left = 1 - (double)ledger->told / (double)ledger->budget;
    double letters = (double)(ledger->space.problem.letter_count * (size - numeric)) / (double)size;
    double spacing = state->settings->diversity * budget_left * letters;
    spacing = numeric > 0 ? floor(spacing) : spacing;

    size_t kept = 0;
    for (size_t i = 0; i < population->count && kept < size; i++) {
        Individual member = population->items[i];
        if (!is_crowded(state, kept, member, kept < state->settings->elites ? 0 : spacing))
            population->items[kept++] = member;
    }
    population->count = kept;
}

static void absorb(StrategyState *state, size_t first)
{
    Genetic *genetic = genetic_of(state);
    Population *population = &state->population;
    bool is_new = population->count == 0;
    double best_before = is_new ? HUGE_VAL : population->items[0].fitness;
    population_add(population, &state->ledger, first);
    update_carrier(genetic, &state->ledger, first);
    select_survivors(state, genetic->size, genetic->numeric);
    bool progressed = is_new || population->items[0].fitness < best_before;
    genetic->stalled = progressed ? 0 : genetic->stalled + 1;
}

const StrategyMethods genetic_strategy = {.propose = propose, .absorb = absorb, .polishes = true};
