#include "lsra/candidate_text.h"
#include "tests/support/testing.h"

static bool parse(Test *test, const char *text, Candidate *out)
{
    SourcePosition position = {"orderings.txt", 7, 0};
    return candidate_parse(text, 3, position, out, &test->diag);
}

static void test_case_and_spaces_make_no_difference(void **state)
{
    Test *test = *state;
    Candidate candidate = {0};
    assert_succeeds(test,
                    parse(test, " cab , spill-at-definition=OFF,loop-awareness=on", &candidate));
    assert_string_equal(candidate_text(&candidate).text,
                        "CAB,loop-awareness=on,spill-at-definition=off");
}

static void test_bad_options_are_refused_at_their_line(void **state)
{
    static const struct {
        const char *text;
        const char *message;
    } cases[] = {
        {"ABC,", "has no value"},
        {"ABC,loop-aware=on", "cannot be 'loop-aware'"},
        {"ABC,loop-awareness=maybe", "cannot be 'maybe'"},
        {"ABC,loop-awareness=on,loop-awareness=off", "loop-awareness is repeated"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Candidate candidate = {0};
        assert_false(parse(test, cases[i].text, &candidate));
        assert_contains(test->diag.message, cases[i].message);
        assert_string_equal(test->diag.path, "orderings.txt");
        assert_int_equal(test->diag.line, 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_case_and_spaces_make_no_difference),
        TEST(test_bad_options_are_refused_at_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
