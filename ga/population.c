#include "ga/population.h"

#include <stdlib.h>

static int compare_members(const void *left_member, const void *right_member)
{
    const Individual *left = left_member;
    const Individual *right = right_member;
    if (left->fitness != right->fitness)
        return left->fitness < right->fitness ? -1 : 1;
    return (left->trial < right->trial) - (left->trial > right->trial);
}

void population_add(Population *population, const Ledger *ledger, size_t first)
{
    for (size_t trial = first; trial < ledger->told; trial++)
        ARRAY_PUSH(ledger->arena, population,
                   (Individual){ledger->trials.items[trial].fitness, trial});
    qsort(population->items, population->count, sizeof(Individual), compare_members);
}

Candidate population_tournament(const Population *population, Ledger *ledger, size_t size)
{
    size_t winner = population->count - 1;
    for (size_t i = 0; i < size; i++) {
        size_t entrant = random_below(&ledger->random, population->count);
        if (entrant < winner)
            winner = entrant;
    }
    return ledger->trials.items[population->items[winner].trial].genome;
}

double population_diversity(const Population *population, const Ledger *ledger)
{
    size_t length = ledger->space.problem.letter_count;
    if (length < 2 || population->count == 0)
        return 0;

    size_t precedes[ORDERING_MAX_LENGTH][ORDERING_MAX_LENGTH] = {{0}};
    for (size_t i = 0; i < population->count; i++) {
        const uint8_t *step = ledger->trials.items[population->items[i].trial].asked.ordering.step;
        for (size_t later = 1; later < length; later++) {
            for (size_t earlier = 0; earlier < later; earlier++)
                precedes[step[earlier]][step[later]]++;
        }
    }
    size_t disagreements = 0;
    for (size_t left = 0; left < length; left++) {
        for (size_t right = 0; right < length; right++)
            disagreements += precedes[left][right] * precedes[right][left];
    }
    size_t comparisons = population->count * population->count * length * (length - 1);
    return 4 * (double)disagreements / (double)comparisons;
}
