#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "fitness/program.h"
#include "tests/support/evaluating.h"
#include "tests/support/stand_in.h"

#define DEFAULT "ABCDEFGHIJKLMNOPQ"
#define GOOD "EABCDFGHIJKLMNOPQ"
#define UNLUCKY "HABCDEFGIJKLMNOPQ"

static const ProgramSettings *read_settings(Test *test, const char *behaviour, const char *more)
{
    const char *text = arena_format(&test->arena, "%s%s", stand_in_prepare(test, behaviour), more);
    const Setting *root =
        settings_load(&test->arena, test_write(test, "c.yaml", text), &test->diag);
    assert_succeeds(test, root);
    return superpmi_settings_read(&test->arena, settings_get(root, "superpmi"), &test->diag);
}

static Evaluator *open_stand_in(Test *test, const char *behaviour, const char *more)
{
    const ProgramSettings *settings = read_settings(test, behaviour, more);
    assert_succeeds(test, settings);
    const char *collection = test_path(test, "app.mch");
    return program_evaluator_open(&test->arena, settings, &collection, 1, 128, NULL, &test->diag);
}

static void test_scores_come_from_columns_found_by_name(void **state)
{
    Test *test = *state;
    Evaluator *evaluator = open_stand_in(test, "none . 0", "");
    assert_succeeds(test, evaluator);
    assert_int_equal(evaluator->method_count, STAND_IN_METHODS);
    assert_false(evaluator->is_noisy);
    assert_string_equal(evaluator->methods[0].name, "System.List`1[int]:Add(int,\"x\"):this #1");
    assert_string_equal(evaluator->methods[0].source_name, evaluator->methods[1].source_name);
    assert_string_equal(evaluator->methods[2].name, "#3");

    const Evaluation *results = test_evaluate(test, evaluator, DEFAULT " " GOOD);
    assert_succeeds(test, results);
    /* By the script's formula: E is 4 places from first and B is 1 from third, and then neither. */
    assert_true(results[0].scores[0] == 25.25);
    assert_true(results[1].scores[0] == 21);
    assert_null(results[1].failure);
    assert_string_equal(stand_in_log(test), DEFAULT "\n" DEFAULT "\nAMLKJIHGFEDCBNOPQ\n" GOOD "\n");
}

static void test_no_fault_gives_a_false_score(void **state)
{
    static const struct {
        const char *fault;
        size_t failed;
        const char *message;
    } cases[] = {
        {"crash", STAND_IN_METHODS, "was ended by SIGKILL:\nstand-in: about to crash"},
        {"no-start", STAND_IN_METHODS, "the JIT failed to start"},
        {"no-file", STAND_IN_METHODS, "left no output"},
        {"no-column", STAND_IN_METHODS, "has no column 'PerfScore'"},
        {"garbage", STAND_IN_METHODS, "on line 2: there is a misplaced quote"},
        {"bad-number", STAND_IN_METHODS, "on line 41: the PerfScore cannot be 'nan'"},
        {"cut", STAND_IN_METHODS, "stops in the middle of a row"},
        {"no-rows", STAND_IN_METHODS - 4, "failed on 36 of 40 methods (36 had no row)"},
        {"error", 1, "failed on 1 of 40 methods (0 had no row), the first being System.List"},
        {"miss", 1, "failed on 1 of 40"},
        {"no-code", 1, "failed on 1 of 40"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *behaviour = arena_format(&test->arena, "%s ^H 99", cases[i].fault);
        Evaluator *evaluator = open_stand_in(test, behaviour, "  retries: 0\n");
        assert_succeeds(test, evaluator);
        const Evaluation *results = test_evaluate(test, evaluator, UNLUCKY " " GOOD);
        assert_succeeds(test, results);
        assert_contains(results[0].failure, cases[i].message);
        assert_int_equal(count_failed(evaluator, &results[0]), cases[i].failed);
        assert_int_equal(count_failed(evaluator, &results[1]), 0);
    }
}

static bool is_running(Test *test, long process)
{
    const char *path = arena_format(&test->arena, "/proc/%ld/stat", process);
    const char *status = text_read_file(&test->arena, path, 4096, &test->diag);
    return status != NULL && strstr(status, ") Z") == NULL;
}

static void test_a_hang_ends_with_all_its_processes(void **state)
{
    Test *test = *state;
    Evaluator *evaluator = open_stand_in(test, "hang ^H 1", "  timeout: 2\n  retries: 0\n");
    assert_succeeds(test, evaluator);
    const Evaluation *result = test_evaluate(test, evaluator, UNLUCKY);
    assert_succeeds(test, result);
    assert_contains(result->failure, "timed out after 2 s");
    assert_int_equal(count_failed(evaluator, result), STAND_IN_METHODS);

    long child = strtol(test_read(test, test_path(test, "jit.child")), NULL, 10);
    for (int i = 0; i < 500 && is_running(test, child); i++)
        usleep(10000);
    assert_false(is_running(test, child));
}

static void test_passing_faults_are_retried(void **state)
{
    static const char *const behaviours[] = {"crash ^H 2", "no-rows ^H 2"};
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(behaviours); i++) {
        Evaluator *evaluator = open_stand_in(test, behaviours[i], "  retries: 2\n");
        assert_succeeds(test, evaluator);
        const Evaluation *result = test_evaluate(test, evaluator, UNLUCKY);
        assert_succeeds(test, result);
        assert_null(result->failure);
        assert_int_equal(count_lines(stand_in_log(test)), 3 + 3);
    }
}

