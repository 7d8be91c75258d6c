/* random_examples.h: seeded problems for regex inference, for its tests and benchmarks. */
#ifndef TESTS_SUPPORT_RANDOM_EXAMPLES_H
#define TESTS_SUPPORT_RANDOM_EXAMPLES_H
#include "base/random.h"
#include "rei/examples.h"

typedef struct {
    size_t alphabet; /* the first letters from a */
    size_t max_length;
    size_t count;           /* at most; half of them positive */
    size_t planted_letters; /* a random regex with this many labels the words; if 0, a coin does */
} ExampleShape;

Examples random_examples(Arena *arena, const ExampleShape *shape, Random *random);
#endif
