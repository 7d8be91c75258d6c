/* Scores a pool of candidates on the training methods, fits a tree to those scores, tunes each
 * leaf on its own methods, and only then turns to the held-out ones. */
#include "tune/policy/learn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "fitness/aggregate.h"
#include "tune/config/portable.h"
#include "tune/measure/bootstrap.h"
#include "tune/policy/pool.h"
#include "tune/policy/tree.h"

enum {
    LEAST_POOL = 16,
    MOST_POOL = 256,
    MOST_POOL_SCORES = 8 << 20, /* they are all kept in memory */
    POOL_BATCH = 32,
    CLIMB_BATCH = 8,
    ATTEMPTS_PER_NEIGHBOUR = 50,
};

/* A leaf has few methods and tries many moves, so a move must gain this many standard errors. */
static const double least_evidence = 1.5;

static const char stage[] = "fitting a decision tree";

typedef ARRAY(uint32_t) Methods;

/* The training or the held-out methods. Arrays go by the evaluator's method index. */
typedef struct {
    Methods methods;
    double *baseline;
    double *single;
    double *tree;
    double *portable;
    double *best;
} Part;

typedef struct {
    Arena arena;
    const PolicyRequest *request;
    Pool pool;
    Part train;
    Part holdout;
    Policy *policy;
    size_t scores_made; /* of a method under a candidate, for progress */
    size_t scores_expected;
    Diag *diag;
} Learner;

/* One Evaluation for each candidate, with scores by position in `methods`; NULL on failure. */
static Evaluation *evaluate(Learner *learner, Arena *arena, const Candidate *candidates,
                            size_t count, const Methods *methods, bool check)
{
    Evaluator *evaluator = learner->request->evaluator;
    Evaluation *evaluations = ARENA_NEW(arena, Evaluation, count);
    EvaluationRequest request = {
        .candidates = candidates,
        .candidate_count = count,
        .methods = methods->items,
        .method_count = methods->count,
        .check = check,
    };
    if (methods->count == 0 || count == 0)
        return evaluations;
    size_t percent = 100 * learner->scores_made / learner->scores_expected;
    progress_step(learner->request->progress, stage, percent < 100 ? percent : 99, 100, NULL);
    learner->scores_made += count * methods->count;
    return evaluator->evaluate(evaluator, &request, arena, evaluations, learner->diag) ? evaluations
                                                                                       : NULL;
}

/* Scores one candidate under the checker, into an array by method. */
static bool score_into(Learner *learner, Candidate candidate, const Methods *methods,
                       double *scores)
{
    const Evaluation *evaluation = evaluate(learner, &learner->arena, &candidate, 1, methods, true);
    for (size_t i = 0; evaluation != NULL && i < methods->count; i++)
        scores[methods->items[i]] = evaluation->scores[i];
    return evaluation != NULL;
}

static const Evaluation *score_pool(Learner *learner, const Methods *methods)
{
    const Pool *pool = &learner->pool;
    Evaluation *table = ARENA_NEW(&learner->arena, Evaluation, pool->candidates.count);
    for (size_t first = 0; first < pool->candidates.count; first += POOL_BATCH) {
        size_t count = pool->candidates.count - first;
        count = count < POOL_BATCH ? count : POOL_BATCH;
        const Evaluation *batch = evaluate(learner, &learner->arena, pool->candidates.items + first,
                                           count, methods, false);
        if (batch == NULL)
            return NULL;
        memcpy(table + first, batch, count * sizeof *batch);
    }
    return table;
}

/* Also scores the whole pool on the part. Returns that, or NULL on failure. */
static const Evaluation *open_part(Learner *learner, Part *part, const uint32_t *methods,
                                   size_t count)
{
    Arena *arena = &learner->arena;
    size_t total = learner->request->evaluator->method_count;
    part->baseline = ARENA_NEW(arena, double, total);
    part->single = ARENA_NEW(arena, double, total);
    part->tree = ARENA_NEW(arena, double, total);
    part->portable = ARENA_NEW(arena, double, total);
    part->best = ARENA_NEW(arena, double, total);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, &part->methods, methods[i]);

    const Pool *pool = &learner->pool;
    Candidate baseline = {ordering_default(HEURISTIC_COUNT), 0};
    if (!score_into(learner, baseline, &part->methods, part->baseline) ||
        !score_into(learner, learner->request->winner, &part->methods, part->single))
        return NULL;
    const Evaluation *table = score_pool(learner, &part->methods);
    for (size_t i = 0; table != NULL && i < count; i++) {
        double best = (double)NAN;
        for (size_t choice = 0; choice < pool->candidates.count; choice++)
            best = fmin(best, table[choice].scores[i]);
        part->best[methods[i]] = best;
    }
    return table;
}

static double cost_of(const Part *part, uint32_t method, double score)
{
    return log(score_ratio(score, part->baseline[method]));
}

static double geomean_over(const Part *part, const Methods *methods, const double *scores)
{
    double sum = 0;
    for (size_t i = 0; i < methods->count; i++)
        sum += cost_of(part, methods->items[i], scores[methods->items[i]]);
    return methods->count > 0 ? exp(sum / (double)methods->count) : (double)NAN;
}

