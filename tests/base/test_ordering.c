#include "base/ordering.h"
#include "tests/support/testing.h"

static void test_parse_accepts_either_case(void **state)
{
    Test *test = *state;
    Ordering parsed;
    assert_true(ordering_parse("ehpdgAJCBNKOLFIMQ", 17, NO_POSITION, &parsed, &test->diag));
    assert_string_equal(ordering_text(&parsed).letters, "EHPDGAJCBNKOLFIMQ");
}

static void test_parse_names_cause_and_remedy(void **state)
{
    static const struct {
        const char *text;
        const char *message;
        const char *help;
    } cases[] = {
        {"", "has 0 of 17 letters", "missing 'A'"},
        {"ABCDEFGHIJKLMNOP", "has 16 of 17 letters", "missing 'Q'"},
        {"ABCDEFGHIJKLMNOPR", "character 17", "A to Q once"},
        {"ABCDEFGHIJKLMNOPP", "repeats 'P'", "with the missing 'Q'"},
        {"ABCDEFGHIJKLMNOPQa", "repeats 'A'", "remove one 'A'"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ordering parsed = {0};
        assert_false(ordering_parse(cases[i].text, 17, NO_POSITION, &parsed, &test->diag));
        assert_contains(test->diag.message, cases[i].message);
        assert_contains(test->diag.help, cases[i].help);
        assert_int_equal(parsed.length, 0);
    }
}

static void test_move_shifts_the_letters_between(void **state)
{
    (void)state;
    Ordering ordering = ordering_default(5);
    ordering_move(&ordering, 0, 3);
    assert_string_equal(ordering_text(&ordering).letters, "BCDAE");
    ordering_move(&ordering, 4, 1);
    assert_string_equal(ordering_text(&ordering).letters, "BECDA");
}

static void test_random_orderings_are_uniform(void **state)
{
    (void)state;
    Random random = {1};
    int seen[3][3] = {{0}};
    for (int i = 0; i < 6000; i++) {
        Ordering ordering = ordering_random(3, &random);
        seen[ordering.step[0]][ordering.step[1]]++;
    }
    for (int first = 0; first < 3; first++) {
        assert_int_equal(seen[first][first], 0);
        assert_in_range(seen[first][(first + 1) % 3], 900, 1100);
        assert_in_range(seen[first][(first + 2) % 3], 900, 1100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_parse_accepts_either_case),
        TEST(test_parse_names_cause_and_remedy),
        TEST(test_move_shifts_the_letters_between),
        TEST(test_random_orderings_are_uniform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
