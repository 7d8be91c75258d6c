#include <stdlib.h>

#include "base/pattern.h"
#include "tests/support/tuning.h"

static const char *tune(Test *test, const char *config, const char *budget)
{
    const char *database = test_path(test, "runs.db");
    assert_status(RUN(test, "tune", config, "--db", database, "--budget", budget), 0);
    return database;
}

static void test_a_run_is_explained_stored_and_can_confine_the_next(void **state)
{
    Test *test = *state;
    const char *database = tune(test, kernels_config(test, "kernels", ""), "150");
    ProcessResult one =
        RUN(test, "explain", "--db", database, "--samples", "300", "--jobs", "1", "--json");
    ProcessResult two =
        RUN(test, "explain", "--db", database, "--samples", "300", "--jobs", "2", "--json");
    assert_status(one, 0);
    assert_string_equal(one.output, two.output);

    json_t *result = test_json(test, one.output);
    assert_true(json_number_at(result, "accuracy") > 0.5);
    assert_true(json_number_at(result, "difference") < 0);
    assert_true(json_number_at(result, "winners") + json_number_at(result, "losers") +
                    json_number_at(result, "fresh") ==
                300);
    const char *regex = arena_string(&test->arena, json_text_at(result, "regex"));
    assert_string_equal(
        test_query(test, database,
                   "SELECT regex FROM explanation_rules WHERE kind = 'winners' AND chosen"),
        regex);

    assert_int_equal(json_number_at(result, "uniform.drawn"), 30);
    assert_true(json_number_at(result, "uniform.median") <=
                json_number_at(result, "uniform.worst"));
    assert_true(json_number_at(result, "ladders.losers.0.effect") > 0);
    assert_string_equal(test_query(test, database, "SELECT backend, drawn FROM explanations"),
                        "cpu|30");
    assert_status(RUN(test, "report", "--db", database, "-o", test_path(test, "site")), 0);
    const char *page = test_read(test, test_path(test, "site/index.html"));
    assert_contains(page, "Inferred on cpu");
    assert_contains(page, "Of 30 matches drawn at random");

    const char *search = arena_format(&test->arena, "search: {pattern: '%s'}\n", regex);
    tune(test, kernels_config(test, "confined", search), "40");
    Pattern *pattern = pattern_compile(regex, NO_POSITION, &test->diag);
    assert_true(pattern_matches(
        pattern,
        test_query(test, database, "SELECT ordering FROM winners WHERE config = 'confined'")));
    pattern_free(pattern);
}

static void test_an_outside_program_is_explained_in_its_own_letters(void **state)
{
    Test *test = *state;
    const char *database = tune(test, toy_config(test, "toy", "", ""), "30");
    ProcessResult result = RUN(test, "explain", "--db", database, "--samples", "60", "--json");
    assert_status(result, 0);
    const char *regex = json_text_at(test_json(test, result.output), "regex");
    Pattern *pattern = pattern_compile(regex, NO_POSITION, &test->diag);
    assert_true(pattern_matches(pattern, "EDCBA"));
    assert_false(pattern_matches(pattern, "ABCDE"));
    pattern_free(pattern);

    result = RUN(test, "explain", "--db", database, "--margin", "99");
    assert_status(result, 1);
    assert_contains(result.output, "No ordering beats the baseline by 99%");
    assert_string_equal(test_query(test, database, "SELECT count(*) FROM explanation_rules"), "0");
}

static void test_it_says_when_nothing_beats_the_baseline(void **state)
{
    Test *test = *state;
    const char *database = tune(test, toy_config(test, "toy", "", "incumbent: EDCBA\n"), "10");
    ProcessResult result = RUN(test, "explain", "--db", database, "--json");
    assert_status(result, 1);
    json_t *parsed = test_json(test, result.output);
    assert_true(json_is_null(json_at(parsed, "regex")));
    assert_contains(json_text_at(parsed, "summary"), "No ordering beats the baseline");
    assert_status(RUN(test, "explain", "--db", database, "--run", "7"), 2);
}

static void test_the_config_chooses_the_backend_unless_a_flag_does(void **state)
{
    Test *test = *state;
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    const char *config = toy_config(test, "toy", "", "analysis: {backend: cuda}\n");
    const char *database = tune(test, config, "10");
    assert_status(RUN(test, "explain", "--db", database, "--samples", "20"), 3);
    assert_status(RUN(test, "explain", "--db", database, "--samples", "20", "--backend=cpu"), 0);
    assert_status(RUN(test, "nightly", config, "--db", database, "-o", test_path(test, "site"),
                      "--backend=cuda"),
                  3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_run_is_explained_stored_and_can_confine_the_next),
        TEST(test_an_outside_program_is_explained_in_its_own_letters),
        TEST(test_the_config_chooses_the_backend_unless_a_flag_does),
        TEST(test_it_says_when_nothing_beats_the_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
