/* orderings.h: what is known of orderings of RyuJIT's heuristics without allocating anything. */
#ifndef LSRA_ORDERINGS_H
#define LSRA_ORDERINGS_H
#include "base/ordering.h"

enum {
    PUBLISHED_ORDERING_COUNT = 7,
};

typedef struct {
    const char *tuned_on;
    Ordering ordering;
} PublishedOrdering;

/* The winners of the .NET team's experiment. */
PublishedOrdering published_ordering(size_t index);

/* RyuJIT's name, such as "BEST_FIT", and a few words on what the heuristic keeps. 0 is A. */
const char *heuristic_name(uint8_t heuristic);
const char *heuristic_summary(uint8_t heuristic);

/* An ordering that allocates every method just as this one does. Orderings that differ only in
 * letters that cannot act have the same canonical form, and the default is its own. */
Ordering ordering_canonical(const Ordering *ordering);

/* Whether N or P may meet a vacant register, on which an unpatched RyuJIT asserts. */
bool ordering_asserts_in_ryujit(const Ordering *ordering);
#endif
