/* The infer command, run as a user would. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "tests/support/testing.h"

#define HARD \
    "++\n0\n11\n001\n010\n0110\n1011\n1100\n--\n\"\"\n1\n00\n10\n011\n101\n0100\n1110\n1111\n"

#define INFER(test, text, ...) \
    RUN((test), "infer", test_write((test), "my wörds.txt", (text)), __VA_ARGS__)

static const char *text_at(json_t *result, const char *key)
{
    const char *text = json_string_value(json_object_get(result, key));
    return text != NULL ? text : "(none)";
}

static json_int_t number_at(json_t *result, const char *key)
{
    assert_true(json_is_integer(json_object_get(result, key)));
    return json_integer_value(json_object_get(result, key));
}

static void test_finds_least_cost(void **state)
{
    static const struct {
        const char *text;
        const char *flag;
        const char *regex;
        json_int_t cost;
    } cases[] = {
        {"++\nab\nabab\n\"\"\n--\na\nba\n", "--jobs=1", "(ab)*", 4},
        /* A repeated word changes nothing. */
        {"++\na\na\n--\nb\n", "--jobs=1", "a", 1},
        {"++\nab\nab\nabab\nab\n\"\"\n--\na\nba\na\n", "--jobs=1", "(ab)*", 4},
        {"++\n--\na\n", "--costs=3,1,1,1,1", "(?!)", 3},
        {"++\n\"\"\n--\na\n", "--jobs=1", "()", 1},
        {"++\na\naaa\n--\n", "--jobs=1", "a*", 2},
        /* The union with the empty word is cheaper than the question mark. */
        {"++\na\n\"\"\n--\naa\n", "--costs=2,50,1,1,3", "a?", 7},
        {"++\n(*\n(**\n(\n--\n*\n((\n\"\"\n", "--jobs=1", "\\(\\**", 4},
        {"++\n\\.[$^\n--\n\\\n", "--costs=1,9,9,1,9", "\\\\\\.\\[\\$\\^", 9},
        {"++\n日\né日\nééé日\n--\né\n日日\n日é\n", "--jobs=1", "é*日", 4},
        {"++\na\tb\n--\nab\n", "--costs=1,9,9,1,9", "a\\x{9}b", 5},
        {"++\nxa\nya\nza\n--\na\nxb\n", "--wildcard", ".a", 3},
        {"++\n1\n23\n456\n--\na\n1a\n", "--class=0-9", "[0-9]*", 2},
        {"++\n1\n23\n456\n--\na\n1a\n", "--class=\\d", "\\d*", 2},
        {"++\na\naa\naaa\nb\n--\nab\nbb\n", "--errors=1", "a*", 2},
        {"++\nab\nba\n--\na\nb\naa\nbb\n\"\"\n", "--costs=1000000,999999,999998,3,5", "ab|ba",
         4000011},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult run = INFER(test, cases[i].text, cases[i].flag, "--backend=cpu", "--json");
        assert_status(run, 0);
        json_t *result = test_json(test, run.output);
        assert_string_equal(text_at(result, "status"), "found");
        assert_string_equal(text_at(result, "regex"), cases[i].regex);
        assert_int_equal(number_at(result, "cost"), cases[i].cost);
        assert_true(json_is_real(json_object_get(result, "seconds")));
    }
}

static void test_limits_give_a_lower_bound(void **state)
{
    static const struct {
        const char *flag;
        const char *status;
        json_int_t least_bound;
        json_int_t most_bound;
    } cases[] = {
        {"--max-cost=12", "cost_limit", 13, 13},
        {"--max-memory=0.002", "memory_limit", 8, 18},
        {"--max-seconds=0.000000001", "time_limit", 1, 1},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult run = INFER(test, HARD, cases[i].flag, "--backend=cpu", "--json");
        assert_status(run, 1);
        json_t *result = test_json(test, run.output);
        assert_string_equal(text_at(result, "status"), cases[i].status);
        assert_true(json_is_null(json_object_get(result, "regex")));
        assert_in_range(number_at(result, "lower_bound"), cases[i].least_bound,
                        cases[i].most_bound);
    }
    assert_contains(INFER(test, HARD, "--max-cost=12").output, "none costs less than 13");
}

static void test_jobs_change_nothing(void **state)
{
    Test *test = *state;
    json_t *alone = test_json(test, INFER(test, HARD, "--jobs=1", "--json").output);
    json_t *together = test_json(test, INFER(test, HARD, "--jobs=5", "--json").output);
    assert_string_equal(text_at(alone, "status"), "found");
    json_object_del(alone, "seconds");
    json_object_del(together, "seconds");
    assert_true(json_equal(alone, together));
}

