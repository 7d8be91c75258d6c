/* Learns trees from an evaluator in which the right answer is planted. */
#include <math.h>
#include <xxhash.h>

#include "lsra/orderings.h"
#include "tests/support/sample_results.h"
#include "tests/support/testing.h"
#include "tune/policy/learn.h"

enum {
    METHOD_COUNT = 300,
    TRAIN_COUNT = 200, /* the first methods */
};

typedef struct {
    Evaluator evaluator; /* first, so that its address is the whole's */
    ScoredMethod methods[METHOD_COUNT];
    Features features[METHOD_COUNT];
    uint32_t indices[METHOD_COUNT];
    double effect; /* what H before A saves a method with loops, and costs one without */
    double holdout_effect;
    double noise;
} Planted;

static bool has_h_first(const Candidate *candidate)
{
    const Ordering *ordering = &candidate->ordering;
    return ordering_position(ordering, 'H' - 'A') < ordering_position(ordering, 0);
}

static double planted_score(const Planted *planted, const Candidate *candidate, uint32_t method)
{
    double effect = method < TRAIN_COUNT ? planted->effect : planted->holdout_effect;
    Random random = {XXH3_64bits_withSeed(candidate, sizeof *candidate, method)};
    double score = 100 + planted->noise * random_fraction(&random);
    if (!has_h_first(candidate))
        return score;
    return planted->features[method].value[FEATURE_LOOPS] > 0 ? score - effect : score + effect;
}

static bool evaluate(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                     Evaluation *evaluations, Diag *diag)
{
    (void)diag;
    for (size_t i = 0; i < request->candidate_count; i++) {
        evaluations[i].scores = ARENA_NEW(arena, double, request->method_count);
        for (size_t j = 0; j < request->method_count; j++)
            evaluations[i].scores[j] =
                planted_score((Planted *)evaluator, &request->candidates[i], request->methods[j]);
    }
    return true;
}

/* Odd methods have loops, and the other features mean nothing. */
static PolicyRequest plant(Test *test, double effect, double holdout_effect, double noise)
{
    Planted *planted = ARENA_NEW(&test->arena, Planted, 1);
    *planted = (Planted){.effect = effect, .holdout_effect = holdout_effect, .noise = noise};
    planted->evaluator.methods = planted->methods;
    planted->evaluator.method_count = METHOD_COUNT;
    planted->evaluator.evaluate = evaluate;
    Random random = {7};
    for (uint32_t i = 0; i < METHOD_COUNT; i++) {
        planted->indices[i] = i;
        planted->methods[i].source_name = arena_format(&test->arena, "method%u", i);
        planted->methods[i].weight = 1;
        for (size_t feature = 0; feature < FEATURE_COUNT; feature++)
            planted->features[i].value[feature] = 1 + (uint32_t)random_below(&random, 20);
        planted->features[i].value[FEATURE_LOOPS] *= i % 2;
    }
    return (PolicyRequest){
        .evaluator = &planted->evaluator,
        .features = planted->features,
        .train = planted->indices,
        .train_count = TRAIN_COUNT,
        .holdout = planted->indices + TRAIN_COUNT,
        .holdout_count = METHOD_COUNT - TRAIN_COUNT,
        .winner = sample_candidate(SAMPLE_WINNER),
        .budget = 48,
    };
}

static Policy learn(Test *test, PolicyRequest request)
{
    Policy policy;
    assert_succeeds(test, policy_learn(&request, &policy, &test->diag));
    return policy;
}


static void test_finds_the_planted_split_and_its_gain(void **state)
{
    Policy policy = learn(*state, plant(*state, 10, 10, 0));
    assert_int_equal(policy.node_count, 3);
    assert_int_equal(policy.nodes[0].feature, FEATURE_LOOPS);
    assert_int_equal(policy.nodes[0].threshold, 0);
    const PolicyNode *looping = &policy.nodes[policy.nodes[0].high];
    assert_true(has_h_first(&looping->candidate));
    assert_true(has_h_first(&looping->portable));
    assert_false(ordering_asserts_in_ryujit(&looping->portable.ordering));
    assert_int_equal(looping->holdout_count, 50);

    assert_near(looping->holdout, 0.9, 1e-6);
    assert_near(policy.single.holdout, sqrt(0.9 * 1.1), 1e-6);
    assert_near(policy.tree.holdout, sqrt(0.9), 1e-6);
    assert_near(policy.headroom.holdout, sqrt(0.9), 1e-6);
    assert_true(policy.versus_low < 1 / sqrt(1.1) && 1 / sqrt(1.1) < policy.versus_high);
    assert_true(policy.versus_high < 1);
}

static void test_held_out_scores_judge_the_tree_and_never_shape_it(void **state)
{
    Policy honest = learn(*state, plant(*state, 10, 10, 3));
    Policy reversed = learn(*state, plant(*state, 10, -10, 3));
    assert_true(honest.versus_high < 1 && reversed.versus_low > 1);
    assert_int_equal(honest.node_count, reversed.node_count);
    for (size_t i = 0; i < honest.node_count; i++) {
        const PolicyNode *left = &honest.nodes[i];
        const PolicyNode *right = &reversed.nodes[i];
        assert_true(left->feature == right->feature && left->threshold == right->threshold);
        assert_memory_equal(&left->candidate, &right->candidate, sizeof left->candidate);
        assert_memory_equal(&left->portable, &right->portable, sizeof left->portable);
    }
}

static void test_noise_seldom_grows_a_tree_or_wins(void **state)
{
    size_t grown = 0;
    size_t won = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        PolicyRequest request = plant(*state, 0, 0, 5);
        request.seed = seed;
        Policy policy = learn(*state, request);
        grown += policy.node_count > 1;
        won += policy.versus_high < 1;
        if (policy.node_count == 1)
            assert_near(policy.tree.holdout, policy.single.holdout, 1e-6);
    }
    assert_in_range(grown, 0, 10);
    assert_in_range(won, 0, 2);
}

static void test_leaves_keep_the_constraints(void **state)
{
    Constraints constraints = {0};
    constraints_require(&constraints, 'H' - 'A', 0);
    PolicyRequest request = plant(*state, 10, 10, 1);
    request.constraints = &constraints;
    Policy policy = learn(*state, request);
    for (size_t i = 0; i < policy.node_count; i++)
        assert_true(!policy.nodes[i].is_leaf || has_h_first(&policy.nodes[i].candidate));
}

static void test_a_few_changed_methods_give_no_interval(void **state)
{
    PolicyRequest request = plant(*state, 10, 10, 0);
    request.holdout_count = 8;
    Policy policy = learn(*state, request);
    assert_true(policy.tree.holdout < policy.single.holdout);
    assert_true(isnan(policy.versus_high));
}

static void test_too_few_methods_give_the_winner(void **state)
{
    PolicyRequest request = plant(*state, 10, 10, 0);
    request.train_count = 3;
    request.holdout_count = 0;
    Policy policy = learn(*state, request);
    assert_int_equal(policy.node_count, 1);
    assert_string_equal(ordering_text(&policy.nodes[0].candidate.ordering).letters, SAMPLE_WINNER);
    assert_true(isnan(policy.tree.holdout));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_finds_the_planted_split_and_its_gain),
        TEST(test_held_out_scores_judge_the_tree_and_never_shape_it),
        TEST(test_noise_seldom_grows_a_tree_or_wins),
        TEST(test_leaves_keep_the_constraints),
        TEST(test_a_few_changed_methods_give_no_interval),
        TEST(test_too_few_methods_give_the_winner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
