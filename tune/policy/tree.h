/* tree.h: fits a decision tree to a table of what each choice costs each method. */
#ifndef TUNE_POLICY_TREE_H
#define TUNE_POLICY_TREE_H
#include "db/policy.h"

typedef struct {
    Features features;
    const double *costs; /* by choice; they add up over methods */
    uint64_t group;      /* related methods share it, and stay in one fold */
} TreeSample;

typedef struct {
    const TreeSample *samples;
    size_t sample_count;
    size_t choice_count; /* among equals, the earlier choice is taken */
} TreeProblem;

/* Sets the nodes of `policy` but for what leaves hold, and gives the choice of leaf i in
 * choices[i]. Cross-validation decides how many leaves there are. */
void policy_tree_fit(const TreeProblem *problem, Policy *policy, size_t choices[POLICY_MAX_NODES]);
#endif
