/* numbers.h: crossover and mutation for a candidate's free numbers. Positive ones are treated on a
 * logarithmic scale. Only arithmetic and square roots are used, so all machines agree. */
#ifndef GA_NUMBERS_H
#define GA_NUMBERS_H
#include "base/ordering.h"

/* 0 for NULL. */
size_t numbers_free_count(const NumberSpace *space);

/* Moves the child's numbers half way to the mate's. Both must have been through the space. */
void crossover_numbers(const NumberSpace *space, Candidate *child, const Candidate *mate);

/* Moves each free number by a bell-shaped amount, whose deviation is about `step` times its size.
 * With the same random numbers, `-step` moves each the opposite way. */
void mutate_numbers(const NumberSpace *space, Candidate *candidate, double step, Random *random);
#endif
