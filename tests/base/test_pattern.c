#include "base/pattern.h"
#include "tests/support/testing.h"

static void test_matches_whole_words(void **state)
{
    static const struct {
        const char *regex;
        const char *word;
        bool matches;
    } cases[] = {
        {"a|ab", "ab", true},
        {"a|b", "ab", false},
        {"b", "ab", false},
        {"a", "a\n", false},
        {"()", "", true},
        {"(?!)", "", false},
        {"é*.", "ééß", true},
        {".*", "\xE9", false},
        {"(?=.*H.*A)(?=.*E.*K).*", "EHKA", true},
        {"(?=.*H.*A)(?=.*E.*K).*", "EAKH", false},
        /* Backtracking gives up on the first branch of these. */
        {"(a*a*)*b|a*c", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaac", true},
        {"(a*a*)*b|a*", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaacb", false},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pattern *pattern = pattern_compile(cases[i].regex, NO_POSITION, &test->diag);
        assert_succeeds(test, pattern);
        bool matches = pattern_matches(pattern, cases[i].word);
        pattern_free(pattern);
        if (matches != cases[i].matches)
            FAIL("%s on \"%s\" gave %d", cases[i].regex, cases[i].word, matches);
    }
}

static void test_bad_regex_is_bad_input(void **state)
{
    Test *test = *state;
    assert_null(pattern_compile("(a", (SourcePosition){"run.yaml", 3, 1}, &test->diag));
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    assert_int_equal(test->diag.line, 3);
    assert_contains(test->diag.message, "missing closing parenthesis");

    assert_null(pattern_compile("((.*)*)*\\2Z|.*", NO_POSITION, &test->diag));
    assert_contains(test->diag.message, "back-reference");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_matches_whole_words),
        TEST(test_bad_regex_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
