/* orderings.h: what is known of the allocator's candidates without allocating anything. */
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
const char *heuristic_name(uint8_t letter);
const char *heuristic_summary(uint8_t letter);

/* An ordering that allocates every method just as this one does. Orderings that differ only in
 * letters that cannot act have the same canonical form, and the default is its own. */
Ordering ordering_canonical(const Ordering *ordering);

/* The same, and it clears the numbers that nothing reads. */
Candidate candidate_canonical(const Candidate *candidate);

/* Whether a Checked RyuJIT, as it is, runs the first 17 letters of the candidate's canonical form
 * as we run the candidate: it has no genes, and no assertion can fail. */
bool candidate_runs_unpatched(const Candidate *candidate);
bool ordering_asserts_in_ryujit(const Ordering *ordering);

/* The set of letters that must precede this one, if it can act, for no assertion to fail. */
uint32_t unpatched_predecessors(uint8_t letter);
#endif
