/* A leaf takes the choice of least total cost, and the tree grows by the split that saves most.
 * That is the cost-sensitive tree of algorithm selection: predicting each method's best choice
 * would spend splits on methods to which the choice hardly matters. */
#include "tune/policy/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SPLITS = 5,
    FOLD_COUNT = 5,
    LEAST_LEAF_SAMPLES = 20,
    LEAST_LEAF_DIVISOR = 20, /* a leaf also holds at least this fraction of all samples */
};

/* Sums of the same costs in another order differ by less than this. */
static const double rounding = 1e-9;

typedef ARRAY(const TreeSample *) Samples;

typedef struct {
    double saving;
    Feature feature;
    uint32_t threshold;
} Split;

typedef struct {
    Samples samples;
    size_t depth;
    size_t choice;
    Split split; /* its best, were it to be split */
} Region;

typedef struct {
    Arena *arena;
    size_t choice_count;
    size_t least_leaf;
    Policy policy;
    Region regions[POLICY_MAX_NODES]; /* by node */
} Tree;

static size_t cheapest(const double *totals, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        if (totals[i] < totals[best] - rounding)
            best = i;
    }
    return best;
}

static int compare_feature(const void *left, const void *right, void *context)
{
    const TreeSample *first = *(const TreeSample *const *)left;
    const TreeSample *second = *(const TreeSample *const *)right;
    Feature feature = *(const Feature *)context;
    if (first->features.value[feature] != second->features.value[feature])
        return first->features.value[feature] < second->features.value[feature] ? -1 : 1;
    return (first > second) - (first < second);
}

static Split best_split_on(const Tree *tree, Region *region, Feature feature, const double *totals)
{
    Samples *samples = &region->samples;
    qsort_r(samples->items, samples->count, sizeof *samples->items, compare_feature, &feature);
    size_t count = tree->choice_count;
    double *low = ARENA_NEW(tree->arena, double, count);
    double *high = arena_copy(tree->arena, totals, count, sizeof *totals);

    Split best = {.feature = feature};
    for (size_t taken = 1; taken + tree->least_leaf <= samples->count; taken++) {
        const TreeSample *last = samples->items[taken - 1];
        for (size_t choice = 0; choice < count; choice++) {
            low[choice] += last->costs[choice];
            high[choice] -= last->costs[choice];
        }
        uint32_t value = last->features.value[feature];
        if (taken < tree->least_leaf || value == samples->items[taken]->features.value[feature])
            continue;
        double after = low[cheapest(low, count)] + high[cheapest(high, count)];
        double saving = totals[region->choice] - after;
        if (saving > best.saving + rounding)
            best = (Split){saving, feature, value};
    }
    return best;
}

static size_t add_leaf(Tree *tree, Samples samples, size_t depth)
{
    double *totals = ARENA_NEW(tree->arena, double, tree->choice_count);
    for (size_t i = 0; i < samples.count; i++) {
        for (size_t choice = 0; choice < tree->choice_count; choice++)
            totals[choice] += samples.items[i]->costs[choice];
    }

    size_t index = tree->policy.node_count++;
    tree->policy.nodes[index] = (PolicyNode){.is_leaf = true};
    Region *region = &tree->regions[index];
    *region = (Region){samples, depth, .choice = cheapest(totals, tree->choice_count)};
    if (depth == POLICY_MAX_DEPTH || samples.count < 2 * tree->least_leaf)
        return index;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        Split split = best_split_on(tree, region, feature, totals);
        if (split.saving > region->split.saving + rounding)
            region->split = split;
    }
    return index;
}

/* Makes the split that saves most, if any saves anything. */
static void grow(Tree *tree)
{
    size_t best = 0;
    for (size_t i = 1; i < tree->policy.node_count; i++) {
        if (tree->regions[i].split.saving > tree->regions[best].split.saving)
            best = i;
    }
    Region *region = &tree->regions[best];
    Split split = region->split;
    if (split.saving == 0)
        return;

    Samples low = {0};
    Samples high = {0};
    for (size_t i = 0; i < region->samples.count; i++) {
        const TreeSample *sample = region->samples.items[i];
        Samples *side = sample->features.value[split.feature] <= split.threshold ? &low : &high;
        ARRAY_PUSH(tree->arena, side, sample);
    }
    region->split.saving = 0;
    PolicyNode *node = &tree->policy.nodes[best];
    *node = (PolicyNode){.feature = split.feature, .threshold = split.threshold};
    node->low = add_leaf(tree, low, region->depth + 1);
    node->high = add_leaf(tree, high, region->depth + 1);
}

/* A tree of one leaf, over all samples but those of one fold. */
static Tree plant(Arena *arena, const TreeProblem *problem, size_t fold_left_out)
{
    Samples samples = {0};
    for (size_t i = 0; i < problem->sample_count; i++) {
        if (problem->samples[i].group % FOLD_COUNT != fold_left_out)
            ARRAY_PUSH(arena, &samples, &problem->samples[i]);
    }
    Tree tree = {arena, problem->choice_count, .least_leaf = samples.count / LEAST_LEAF_DIVISOR};
    if (tree.least_leaf < LEAST_LEAF_SAMPLES)
        tree.least_leaf = LEAST_LEAF_SAMPLES;
    add_leaf(&tree, samples, 0);
    return tree;
}

/* By sample: what it cost under trees of 0 to MAX_SPLITS splits that were fitted without it. */
typedef struct {
    double by_splits[MAX_SPLITS + 1];
} UnseenCosts;

static UnseenCosts *cross_validate(Arena *arena, const TreeProblem *problem)
{
    UnseenCosts *unseen = ARENA_NEW(arena, UnseenCosts, problem->sample_count);
    for (size_t fold = 0; fold < FOLD_COUNT; fold++) {
        Tree tree = plant(arena, problem, fold);
        for (size_t splits = 0; splits <= MAX_SPLITS; splits++) {
            for (size_t i = 0; i < problem->sample_count; i++) {
                const TreeSample *sample = &problem->samples[i];
                if (sample->group % FOLD_COUNT != fold)
                    continue;
                size_t leaf = policy_leaf(&tree.policy, &sample->features);
                unseen[i].by_splits[splits] = sample->costs[tree.regions[leaf].choice];
            }
            grow(&tree);
        }
    }
    return unseen;
}

/* Whether the larger tree saves more than one standard error of the paired differences. */
static bool earns_its_size(const UnseenCosts *unseen, size_t count, size_t smaller, size_t larger)
{
    double saving = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double difference = unseen[i].by_splits[smaller] - unseen[i].by_splits[larger];
        saving += difference;
        squares += difference * difference;
    }
    return saving > sqrt(squares) + rounding;
}

void policy_tree_fit(const TreeProblem *problem, Policy *policy, size_t choices[POLICY_MAX_NODES])
{
    Arena arena = {0};
    const UnseenCosts *unseen = cross_validate(&arena, problem);
    size_t splits = 0;
    for (size_t larger = 1; larger <= MAX_SPLITS; larger++) {
        if (earns_its_size(unseen, problem->sample_count, splits, larger))
            splits = larger;
    }

    Tree tree = plant(&arena, problem, FOLD_COUNT);
    for (size_t i = 0; i < splits; i++)
        grow(&tree);
    policy->node_count = tree.policy.node_count;
    memcpy(policy->nodes, tree.policy.nodes, sizeof policy->nodes);
    for (size_t i = 0; i < policy->node_count; i++)
        choices[i] = tree.regions[i].choice;
    arena_free(&arena);
}
