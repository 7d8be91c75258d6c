/* random_method.h: seeded random targets, and random methods that some allocation satisfies. */
#ifndef TESTS_SUPPORT_RANDOM_METHOD_H
#define TESTS_SUPPORT_RANDOM_METHOD_H
#include "base/random.h"
#include "ir/corpus.h"

/* Two classes, each with 3 to 10 allocatable registers (half of them have 3 or 4) and perhaps one
 * that is not. A class may have pairs, and may have an exchange. */
const Target *random_target(Arena *arena, Random *random);

/* A finished method of about `size` instructions, for any target. Across seeds it has every
 * feature of method.h: irreducible loops, critical edges, switches, handlers, unreachable and empty
 * blocks, undefined values, calls, copies, constants, and every kind of operand. */
Method random_method(Arena *arena, Random *random, const Target *target, size_t size);

/* `count` methods named m0, m1, ... of up to `size` instructions. */
Corpus random_corpus(Arena *arena, Random *random, const Target *target, size_t count, size_t size);
#endif
