#include <float.h>
#include <math.h>

#include "fitness/summary.h"
#include "tests/support/testing.h"

/* Of at most three methods, whose weights are 1 unless given. */
static Summary summary_of(const double *scores, const double *baseline, const double *weights,
                          size_t count)
{
    StagedMethod methods[3] = {0};
    for (size_t i = 0; i < count; i++)
        methods[i].about.weight = weights != NULL ? weights[i] : 1;
    MethodSet set = {methods, (uint32_t[]){0, 1, 2}, .count = count};
    return summarize(&(Pairing){&set, 0, count, scores, baseline});
}

static void test_the_three_aggregations(void **state)
{
    (void)state;
    Summary sum = summary_of((double[]){5, 40, 7}, (double[]){10, 10, 7}, NULL, 3);
    assert_near(sum.ratios[AGGREGATION_GEOMEAN], cbrt(2), 1e-12);
    assert_near(sum.relative_sum, -0.5 + 3, 1e-12);
    assert_near(sum.ratios[AGGREGATION_RELATIVE_SUM], 1 + 2.5 / 3, 1e-12);
    assert_near(sum.ratios[AGGREGATION_TOTAL], 52.0 / 27, 1e-12);
    assert_true(sum.improved == 1 && sum.regressed == 1 && sum.same == 1 && sum.failed == 0);
}

static void test_a_weight_counts_a_method_that_many_times_in_the_total(void **state)
{
    (void)state;
    Summary weighted = summary_of((double[]){5, 40}, (double[]){10, 20}, (double[]){2, 1}, 2);
    Summary repeated = summary_of((double[]){5, 5, 40}, (double[]){10, 10, 20}, NULL, 3);
    assert_near(weighted.ratios[AGGREGATION_TOTAL], repeated.ratios[AGGREGATION_TOTAL], 1e-12);
    assert_near(weighted.ratios[AGGREGATION_GEOMEAN], 1, 1e-12);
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
        Summary scored = summary_of((double[]){score, 2}, baseline, weight, 2);
        Summary failed = summary_of((double[]){NAN, 2}, baseline, weight, 2);
        Summary same = summary_of((double[]){baseline[0], 2}, baseline, weight, 2);
        assert_true(isfinite(scored.total) && isfinite(failed.total) && failed.failed == 1);
        assert_true(failed.ratios[AGGREGATION_GEOMEAN] >= scored.ratios[AGGREGATION_GEOMEAN] &&
                    failed.relative_sum >= scored.relative_sum);
        for (Aggregation how = 0; how < AGGREGATION_COUNT; how++) {
            assert_true(isfinite(scored.ratios[how]));
            assert_true(failed.ratios[how] >= same.ratios[how]);
        }
    }
}

static void test_a_lower_score_always_has_a_lower_ratio(void **state)
{
    (void)state;
    static const double falling[] = {1e9, 2000, 400, 3, 1, 0.25, 0.002, 1e-3, 1e-6, 3e-9, 0};
    for (size_t i = 0; i < COUNT_OF(falling); i++) {
        assert_true(i == 0 || score_ratio(falling[i], 1) < score_ratio(falling[i - 1], 1));
        assert_near(score_ratio(falling[i], 1) * score_ratio(1, falling[i]), 1, 1e-12);
    }
    assert_true(score_ratio(0, 0) == 1 && score_ratio(1, 0) == WORST_RATIO);
    assert_true(score_ratio(0.001, 0.004) == 0.25);
    Summary none = summary_of(NULL, NULL, NULL, 0);
    for (Aggregation how = 0; how < AGGREGATION_COUNT; how++)
        assert_true(none.ratios[how] == 1);
}

static void test_the_split_is_three_to_one_to_one(void **state)
{
    Test *test = *state;
    size_t counts[SPLIT_PART_COUNT] = {0};
    for (size_t i = 0; i < 5000; i++)
        counts[split_part_of(arena_format(&test->arena, "f%zu", i))]++;
    assert_in_range(counts[SPLIT_TRAIN], 2850, 3150);
    assert_in_range(counts[SPLIT_HOLDOUT], 900, 1100);
    assert_in_range(counts[SPLIT_SEALED], 900, 1100);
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
        TEST(test_a_weight_counts_a_method_that_many_times_in_the_total),
        TEST(test_extremes_stay_finite_and_failing_never_pays),
        TEST(test_a_lower_score_always_has_a_lower_ratio),
        TEST(test_the_split_is_three_to_one_to_one),
        TEST(test_the_split_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
