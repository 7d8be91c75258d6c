#include "base/random.h"

#include <assert.h>

uint64_t random_next(Random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = random->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

size_t random_below(Random *random, size_t bound)
{
    assert(bound > 0);
    return (size_t)(random_next(random) % bound);
}

double random_fraction(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

bool random_chance(Random *random, double probability)
{
    return random_fraction(random) < probability;
}
