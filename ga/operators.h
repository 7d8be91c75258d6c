/* operators.h: ways to make one permutation from others, and to measure how far apart they are. */
#ifndef GA_OPERATORS_H
#define GA_OPERATORS_H
#include "base/ordering.h"

enum {
    TOGGLE_BITS = 8,                                                          /* of a Candidate */
    MAX_NEIGHBOURS = ORDERING_MAX_LENGTH * ORDERING_MAX_LENGTH + TOGGLE_BITS, /* one move away */
};

/* Both keep `first`'s letters at positions from `start` up to `end`. Order crossover (Davis, 1985)
 * fills the other places from the left in `second`'s order. Partially mapped crossover (Goldberg
 * and Lingle, 1985) leaves `second`'s letters where they are if it can. */
Ordering crossover_order(const Ordering *first, const Ordering *second, size_t start, size_t end);
Ordering crossover_mapped(const Ordering *first, const Ordering *second, size_t start, size_t end);

/* These change any ordering of two letters or more. */
void mutate_insert(Ordering *ordering, Random *random);
void mutate_swap(Ordering *ordering, Random *random);

/* Flips one of the bits in `free_toggles`, if there is any. */
void mutate_toggle(Candidate *candidate, uint8_t free_toggles, Random *random);

/* One insertion, swap or flip. */
void mutate_once(Candidate *candidate, uint8_t free_toggles, Random *random);

/* The fewest insertions and flips that turn one into the other. */
size_t candidate_distance(const Candidate *left, const Candidate *right);
#endif