static void test_refuses_bad_input(void **state)
{
    static const struct {
        const char *text;
        const char *flag;
        const char *message;
    } cases[] = {
        {"", "--jobs=1", "the file is empty"},
        {"++\na\n--\na\n", "--jobs=1", "wörds.txt:4: error: the word \"a\" is on both sides"},
        {HARD, "--costs=1,1,0,1,1", "bad cost '0'"},
        {HARD, "--costs=1,1,-1,1,1", "bad cost '-1'"},
        {HARD, "--costs=1,1,1.5,1,1", "bad cost '1.5'"},
        {HARD, "--costs=1,1,1,1,4294967297", "bad cost '4294967297'"},
        {HARD, "--costs=1,1,1,1,", "bad cost ''"},
        {HARD, "--costs=1,1,1,1", "expected 5 costs"},
        {HARD, "--costs=1,1,1,1,1,1", "expected 5 costs"},
        {HARD, "--class=[a]|[b]", "not one character class"},
        {HARD, "--class=z-a", "range out of order"},
        {HARD, "--backend=gpu", "--backend cannot be 'gpu'"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult run = INFER(test, cases[i].text, cases[i].flag);
        assert_status(run, 2);
        assert_contains(run.errors, cases[i].message);
    }
}

/* Each distinct letter adds itself to the closure, beside the empty word. */
static const char *one_letter_words(Test *test, size_t count)
{
    char *text = ARENA_NEW(&test->arena, char, 4 * count + 16);
    char *end = stpcpy(text, "++\n");
    for (unsigned code = 0x4E00; code < 0x4E00 + count; code++)
        end += sprintf(end, "%c%c%c\n%s", 0xE0 | code >> 12, 0x80 | (code >> 6 & 63),
                       0x80 | (code & 63), code == 0x4E01 ? "--\n" : "");
    return text;
}

static void test_closure_limit(void **state)
{
    Test *test = *state;
    ProcessResult run = INFER(test, one_letter_words(test, 4095), "--class=一丁", "--json");
    assert_status(run, 0);
    assert_int_equal(number_at(test_json(test, run.output), "closure_size"), 4096);
    assert_string_equal(text_at(test_json(test, run.output), "regex"), "[一丁]");

    run = INFER(test, one_letter_words(test, 4096), "--json");
    assert_status(run, 2);
    assert_contains(run.errors, ":4098: error: the closure is too large");
}

static void test_blank_line_is_noted(void **state)
{
    Test *test = *state;
    ProcessResult run = INFER(test, "++\na\naa\n--\nb\n\n", "--backend=cpu");
    assert_status(run, 0);
    assert_contains(run.output, "aa?\ncost 4, the least possible");
    assert_contains(run.errors, ":6: note: a blank line is the empty word");
}

static void test_a_long_word_does_not_spoil_the_check(void **state)
{
    Test *test = *state;
    ProcessResult result = RUN(test, "infer", "tests/data/rei/long-word.txt", "--backend=cpu");
    assert_status(result, 0);
    assert_contains(result.output, "(aaa?b?)*\n");
}

static void test_a_letter_can_stand_for_any_other(void **state)
{
    Test *test = *state;
    const char *text = "++\n1\nX1\nXX1\n--\n0\nX0\nXX0\n";
    assert_contains(INFER(test, text, "--any", "X").output, "cost 5,");
    assert_status(INFER(test, text, "--any", "XY"), 2);
    assert_status(INFER(test, "++\nX\n--\nXX\n", "--any", "X"), 2);
    assert_contains(INFER(test, "++\n0X\n--\n1\n00\n", "--any", "X").errors,
                    ":5: error: the word \"00\" is on both sides");
    assert_contains(INFER(test, "++\n01XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX\n--\n", "--any", "X").errors,
                    "more than 4096");
}

static void test_without_a_device(void **state)
{
    Test *test = *state;
    const char *arguments[] = {test_program(), "infer", test_write(test, "words.txt", HARD),
                               "--json",       NULL,    NULL};
    ProcessRequest request = {.arguments = arguments,
                              .environment = (const char *[]){"CUDA_VISIBLE_DEVICES=", NULL}};
    ProcessResult run;
    assert_succeeds(test, process_run(&test->arena, &request, &run, &test->diag));
    assert_status(run, 0);
    assert_string_equal(run.errors, ""); /* so short a search does not look for one */
    assert_string_equal(text_at(test_json(test, run.output), "backend"), "cpu");

    arguments[4] = "--backend=cuda";
    assert_succeeds(test, process_run(&test->arena, &request, &run, &test->diag));
    assert_status(run, 3);
    assert_contains(run.errors, "--backend cpu");
}

static void test_reference_problems(void **state)
{
    Test *test = *state;
    const char *folder = getenv("REI_DATA") != NULL ? getenv("REI_DATA") : "";
    const char *table = arena_format(&test->arena, "%s/expected.tsv", folder);
    if (!path_exists(table)) {
        print_message("# SKIP Paresy's problems: REI_DATA names no folder with expected.tsv\n");
        skip();
    }

    LineReader lines = {.rest = test_read(test, table)};
    size_t solved = 0;
    text_next_line(&lines);
    for (char *line; (line = text_next_line(&lines)) != NULL;) {
        const char *fields[6];
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            fields[i] = line != NULL ? strsep(&line, "\t") : "";
        if (strtod(fields[5], NULL) > 0.1)
            continue;
        const char *path = arena_format(&test->arena, "%s/cases/%s", folder, fields[0]);
        ProcessResult run =
            RUN(test, "infer", path, "--costs", fields[1], "--backend=cpu", "--json");
        assert_status(run, 0);
        json_t *result = test_json(test, run.output);
        assert_int_equal(number_at(result, "cost"), strtol(fields[2], NULL, 10));
        assert_int_equal(number_at(result, "closure_size"), strtol(fields[3], NULL, 10));
        solved++;
    }
    assert_int_not_equal(solved, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_finds_least_cost),
        TEST(test_limits_give_a_lower_bound),
        TEST(test_jobs_change_nothing),
        TEST(test_refuses_bad_input),
        TEST(test_closure_limit),
        TEST(test_blank_line_is_noted),
        TEST(test_a_long_word_does_not_spoil_the_check),
        TEST(test_a_letter_can_stand_for_any_other),
        TEST(test_without_a_device),
        TEST(test_reference_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
