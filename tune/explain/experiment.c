#include "tune/explain/experiment.h"

#include <math.h>

#include "ga/ledger.h"
#include "ga/operators.h"

enum {
    FITTING_ROUNDS = 20,
    FRESH_ROUNDS = 7,
    SMALLEST_ROUND = 4,
    RANDOM_ONE_IN = 10,
    ATTEMPTS = 20, /* for each ordering wanted */
    NEAR_MISS_MOVES = 2,
};

static const double first_reach = 4;
static const double least_reach = 1.5;

typedef struct {
    const Experiment *experiment;
    Evidence *evidence;
    Ledger ledger;
    size_t round_size;
    ARRAY(Candidate) winners; /* the latest last */
    ARRAY(bool) is_near;      /* by trial: whether it was made by few moves from a winner */
    double reach;             /* the most moves in a perturbation */
    size_t parent_count;      /* how many of the latest winners are perturbed */
    size_t near_misses;
} Sampler;

static void offer(Sampler *sampler, Candidate candidate, bool is_near)
{
    if (ledger_offer(&sampler->ledger, candidate))
        ARRAY_PUSH(sampler->ledger.arena, &sampler->is_near, is_near);
}

static void offer_perturbed(Sampler *sampler)
{
    Random *random = &sampler->ledger.random;
    size_t count = sampler->winners.count;
    size_t recent = count < sampler->parent_count ? count : sampler->parent_count;
    Candidate child = sampler->winners.items[count - 1 - random_below(random, recent)];
    size_t moves = 1 + (size_t)(random_fraction(random) * sampler->reach);
    for (size_t move = 0; move < moves; move++)
        mutate_insert(&child.ordering, random);
    offer(sampler, child, moves <= NEAR_MISS_MOVES);
}

static void offer_round(Sampler *sampler)
{
    Ledger *ledger = &sampler->ledger;
    size_t size = sampler->round_size;
    for (size_t i = 0; i < size * ATTEMPTS && ledger_wants(ledger, size); i++) {
        if (sampler->winners.count == 0 || random_below(&ledger->random, RANDOM_ONE_IN) == 0)
            offer(sampler, space_sample(&ledger->space, &ledger->random), false);
        else
            offer_perturbed(sampler);
    }
}

static bool measure_round(Sampler *sampler, Observations *observations, Diag *diag)
{
    const Experiment *experiment = sampler->experiment;
    Ledger *ledger = &sampler->ledger;
    size_t first = ledger->told;
    size_t count = ledger_pending(ledger);
    if (count == 0)
        return true;
    progress_step(experiment->progress, "explaining", first, ledger->budget, NULL);

    Candidate *candidates = ARENA_NEW(ledger->arena, Candidate, count);
    double *fitness = ARENA_NEW(ledger->arena, double, count);
    for (size_t i = 0; i < count; i++)
        candidates[i] = ledger->trials.items[first + i].asked;
    if (!experiment->oracle.measure(experiment->oracle.context, candidates, count, fitness, diag))
        return false;
    ledger_record(ledger, fitness);

    /* Canonical forms put idle letters in one order, which a rule would mistake for a cause. */
    for (size_t i = first; i < first + count; i++) {
        const Trial *trial = &ledger->trials.items[i];
        char *word = arena_string(ledger->arena, ordering_text(&trial->genome.ordering).letters);
        ARRAY_PUSH(ledger->arena, observations, (Observation){word, trial->fitness});
    }
    return true;
}

/* Takes the winners from trial `first` on as parents, and returns their share of those trials. */
static double learn(Sampler *sampler, size_t first)
{
    const Ledger *ledger = &sampler->ledger;
    size_t winners_before = sampler->winners.count;
    for (size_t i = first; i < ledger->told; i++) {
        if (ledger->trials.items[i].fitness <= sampler->evidence->winner_threshold)
            ARRAY_PUSH(ledger->arena, &sampler->winners, ledger->trials.items[i].genome);
        else
            sampler->near_misses += sampler->is_near.items[i];
    }
    return (double)(sampler->winners.count - winners_before) /
           fmax((double)(ledger->told - first), 1);
}

/* The best, and others from the whole range of the search's winners. */
static void offer_known_winners(Sampler *sampler)
{
    const SearchProblem *problem = &sampler->experiment->problem;
    size_t stride = problem->seed_count / sampler->round_size + 1;
    for (size_t i = 0; i < problem->seed_count; i += stride)
        offer(sampler, problem->seeds[i], false);
}

static bool sample(Sampler *sampler, Diag *diag)
{
    Evidence *evidence = sampler->evidence;
    Ledger *ledger = &sampler->ledger;
    size_t fitted_count =
        ledger->budget - ledger->budget * FRESH_ROUNDS / (FITTING_ROUNDS + FRESH_ROUNDS);
    /* The latest winners have wandered furthest from the search's own. */
    sampler->parent_count = 2 * sampler->round_size;
    offer_known_winners(sampler);
    while (ledger_pending(ledger) > 0) {
        size_t first = ledger->told;
        if (!measure_round(sampler, &evidence->fitted, diag))
            return false;
        /* A sample teaches most when half of it wins. */
        double reach = sampler->reach * (0.5 + learn(sampler, first));
        sampler->reach = fmin(fmax(reach, least_reach), (double)ledger->space.problem.letter_count);
        if (ledger->told < fitted_count)
            offer_round(sampler);
    }

    /* With the parents and the reach now fixed, the fresh orderings are independent draws. */
    sampler->parent_count = SIZE_MAX;
    for (offer_round(sampler); ledger_pending(ledger) > 0; offer_round(sampler)) {
        if (!measure_round(sampler, &evidence->fresh, diag))
            return false;
    }
    progress_step(sampler->experiment->progress, "explaining", ledger->budget, ledger->budget,
                  NULL);
    return true;
}

bool experiment_run(Arena *arena, const Experiment *experiment, Evidence *evidence,
                    size_t *near_misses, Diag *diag)
{
    size_t round_size = experiment->samples / (FITTING_ROUNDS + FRESH_ROUNDS);
    Sampler sampler = {
        .experiment = experiment,
        .evidence = evidence,
        .ledger = {.arena = arena,
                   .random = {~experiment->seed},
                   .budget = experiment->samples,
                   .seen = {.arena = arena}},
        .round_size = round_size > SMALLEST_ROUND ? round_size : SMALLEST_ROUND,
        .reach = first_reach,
    };
    if (!space_open(&sampler.ledger.space, &experiment->problem, experiment->constraints,
                    &sampler.ledger.random, diag))
        return false;
    bool succeeded = sample(&sampler, diag);
    space_close(&sampler.ledger.space);
    *near_misses = sampler.near_misses;
    return succeeded;
}
