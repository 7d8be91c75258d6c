#include <signal.h>
#include <unistd.h>

#include "pec/isolation.h"
#include "tests/support/testing.h"

/* The context has a letter for each task: 'h' to hang, 'k' to be killed, or else to answer. */
static json_t *act(void *context, size_t index)
{
    char deed = ((const char *)context)[index];
    if (deed == 'k')
        raise(SIGKILL);
    if (deed == 'h')
        pause();
    return json_pack("[I]", (json_int_t)index);
}

static void test_results_keep_their_order(void **state)
{
    Test *test = *state;
    char deeds[] = "aaaaa";
    for (size_t jobs = 1; jobs <= 8; jobs *= 2) {
        Isolation isolation = {
            .task = act, .context = deeds, .count = 5, .jobs = jobs, .seconds = 600};
        json_t *results = isolation_run(&isolation, &test->diag);
        assert_succeeds(test, results);
        assert_true(json_equal(results, test_json(test, "[[0], [1], [2], [3], [4]]")));
        json_decref(results);
    }
}

static void test_a_stuck_task_is_ended_and_the_next_runs(void **state)
{
    Test *test = *state;
    char deeds[] = "hh";
    Isolation isolation = {.task = act, .context = deeds, .count = 2, .jobs = 1, .seconds = 0.01};
    json_t *results = isolation_run(&isolation, &test->diag);
    assert_succeeds(test, results);
    assert_true(json_equal(results, test_json(test, "[null, null]")));
    json_decref(results);
}

static void test_a_crash_is_a_failure_that_ends_the_others(void **state)
{
    Test *test = *state;
    char deeds[] = "hk";
    Isolation isolation = {
        .task = act, .context = deeds, .count = 2, .jobs = 2, .seconds = 600, .stage = "proving"};
    assert_null(isolation_run(&isolation, &test->diag));
    assert_int_equal(test->diag.kind, DIAG_FAILURE);
    assert_contains(test->diag.message, "proving input 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_results_keep_their_order),
        TEST(test_a_stuck_task_is_ended_and_the_next_runs),
        TEST(test_a_crash_is_a_failure_that_ends_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
