/* policy.h: a run's decision tree, which picks an ordering from a method's features. */
#ifndef DB_POLICY_H
#define DB_POLICY_H
#include "base/ordering.h"
#include "db/database.h"
#include "ir/features.h"

enum {
    POLICY_MAX_DEPTH = 3,
    POLICY_MAX_NODES = (2 << POLICY_MAX_DEPTH) - 1,
};

/* Scores here are geometric means of ratios to the default ordering, and NAN over no methods. */
typedef struct {
    bool is_leaf;

    /* A method goes to node `low` if its feature is at most the threshold, and else to `high`. */
    Feature feature;
    uint32_t threshold;
    size_t low;
    size_t high;

    /* Of a leaf. */
    Candidate candidate;
    Candidate portable; /* the best that needs no option and that an unpatched RyuJIT accepts */
    size_t train_count;
    size_t holdout_count;
    double holdout;
    double single_holdout; /* the run's winner, on the same methods */
} PolicyNode;

typedef struct {
    double train;
    double holdout;
} PolicyScore;

typedef struct {
    PolicyNode nodes[POLICY_MAX_NODES]; /* the root is first, and children follow their parent */
    size_t node_count;

    PolicyScore single;   /* the run's winner */
    PolicyScore tree;     /* each method with its leaf's candidate */
    PolicyScore portable; /* each method with its leaf's portable candidate */
    PolicyScore headroom; /* each method with the best for it of `pool_size` candidates */
    size_t pool_size;

    /* The 95% interval of the tree's held-out score over the single winner's; NAN if the two
     * differ on too few methods. */
    double versus_low;
    double versus_high;
} Policy;

/* The index of the leaf that a method with these features reaches. */
static inline size_t policy_leaf(const Policy *policy, const Features *features)
{
    size_t index = 0;
    while (!policy->nodes[index].is_leaf) {
        const PolicyNode *node = &policy->nodes[index];
        index = features->value[node->feature] <= node->threshold ? node->low : node->high;
    }
    return index;
}

bool db_save_policy(Database *db, RunId run, const Policy *policy, Diag *diag);

/* The policy has no nodes if the run has none stored. */
bool db_read_policy(Database *db, RunId run, Policy *policy, Diag *diag);
#endif
