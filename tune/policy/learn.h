/* learn.h: learns an ordering for each kind of method. docs/per-method.md gives the method. */
#ifndef TUNE_POLICY_LEARN_H
#define TUNE_POLICY_LEARN_H
#include "db/policy.h"
#include "fitness/evaluator.h"
#include "ga/constraints.h"

typedef struct {
    Evaluator *evaluator;     /* of RyuJIT's 17 heuristics */
    const Features *features; /* by the evaluator's method index */

    /* Ascending indices. The held-out methods are scored only once the tree is final. */
    const uint32_t *train;
    size_t train_count;
    const uint32_t *holdout;
    size_t holdout_count;

    Candidate winner;
    const Candidate *others; /* the search's good candidates, best first */
    size_t other_count;
    const Constraints *constraints; /* or NULL */

    size_t budget; /* about how many passes over the training methods to spend */
    uint64_t seed;
    const Progress *progress;
} PolicyRequest;

/* The tree is a single leaf that holds the winner, if no split earns its place. */
bool policy_learn(const PolicyRequest *request, Policy *policy, Diag *diag);
#endif
