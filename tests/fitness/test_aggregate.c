#include <float.h>
#include <math.h>

#include "fitness/aggregate.h"
#include "fitness/split.h"
#include "tests/support/testing.h"

static void test_the_three_aggregations(void **state)
{
    (void)state;
    Aggregate sum = aggregate_scores((double[]){5, 40, 7}, (double[]){10, 10, 7}, NULL, 3);
    assert_near(aggregate_fitness(&sum, AGGREGATION_GEOMEAN), cbrt(2), 1e-12);
    assert_near(sum.relative_sum, -0.5 + 3, 1e-12);
    assert_near(aggregate_fitness(&sum, AGGREGATION_RELATIVE_SUM), 1 + 2.5 / 3, 1e-12);
    assert_near(aggregate_fitness(&sum, AGGREGATION_TOTAL), 52.0 / 27, 1e-12);
    assert_true(sum.improved == 1 && sum.regressed == 1 && sum.same == 1 && sum.failed == 0);
}

static void test_a_weight_counts_a_method_that_many_times(void **state)
{
    (void)state;
    Aggregate weighted =
        aggregate_scores((double[]){5, 40}, (double[]){10, 20}, (double[]){2, 1}, 2);
    Aggregate repeated = aggregate_scores((double[]){5, 5, 40}, (double[]){10, 10, 20}, NULL, 3);
    for (Aggregation how = 0; how < AGGREGATION_COUNT; how++)
        assert_near(aggregate_fitness(&weighted, how), aggregate_fitness(&repeated, how), 1e-12);
}

static void test_extremes_stay_finite_and_failing_never_pays(void **state)
{
    (void)state;
    static const double extremes[] = {0, DBL_TRUE_MIN, 1e-9, 1, 1e9, DBL_MAX};
    static const double weights[] = {0, 1, 1e100};
    const size_t count = COUNT_OF(extremes);
    for (size_t i = 0; i < count * count * COUNT_OF(weights); i++) {
        double score = extremes[i % count];
        double baseline[] = {extremes[i / count % count], 3};
        double weight[] = {weights[i / count / count], 1};
        Aggregate scored = aggregate_scores((double[]){score, 2}, baseline, weight, 2);
        Aggregate failed = aggregate_scores((double[]){NAN, 2}, baseline, weight, 2);
        Aggregate same = aggregate_scores((double[]){baseline[0], 2}, baseline, weight, 2);
        assert_true(isfinite(scored.total) && isfinite(failed.total) && failed.failed == 1);
        assert_true(failed.geomean >= scored.geomean && failed.mean_ratio >= scored.mean_ratio);
        for (Aggregation how = 0; how < AGGREGATION_COUNT; how++) {
            assert_true(isfinite(aggregate_fitness(&scored, how)));
            assert_true(aggregate_fitness(&failed, how) >= aggregate_fitness(&same, how));
        }
    }
}

static void test_zeros_and_no_methods(void **state)
{
    (void)state;
    assert_true(score_ratio(0, 0) == 1 && score_ratio(1, 0) == 2 && score_ratio(0, 3) == 0.25);
    assert_true(score_ratio(0.001, 0.004) == 0.25);
    Aggregate none = aggregate_scores(NULL, NULL, NULL, 0);
    for (Aggregation how = 0; how < AGGREGATION_COUNT; how++)
        assert_true(aggregate_fitness(&none, how) == 1);
}

static void test_the_split_is_three_to_one_to_one_and_keeps_relatives_together(void **state)
{
    enum {
        COUNT = 10000,
    };
    Test *test = *state;
    ScoredMethod *methods = ARENA_NEW(&test->arena, ScoredMethod, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        methods[i].name = arena_format(&test->arena, "f%zu.clone%zu", i / 2, i % 2);
        methods[i].source_name = arena_format(&test->arena, "f%zu", i / 2);
    }
    Split split = split_methods(&test->arena, methods, COUNT);
    assert_in_range(split.parts[SPLIT_TRAIN].count, 5700, 6300);
    assert_in_range(split.parts[SPLIT_SEALED].count, 1800, 2200);
    const MethodList *holdout = &split.parts[SPLIT_HOLDOUT];
    assert_in_range(holdout->count, 1800, 2200);
    for (size_t i = 0; i < holdout->count; i += 2)
        assert_int_equal(holdout->items[i] + 1, holdout->items[i + 1]);
}

/* Stored results rely on these. They are XXH3's 64-bit hashes of the names, modulo 5. */
static void test_the_split_never_changes(void **state)
{
    (void)state;
    assert_int_equal(split_part_of("main"), SPLIT_TRAIN);
    assert_int_equal(split_part_of("sum"), SPLIT_TRAIN);
    assert_int_equal(split_part_of("parse"), SPLIT_SEALED);
    assert_int_equal(split_part_of("hash"), SPLIT_HOLDOUT);
    assert_int_equal(split_part_of("insert"), SPLIT_TRAIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_three_aggregations),
        TEST(test_a_weight_counts_a_method_that_many_times),
        TEST(test_extremes_stay_finite_and_failing_never_pays),
        TEST(test_zeros_and_no_methods),
        TEST(test_the_split_is_three_to_one_to_one_and_keeps_relatives_together),
        TEST(test_the_split_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
