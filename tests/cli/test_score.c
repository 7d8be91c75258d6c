
#include "base/files.h"
#include "base/text_stream.h"
#include "tests/support/evaluating.h"

#define KERNELS "corpus/linux-x64/kernels.lir"
#define TOUR "tests/data/lir/tour.lir"
#define DEFAULT "ABCDEFGHIJKLMNOPQ"
#define BACKWARDS "QPONMLKJIHGFEDCBA"

static json_t *results_of(Test *test, ProcessResult run)
{
    assert_status(run, 0);
    return json_object_get(test_json(test, run.output), "results");
}

static double number_at(json_t *results, size_t index, const char *key)
{
    json_t *value = json_object_get(json_array_get(results, index), key);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static void test_results_follow_the_input(void **state)
{
    Test *test = *state;
    const char *list = test_write(
        test, "my list.txt", "\xEF\xBB\xBF# two\r\n\r\n abcdefghijklmnopq # ours\r\n" BACKWARDS);
    json_t *results = results_of(
        test, RUN(test, "score", KERNELS, "--ordering", BACKWARDS, "--orderings", list, "--json"));
    assert_int_equal(json_array_size(results), 3);
    assert_true(json_equal(json_array_get(results, 0), json_array_get(results, 2)));
    assert_string_equal(json_string_value(json_object_get(json_array_get(results, 1), "ordering")),
                        DEFAULT);
    assert_true(number_at(results, 1, "geomean") == 1 && number_at(results, 1, "improved") == 0);
    assert_true(number_at(results, 0, "geomean") > 1 && number_at(results, 0, "regressed") > 0);
    assert_true(number_at(results, 0, "total") > number_at(results, 1, "total"));
}

static void test_neither_jobs_nor_checking_changes_a_result(void **state)
{
    Test *test = *state;
    json_t *plain =
        results_of(test, RUN(test, "score", KERNELS, "--published", "--jobs=1", "--json"));
    json_t *checked = results_of(
        test, RUN(test, "score", KERNELS, "--published", "--jobs=5", "--check", "--json"));
    assert_int_equal(json_array_size(plain), 7);
    assert_true(json_equal(plain, checked));
}

static void test_the_csv_has_each_method_as_text(void **state)
{
    Test *test = *state;
    const char *corpus = test_write(test, "m.lir",
                                    "lir 1\ntarget linux-x64\nmethod =cmd(a,b) weight=2\n"
                                    "block b weight=3\n  nop cost=0.5\nend lir\n");
    const char *csv = test_path(test, "out/scores.csv");
    json_t *results = results_of(test, RUN(test, "score", corpus, "--csv", csv, "--json"));
    assert_true(number_at(results, 0, "total") == 2 * 3 * 0.5);
    const char *text = test_read(test, csv);
    assert_int_equal(count_lines(text), 2);
    assert_contains(text, "\"'=cmd(a,b)\",2,1.5,1.5,1\n");
    assert_status(RUN(test, "score", corpus, "--csv", corpus), 2);
    const char *list = test_write(test, "list", DEFAULT);
    assert_status(RUN(test, "score", corpus, "--orderings", list, "--csv", list), 2);
}

static void test_bad_input_is_named_and_writes_nothing(void **state)
{
    Test *test = *state;
    const char *csv = test_path(test, "scores.csv");
    const char *list = test_write(test, "list", DEFAULT "\nABCDEFGHIJKLMNOPP\n");
    ProcessResult run = RUN(test, "score", TOUR, "--orderings", list, "--csv", csv);
    assert_status(run, 2);
    assert_contains(run.errors, "list:2");
    assert_contains(run.errors, "repeats 'P'");

    const char *impossible = test_write(test, "m.lir",
                                        "lir 1\ntarget linux-x64\nmethod f\nparam int:8 %a %b\n"
                                        "block b\n  add %a@rax %b@rax cost=1\nend lir\n");
    run = RUN(test, "score", impossible, "--csv", csv);
    assert_status(run, 2);
    assert_contains(run.errors, "m.lir:3");
    assert_status(RUN(test, "score", test_write(test, "e.lir", "lir 1\ntarget linux-x64\nend lir")),
                  2);
    assert_false(path_exists(csv));
}

/* No line is an ordering, so the refusal also shows that none was parsed first. */
static void test_too_many_orderings_are_refused_at_once(void **state)
{
    Test *test = *state;
    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i <= 1000000; i++)
        fputs("A\n", stream);
    const char *list = test_write(test, "list", text_stream_close(&text, &test->arena));
    ProcessResult run = RUN(test, "score", TOUR, "--orderings", list);
    assert_status(run, 2);
    assert_contains(run.errors, "list:1000001");
    assert_contains(run.errors, "limit of 1000000 orderings");
}

static void test_alloc_shows_code_picks_and_parts(void **state)
{
    Test *test = *state;
    ProcessResult run = RUN(test, "alloc", TOUR, "--method", "sum", "--trace");
    assert_status(run, 0);
    assert_contains(run.output, "block loop weight=8 -> loop exit\n");
    assert_contains(run.output, "  ret %total@rax\n");
    assert_contains(run.output, "# %index: rcx by M REG_ORDER, of 14");
    assert_contains(run.output, "Picks decided by");

    run = RUN(test, "alloc", TOUR, "--method", "sum", "--against", BACKWARDS);
    assert_status(run, 0);
    assert_contains(run.output, "  |  ");
    assert_contains(run.output, DEFAULT "  " BACKWARDS);
}

static void test_alloc_helps_to_name_a_method(void **state)
{
    Test *test = *state;
    ProcessResult run = RUN(test, "alloc", TOUR, "--method", "find");
    assert_status(run, 2);
    assert_contains(run.errors, "List<T>:Find(int");
    assert_contains(RUN(test, "alloc", TOUR, "--method", "Vector<T>:Dot").errors, "not imported");

    test_write(test, "twice/a.lir", test_read(test, TOUR));
    test_write(test, "twice/b.lir", test_read(test, TOUR));
    run = RUN(test, "alloc", test_path(test, "twice"), "--method", "sum");
    assert_status(run, 2);
    assert_contains(run.errors, "'sum#1' to 'sum#2'");
    assert_status(RUN(test, "alloc", test_path(test, "twice"), "--method", "sum#2"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_results_follow_the_input),
        TEST(test_neither_jobs_nor_checking_changes_a_result),
        TEST(test_the_csv_has_each_method_as_text),
        TEST(test_bad_input_is_named_and_writes_nothing),
        TEST(test_too_many_orderings_are_refused_at_once),
        TEST(test_alloc_shows_code_picks_and_parts),
        TEST(test_alloc_helps_to_name_a_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