static TreeProblem problem_of(Learner *learner, const Evaluation *table)
{
    const Methods *methods = &learner->train.methods;
    size_t choice_count = learner->pool.candidates.count;
    TreeSample *samples = ARENA_NEW(&learner->arena, TreeSample, methods->count);
    for (size_t i = 0; i < methods->count; i++) {
        uint32_t method = methods->items[i];
        double *costs = ARENA_NEW(&learner->arena, double, choice_count);
        for (size_t choice = 0; choice < choice_count; choice++)
            costs[choice] = cost_of(&learner->train, method, table[choice].scores[i]);
        const char *group = learner->request->evaluator->methods[method].source_name;
        samples[i] = (TreeSample){
            learner->request->features[method],
            costs,
            XXH3_64bits_withSeed(group, strlen(group), learner->request->seed),
        };
    }
    return (TreeProblem){samples, methods->count, choice_count};
}

static Methods methods_at(Learner *learner, const Part *part, size_t leaf)
{
    Methods methods = {0};
    for (size_t i = 0; i < part->methods.count; i++) {
        uint32_t method = part->methods.items[i];
        if (policy_leaf(learner->policy, &learner->request->features[method]) == leaf)
            ARRAY_PUSH(&learner->arena, &methods, method);
    }
    return methods;
}

/* The default, if the constraints left the pool with nothing portable. */
static Candidate best_portable(const Learner *learner, const TreeProblem *problem, size_t leaf)
{
    double *totals = MEMORY_NEW(double, problem->choice_count);
    for (size_t i = 0; i < problem->sample_count; i++) {
        const TreeSample *sample = &problem->samples[i];
        if (policy_leaf(learner->policy, &sample->features) != leaf)
            continue;
        for (size_t choice = 0; choice < problem->choice_count; choice++)
            totals[choice] += sample->costs[choice];
    }
    const Candidate *candidates = learner->pool.candidates.items;
    Candidate best = {ordering_default(HEURISTIC_COUNT), 0};
    double least = (double)INFINITY;
    for (size_t choice = 0; choice < problem->choice_count; choice++) {
        if (candidate_is_portable(&candidates[choice]) && totals[choice] < least) {
            least = totals[choice];
            best = candidates[choice];
        }
    }
    free(totals);
    return best;
}

/* What the scores save over the tree's present ones, or 0 if chance could explain it. */
static double sure_saving(const Part *part, const Methods *methods, const double *scores)
{
    double saving = 0;
    double squares = 0;
    for (size_t i = 0; i < methods->count; i++) {
        uint32_t method = methods->items[i];
        double difference =
            cost_of(part, method, part->tree[method]) - cost_of(part, method, scores[i]);
        saving += difference;
        squares += difference * difference;
    }
    return saving > least_evidence * sqrt(squares) ? saving : 0;
}

/* Tries a batch of the leaf's neighbours that `tried` does not hold yet. */
static bool climb_once(Learner *learner, Pool *tried, PolicyNode *leaf, const Methods *methods)
{
    size_t first = tried->candidates.count;
    for (size_t i = 0; i < (size_t)CLIMB_BATCH * ATTEMPTS_PER_NEIGHBOUR; i++) {
        if (tried->candidates.count == first + CLIMB_BATCH)
            break;
        pool_add(tried, pool_neighbour(tried, leaf->candidate));
    }
    const Candidate *batch = tried->candidates.items + first;
    size_t count = tried->candidates.count - first;

    Arena scratch = {0};
    const Evaluation *results = evaluate(learner, &scratch, batch, count, methods, false);
    bool evaluated = results != NULL;
    size_t best = count;
    double most = 0;
    for (size_t i = 0; evaluated && i < count; i++) {
        double saving = sure_saving(&learner->train, methods, results[i].scores);
        if (saving > most) {
            most = saving;
            best = i;
        }
    }
    arena_free(&scratch);
    if (best == count)
        return evaluated;
    leaf->candidate = batch[best];
    return score_into(learner, leaf->candidate, methods, learner->train.tree);
}

static bool tune_leaf(Learner *learner, size_t index, size_t budget)
{
    PolicyNode *leaf = &learner->policy->nodes[index];
    Methods methods = methods_at(learner, &learner->train, index);
    Pool tried = {
        .request = learner->request,
        .filter = learner->pool.filter,
        .random = {learner->request->seed + index},
        .seen.arena = &learner->arena,
    };
    pool_add(&tried, leaf->candidate);
    bool tuned = score_into(learner, leaf->candidate, &methods, learner->train.tree);
    for (size_t spent = 0; tuned && spent < budget; spent += CLIMB_BATCH)
        tuned = climb_once(learner, &tried, leaf, &methods);
    return tuned;
}