static void test_an_unfit_jit_is_refused_at_once(void **state)
{
    static const struct {
        const char *behaviour;
        const char *message;
    } cases[] = {
        {"ignore . 99", "the JIT ignores the ordering"},
        {"release . 99", "scored no method"},
        {"no-column . 99", "only newer versions of SuperPMI"},
        {"no-rows . 1", "gave different methods, 5 and 41"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(open_stand_in(test, cases[i].behaviour, ""));
        assert_contains(test->diag.message, cases[i].message);
    }
}

static void test_an_assertion_counts_against_the_ordering(void **state)
{
    Test *test = *state;
    assert_true(read_settings(test, "none . 0", "")->is_unpatched_jit);
    assert_false(read_settings(test, "none . 0", "  patched: true\n")->is_unpatched_jit);
    Evaluator *evaluator = open_stand_in(test, "none . 0", "");
    assert_succeeds(test, evaluator);
    const Evaluation *result = test_evaluate(test, evaluator, "EHPDGAJCBNKOLFIMQ");
    assert_succeeds(test, result);
    assert_int_equal(count_failed(evaluator, result), STAND_IN_METHODS);
}

static Evaluator *open_collection(Test *test, const ProgramSettings *settings, const char *path)
{
    assert_succeeds(test, settings);
    return program_evaluator_open(&test->arena, settings, &path, 1, 2, NULL, &test->diag);
}

static void test_only_optimised_code_that_stays_is_scored(void **state)
{
    Test *test = *state;
    const ProgramSettings *settings = read_settings(test, "none . 0", "");
    const char *mixed = test_write(test, "a.mch", "A:Unoptimised()\nA:Counted()\nA:Final()\n");
    Evaluator *evaluator = open_collection(test, settings, mixed);
    assert_succeeds(test, evaluator);
    assert_int_equal(evaluator->method_count, 1);
    assert_string_equal(evaluator->methods[0].name, "A:Final() #3");
    assert_null(open_collection(test, settings, test_write(test, "b.mch", "A:Unoptimised()\n")));
    assert_contains(test->diag.message, "unoptimised or instrumented");
}

static void test_workers_get_no_list_of_methods_and_no_space(void **state)
{
    Test *test = *state;
    Evaluator *chosen = open_stand_in(test, "none . 0", "  arguments: [-c, 1-3]\n");
    assert_succeeds(test, chosen);
    assert_int_equal(chosen->method_count, 3);
    assert_succeeds(test, open_stand_in(test, "none . 0", "  options: {JitX: a b}\n"));

    const ProgramSettings *parallel = read_settings(test, "none . 0", "");
    assert_null(parallel->caveat);
    assert_succeeds(test,
                    open_collection(test, parallel, test_write(test, "a b/c d.mch", "A:F()\n")));

    setenv("TMPDIR", test_path(test, "a b"), 1);
    const ProgramSettings *alone = read_settings(test, "none . 0", "");
    Evaluator *evaluator = open_collection(test, alone, test_path(test, "app.mch"));
    unsetenv("TMPDIR");
    assert_succeeds(test, evaluator);
    assert_contains(alone->caveat, "a b");
}

static void test_a_killed_replay_leaves_no_file(void **state)
{
    Test *test = *state;
    const char *folder = test_path(test, "temporary");
    assert_succeeds(test, folder_create(folder, &test->diag));
    setenv("TMPDIR", folder, 1);
    Evaluator *evaluator = open_stand_in(test, "crash . 99", "");
    unsetenv("TMPDIR");
    assert_null(evaluator);
    assert_int_equal(rmdir(folder), 0);
}

static void test_identity_follows_the_jit_and_its_options(void **state)
{
    Test *test = *state;
    uint64_t first = open_stand_in(test, "none . 0", "")->identity;
    assert_int_equal(open_stand_in(test, "none . 0", "  timeout: 99\n")->identity, first);
    assert_int_not_equal(open_stand_in(test, "none . 1", "")->identity, first);
    assert_int_not_equal(open_stand_in(test, "none . 0", "  options: {JitX: 1}\n")->identity,
                         first);
    assert_null(read_settings(test, "none . 0", "  options: {JitLsraOrdering: A}\n"));
    assert_contains(test->diag.message, "sets JitLsraOrdering itself");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_scores_come_from_columns_found_by_name),
        TEST(test_no_fault_gives_a_false_score),
        TEST(test_a_hang_ends_with_all_its_processes),
        TEST(test_passing_faults_are_retried),
        TEST(test_an_unfit_jit_is_refused_at_once),
        TEST(test_an_assertion_counts_against_the_ordering),
        TEST(test_only_optimised_code_that_stays_is_scored),
        TEST(test_workers_get_no_list_of_methods_and_no_space),
        TEST(test_a_killed_replay_leaves_no_file),
        TEST(test_identity_follows_the_jit_and_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
