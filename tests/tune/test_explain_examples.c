#include "tests/support/planted.h"
#include "tests/support/testing.h"

static const char small_file[] = "++\nHAE\nHEA\nEHA\n--\nAHE\nAEH\nEAH\n";

static const char *explain(Test *test, const char *examples)
{
    ProcessResult result =
        RUN(test, "explain", "--examples", test_write(test, "examples.txt", examples), "--json");
    assert_status(result, 0);
    return result.output;
}

static const char *regex_of(const json_t *rule)
{
    return json_string_value(json_object_get(rule, "regex"));
}

static const json_t *first_rule(const json_t *result, const char *kind)
{
    return json_array_get(json_object_get(json_object_get(result, "ladders"), kind), 0);
}

static void test_planted_rules_are_recovered_through_noise(void **state)
{
    Test *test = *state;
    Random random = {4};
    for (size_t clauses = 1; clauses <= 3; clauses++) {
        PlantedRule rule = planted_rule(clauses, &random);
        const char *examples = planted_examples(&test->arena, &rule, 1000, &random);
        json_t *result = test_json(test, explain(test, examples));
        assert_in_range(json_integer_value(json_object_get(result, "cost")), 2, 3 * clauses);
        assert_int_equal(json_integer_value(json_object_get(result, "fresh")), 200);
        assert_true(json_number_value(json_object_get(result, "accuracy")) >= 0.95);

        Pattern *pattern = pattern_compile(regex_of(result), NO_POSITION, &test->diag);
        assert_succeeds(test, pattern);
        assert_true(planted_accuracy(&rule, pattern, 1000, &random) >= 0.98);
        pattern_free(pattern);
    }
}

static void test_a_small_file_gets_three_regexes(void **state)
{
    json_t *result = test_json(*state, explain(*state, small_file));
    assert_string_equal(regex_of(result), "[^A]*H.*");
    assert_string_equal(regex_of(first_rule(result, "losers")), "[^H]*A.*");
    assert_string_equal(regex_of(first_rule(result, "plain")), "([^AH]*H[^AH]*A)[^AH]*");
    assert_true(json_number_value(json_object_get(result, "accuracy")) == 1);
    assert_true(json_is_null(json_object_get(result, "precision")));
    assert_true(json_is_true(json_object_get(result, "minimal")));
    assert_true(json_integer_value(json_object_get(result, "exact_up_to")) >= 6);
    assert_string_equal(json_string_value(json_object_get(result, "backend")), "cpu");
}

static void test_a_file_as_people_save_it_gives_the_same_result(void **state)
{
    const char *saved =
        "\xEF\xBB\xBF++\r\nhae \r\n\r\nHEA\r\nEHA\r\nHAE\r\n\r\n--\r\n\r\nAHE\r\naeh\r\nEAH";
    assert_string_equal(explain(*state, saved), explain(*state, small_file));
}

static void test_the_sentence_names_heuristics(void **state)
{
    Test *test = *state;
    PlantedRule rule = {{{.firsts = 1U << ('H' - 'A'), .seconds = 1}}, {false}, 1};
    const char *text = planted_examples(&test->arena, &rule, 300, &(Random){1});
    ProcessResult result = RUN(test, "explain", "--examples", test_write(test, "e.txt", text));
    assert_status(result, 0);
    assert_contains(result.output, "In winners, CALLER_CALLEE (H) comes before FREE (A).");
    assert_contains(result.output, "In losers, FREE (A) comes before CALLER_CALLEE (H).");
}

static void test_allowed_errors_give_the_cheapest_rule_or_none(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "e.txt", "++\nABC\nACB\nBAC\n--\nBCA\nCAB\nCBA\n");
    ProcessResult result = RUN(test, "explain", "--examples", path, "--errors", "0");
    assert_contains(result.output, "Winners  [^C]*A.*\n         2 letters, proved minimal");
    path = test_write(test, "e.txt", "++\nABC\nACB\n--\nBAC\nBCA\nCAB\nCBA\n");
    assert_contains(RUN(test, "explain", "--examples", path, "--errors", "1").output, "2 letters,");
    assert_contains(RUN(test, "explain", "--examples", path, "--errors", "0").output, "3 letters,");

    PlantedRule rule = planted_rule(1, &(Random){2});
    path = test_write(test, "e.txt", planted_examples(&test->arena, &rule, 1200, &(Random){1}));
    result = RUN(test, "explain", "--examples", path, "--errors", "0");
    assert_status(result, 1);
    assert_contains(result.output, "--errors");
}

static void test_cuda_without_a_device_is_a_failure(void **state)
{
    Test *test = *state;
    ProcessRequest request = {
        .arguments = (const char *[]){test_program(), "explain", "--backend=cuda", "--examples",
                                      test_write(test, "e.txt", small_file), NULL},
        .environment = (const char *[]){"CUDA_VISIBLE_DEVICES=", NULL}};
    ProcessResult run;
    assert_succeeds(test, process_run(&test->arena, &request, &run, &test->diag));
    assert_status(run, 3);
    assert_contains(run.errors, "--backend cpu");
}

static void test_bad_files_are_refused_with_line_and_cause(void **state)
{
    static const struct {
        const char *text;
        const char *message;
    } cases[] = {
        {"++\nABC\n--\nABB\n", "e.txt:4: error: 'ABB' is not an ordering: it repeats 'B'"},
        {"++\nABC\n--\nBA\n",
         "e.txt:4: error: 'BA' is not an ordering: it lacks the 'C' of line 2"},
        {"++\nABC\n--\nDCBA\n", "has a 'D' that line 2 lacks"},
        {"++\n010\n--\n1\n", "not a letter"},
        {"++\nABC\n--\nabc\n", "e.txt:4: error: ABC is on both sides"},
        {"++\nABC\n--\n\n", "no losers"},
        {"++\n--\nABC\n", "no winners"},
        {"", "empty"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult result =
            RUN(test, "explain", "--examples", test_write(test, "e.txt", cases[i].text));
        assert_status(result, 2);
        assert_contains(result.errors, cases[i].message);
    }
    assert_status(RUN(test, "explain", "--examples", "e.txt", "--run", "1"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_planted_rules_are_recovered_through_noise),
        TEST(test_a_small_file_gets_three_regexes),
        TEST(test_a_file_as_people_save_it_gives_the_same_result),
        TEST(test_the_sentence_names_heuristics),
        TEST(test_allowed_errors_give_the_cheapest_rule_or_none),
        TEST(test_cuda_without_a_device_is_a_failure),
        TEST(test_bad_files_are_refused_with_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
