/* allocator_checks.h: what must hold of the allocator on any method that has a plan. */
#ifndef TESTS_SUPPORT_ALLOCATOR_CHECKS_H
#define TESTS_SUPPORT_ALLOCATOR_CHECKS_H
#include "lsra/allocator.h"

/* Under the default candidate and a few random ones: the checker accepts the code, and the batch
 * and the ordering's canonical form give the plain allocator's score. */
bool allocator_is_sound(Arena *arena, const Method *method, const Plan *plan, Random *random,
                        Diag *diag);

/* Part of that: enough orderings to be merged, in short stretches, get their plain scores. */
bool merging_is_exact(Arena *arena, const Plan *plan, Random *random, Diag *diag);

/* For fuzzers: unless `holds`, prints the Diag and aborts. */
void abort_unless(bool holds, const Diag *diag);

/* One or two cost heuristics with weights of either sign, and any options and thresholds. */
Candidate random_policy(Random *random);

/* With a letter moved, and each number a little changed. */
Candidate random_neighbour(Candidate candidate, Random *random);
#endif
