/* pool.h: the candidates that a decision tree's leaves first choose from. */
#ifndef TUNE_POLICY_POOL_H
#define TUNE_POLICY_POOL_H
#include "base/key_table.h"
#include "tune/policy/learn.h"

/* Start from {.request, .filter, .seen.arena, .random}. */
typedef struct {
    const PolicyRequest *request;
    ConstraintFilter *filter;
    Random random;
    KeyTable seen; /* canonical forms */
    ARRAY(Candidate) candidates;
} Pool;

enum {
    POOL_WINNER, /* the index of the request's winner */
};

/* Gathers about `size` distinct candidates that keep the constraints. */
void pool_fill(Pool *pool, size_t size);

/* False if the candidate breaks a constraint, or is equivalent to one that the pool has. */
bool pool_add(Pool *pool, Candidate candidate);

/* The candidate with one letter moved, or now and then an option switched that the search tried. */
Candidate pool_neighbour(Pool *pool, Candidate candidate);
#endif
