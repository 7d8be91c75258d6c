#include <math.h>

#include "base/statistics.h"
#include "tests/support/testing.h"

static void test_t_quantiles_match_the_table(void **state)
{
    (void)state;
    assert_near(student_t_975(3), 3.182, 0.01);
    assert_near(student_t_975(10), 2.228, 0.001);
    assert_near(student_t_975(1000), 1.962, 0.001);
}

static void test_mean_and_its_error(void **state)
{
    (void)state;
    MeanEstimate estimate = estimate_mean((double[]){1, 2, 3, 6}, 4);
    assert_near(estimate.mean, 3, 1e-6);
    assert_near(estimate.error, 1.080123, 1e-6);
    assert_true(isnan(estimate_mean((double[]){1}, 1).error));
}

static void test_rank_correlation(void **state)
{
    (void)state;
    static const double rising[] = {1, 2, 3, 4};
    assert_near(rank_correlation(rising, (double[]){1, 10, 100, 1000}, 4), 1, 1e-6);
    assert_near(rank_correlation(rising, (double[]){9, 7, 5, 0}, 4), -1, 1e-6);
    assert_near(rank_correlation(rising, (double[]){1, 2, 2, 3}, 4), 0.948683, 1e-6);
    assert_true(isnan(rank_correlation(rising, (double[]){2, 2, 2, 2}, 4)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_t_quantiles_match_the_table),
        cmocka_unit_test(test_mean_and_its_error),
        cmocka_unit_test(test_rank_correlation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
