#include "ga/numbers.h"

#include <math.h>

/* A signed number moves as if it were this much larger, so that it can pass 0. */
#define SIGNED_SIZE 0.7

size_t numbers_free_count(const NumberSpace *space)
{
    size_t count = 0;
    for (size_t i = 0; space != NULL && i < CANDIDATE_NUMBERS; i++)
        count += space->freedoms[i] != NUMBER_FIXED;
    return count;
}

void crossover_numbers(const NumberSpace *space, Candidate *child, const Candidate *mate)
{
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        double own = number_value(child->numbers[i]);
        double other = number_value(mate->numbers[i]);
        if (space->freedoms[i] == NUMBER_POSITIVE)
            child->numbers[i] = number_of(sqrt(fabs(own * other)));
        else if (space->freedoms[i] == NUMBER_SIGNED)
            child->numbers[i] = number_of((own + other) / 2);
    }
}

/* Nearly normal, with a deviation of 1. */
static double random_bell(Random *random)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += 2 * random_fraction(random) - 1;
    return sum;
}

void mutate_numbers(const NumberSpace *space, Candidate *candidate, double step, Random *random)
{
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++) {
        if (space->freedoms[i] == NUMBER_FIXED)
            continue;
        double value = number_value(candidate->numbers[i]);
        double change = step * random_bell(random);
        if (space->freedoms[i] == NUMBER_SIGNED)
            value += change * (SIGNED_SIZE + fabs(value) / 2);
        else /* by a factor that is close to e^change, and is inverted by -change */
            value = fmax(value * (change + sqrt(1 + change * change)), NUMBER_LEAST);
        candidate->numbers[i] = number_of(value);
    }
}
