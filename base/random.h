/* random.h: seeded random numbers (SplitMix64), the same on every machine. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any state is a good seed: Random random = {seed}. */
typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
size_t random_below(Random *random, size_t bound); /* bound > 0 */
double random_fraction(Random *random);            /* in [0, 1) */
bool random_chance(Random *random, double probability);
#endif