static bool fit(Learner *learner, const Evaluation *table)
{
    Policy *policy = learner->policy;
    TreeProblem problem = problem_of(learner, table);
    size_t choices[POLICY_MAX_NODES] = {0};
    policy_tree_fit(&problem, policy, choices);
    if (policy->node_count == 1)
        choices[0] = POOL_WINNER;

    for (size_t i = 0; i < policy->node_count; i++) {
        PolicyNode *node = &policy->nodes[i];
        if (!node->is_leaf)
            continue;
        node->candidate = learner->pool.candidates.items[choices[i]];
        /* The leaves divide the methods, so that together they make this many passes. */
        if (policy->node_count > 1 && !tune_leaf(learner, i, learner->request->budget / 2))
            return false;
        node->portable = candidate_is_portable(&node->candidate)
                             ? node->candidate
                             : best_portable(learner, &problem, i);
    }
    return true;
}

static bool score_leaf(Learner *learner, Part *part, const PolicyNode *leaf, const Methods *methods)
{
    if (!score_into(learner, leaf->candidate, methods, part->tree) ||
        !score_into(learner, leaf->portable, methods, part->portable))
        return false;
    for (size_t i = 0; i < methods->count; i++) {
        uint32_t method = methods->items[i];
        part->best[method] = fmin(part->best[method], part->tree[method]);
    }
    return true;
}

static bool judge_leaf(Learner *learner, size_t index)
{
    PolicyNode *leaf = &learner->policy->nodes[index];
    Part *holdout = &learner->holdout;
    Methods trained = methods_at(learner, &learner->train, index);
    Methods held = methods_at(learner, holdout, index);
    if (!score_leaf(learner, &learner->train, leaf, &trained) ||
        !score_leaf(learner, holdout, leaf, &held))
        return false;
    leaf->train_count = trained.count;
    leaf->holdout_count = held.count;
    leaf->holdout = geomean_over(holdout, &held, holdout->tree);
    leaf->single_holdout = geomean_over(holdout, &held, holdout->single);
    return true;
}

static Estimate tree_over_single(Learner *learner)
{
    const Part *part = &learner->holdout;
    const Methods *methods = &part->methods;
    double *before = ARENA_NEW(&learner->arena, double, methods->count);
    double *after = ARENA_NEW(&learner->arena, double, methods->count);
    for (size_t i = 0; i < methods->count; i++) {
        before[i] = part->single[methods->items[i]];
        double score = part->tree[methods->items[i]];
        after[i] = isnan(score) ? WORST_RATIO * before[i] : score;
    }
    PairedScores scores = {
        learner->request->evaluator->methods, methods->items, methods->count, before, after,
    };
    PairedEstimates estimates = bootstrap_compare(&scores);
    if (estimates.changed_groups < FEWEST_CHANGED_GROUPS)
        return (Estimate){estimates.geomean.value, (double)NAN, (double)NAN};
    return estimates.geomean;
}

static PolicyScore score_of(const Learner *learner, const double *train, const double *holdout)
{
    return (PolicyScore){
        geomean_over(&learner->train, &learner->train.methods, train),
        geomean_over(&learner->holdout, &learner->holdout.methods, holdout),
    };
}

static bool judge(Learner *learner)
{
    const PolicyRequest *request = learner->request;
    const Part *train = &learner->train;
    Part *holdout = &learner->holdout;
    Policy *policy = learner->policy;
    if (open_part(learner, holdout, request->holdout, request->holdout_count) == NULL)
        return false;
    for (size_t i = 0; i < policy->node_count; i++) {
        if (policy->nodes[i].is_leaf && !judge_leaf(learner, i))
            return false;
    }

    policy->single = score_of(learner, train->single, holdout->single);
    policy->tree = score_of(learner, train->tree, holdout->tree);
    policy->portable = score_of(learner, train->portable, holdout->portable);
    policy->headroom = score_of(learner, train->best, holdout->best);
    policy->pool_size = learner->pool.candidates.count;
    Estimate versus = tree_over_single(learner);
    policy->versus_low = versus.low;
    policy->versus_high = versus.high;
    return true;
}

static size_t pool_size(const PolicyRequest *request)
{
    size_t room = MOST_POOL_SCORES / (request->train_count + 1);
    size_t size = request->budget / 2;
    size = size < room ? size : room;
    size = size < MOST_POOL ? size : MOST_POOL;
    return size > LEAST_POOL ? size : LEAST_POOL;
}

bool policy_learn(const PolicyRequest *request, Policy *policy, Diag *diag)
{
    const Constraints none = {0};
    ConstraintFilter *filter =
        constraint_filter_new(request->constraints != NULL ? request->constraints : &none, diag);
    if (filter == NULL)
        return false;
    *policy = (Policy){0};
    Learner learner = {.request = request, .policy = policy, .diag = diag};
    learner.pool = (Pool){request, filter, {request->seed}, .seen.arena = &learner.arena};
    pool_fill(&learner.pool, pool_size(request));
    learner.scores_expected =
        learner.pool.candidates.count * (request->train_count + request->holdout_count) +
        request->budget / 2 * request->train_count;

    const Evaluation *table =
        open_part(&learner, &learner.train, request->train, request->train_count);
    bool learned = table != NULL && fit(&learner, table) && judge(&learner);
    progress_step(request->progress, stage, 100, 100, NULL);
    constraint_filter_free(filter);
    arena_free(&learner.arena);
    return learned;
}
