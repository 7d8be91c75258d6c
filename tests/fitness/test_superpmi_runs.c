/* Whole runs of `tune` against the stand-in for SuperPMI, which misbehaves in each way it can. */
#include <string.h>

#include "base/files.h"
#include "tests/support/evaluating.h"
#include "tests/support/stand_in.h"
#include "tests/support/tuning.h"

/* It is the stand-in's best start, so a false score for it would be likely to win. */
#define UNLUCKY "EABCDFGHIJKLMNOPQ"
#define SMALL_SEARCH \
    "search: {budget: 6}\nanalysis: {ablation: false, explanation: false, per_method: false}\n"

static ProcessResult tune_with(Test *test, const char *behaviour, const char *database)
{
    const char *text = arena_format(&test->arena,
                                    "evaluator: superpmi\ncorpora: [app.mch]\n" SMALL_SEARCH
                                    "%s  retries: 0\n  timeout: 2\n",
                                    stand_in_prepare(test, behaviour));
    return RUN(test, "tune", test_write(test, "jit.yaml", text), "--db", database, "--start",
               UNLUCKY, "--json");
}

static void test_a_sound_jit_is_tuned_within_its_constraints(void **state)
{
    Test *test = *state;
    const char *database = test_path(test, "a.db");
    ProcessResult run = tune_with(test, "none . 0", database);
    assert_status(run, 0);
    assert_true(json_number_at(test_json(test, run.output), "best.holdout") < 1);
    /* The stand-in, like an unpatched JIT, fails every method if N or P comes before M. */
    assert_string_equal(test_query(test, database, "SELECT count(*), sum(failed) FROM evaluations"),
                        "6|0");
}

static void test_each_fault_leaves_the_run_alive_and_no_false_score(void **state)
{
    static const struct {
        const char *fault;
        const char *message;
    } cases[] = {
        {"crash", "was ended by SIGKILL"},
        {"hang", "timed out after 2 s"},
        {"no-column", "has no column 'PerfScore'"},
        {"no-rows", "36 had no row"},
        {"garbage", "misplaced quote"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *database = test_path(test, cases[i].fault);
        ProcessResult run = tune_with(
            test, arena_format(&test->arena, "%s " UNLUCKY " 99", cases[i].fault), database);
        assert_status(run, 0);
        assert_contains(run.errors, cases[i].message);
        assert_string_not_equal(json_text_at(test_json(test, run.output), "best.ordering"),
                                UNLUCKY);
        assert_contains(test_query(test, database,
                                   "SELECT failure FROM evaluations WHERE ordering = '" UNLUCKY
                                   "' AND failed > 0 AND fitness > 1"),
                        cases[i].message);
        assert_string_equal(
            test_query(test, database, "SELECT count(*) FROM evaluations WHERE failed > 0"), "1");
    }
}

static void test_a_jit_that_breaks_for_good_leaves_a_run_that_resumes(void **state)
{
    Test *test = *state;
    ProcessResult unbroken = tune_with(test, "none . 0", test_path(test, "unbroken.db"));
    assert_status(unbroken, 0);

    /* After five runs it crashes whatever the ordering. Setting it up again restarts the count. */
    const char *database = test_path(test, "broken.db");
    ProcessResult run = tune_with(test, "dies . 5", database);
    assert_status(run, 3);
    assert_contains(run.errors, "stopped working even for the default");
    for (int attempt = 0; attempt < 8 && run.status != 0; attempt++)
        run = tune_with(test, "dies . 5", database);
    assert_status(run, 0);
    const char *sql = "SELECT run, ordering, fitness, failed FROM evaluations";
    assert_string_equal(test_query(test, database, sql),
                        test_query(test, test_path(test, "unbroken.db"), sql));
}

static void test_a_jit_that_ignores_the_ordering_leaves_no_database(void **state)
{
    Test *test = *state;
    ProcessResult run = tune_with(test, "ignore . 99", test_path(test, "a.db"));
    assert_status(run, 2);
    assert_contains(run.errors, "Checked or Debug");
    assert_false(path_exists(test_path(test, "a.db")));
}

static void test_two_stages_confirm_finalists_on_the_jit(void **state)
{
    Test *test = *state;
    const char *section = stand_in_prepare(test, "none . 0");
    const char *more = SMALL_SEARCH "second_stage:\n  evaluator: superpmi\n  corpora: [app.mch]\n"
                                    "  finalists: 2\n  probes: 4\n";
    for (char *rest = arena_string(&test->arena, section); rest != NULL;)
        more = arena_format(&test->arena, "%s  %s\n", more, strsep(&rest, "\n"));
    const char *database = test_path(test, "a.db");
    ProcessResult run =
        RUN(test, "tune", kernels_config(test, "both", more), "--db", database, "--budget", "60");
    assert_status(run, 0);
    assert_contains(run.output, "rank correlation");
    assert_string_equal(
        test_query(test, database, "SELECT second_evaluator FROM runs WHERE id = 1"), "superpmi");
    assert_in_range(count_lines(stand_in_log(test)), 5, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_sound_jit_is_tuned_within_its_constraints),
        TEST(test_each_fault_leaves_the_run_alive_and_no_false_score),
        TEST(test_a_jit_that_breaks_for_good_leaves_a_run_that_resumes),
        TEST(test_a_jit_that_ignores_the_ordering_leaves_no_database),
        TEST(test_two_stages_confirm_finalists_on_the_jit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
