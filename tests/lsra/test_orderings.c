#include "lsra/orderings.h"
#include "tests/support/testing.h"

static Ordering parsed(Test *test, const char *text)
{
    Ordering ordering;
    assert_succeeds(test,
                    ordering_parse(text, HEURISTIC_COUNT, NO_POSITION, &ordering, &test->diag));
    return ordering;
}

static void test_canonical_form_puts_dead_letters_last(void **state)
{
    static const char *const cases[][2] = {
        {"ABCDEFGHIJKLMNOPQ", "ABCDEFGHIJKLMNOPQ"},
        {"LABCDEFGHIJKMNOPQ", "ABCDEFGHIJKMNOPQL"}, /* L before J */
        {"AMKJONBCDEFGHILPQ", "AMONPQBCDEFGHIJKL"}, /* A to L after M */
        {"HQPONMLKJIGFEDCBA", "HQABCDEFGIJKLMNOP"}, /* all after Q */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ordering ordering = parsed(*state, cases[i][0]);
        Ordering canonical = ordering_canonical(&ordering);
        assert_string_equal(ordering_text(&canonical).letters, cases[i][1]);
    }
}

static void test_canonical_form_is_its_own(void **state)
{
    (void)state;
    Random random = {3};
    for (int i = 0; i < 5000; i++) {
        Ordering ordering = ordering_random(HEURISTIC_COUNT, &random);
        Ordering once = ordering_canonical(&ordering);
        Ordering twice = ordering_canonical(&once);
        assert_true(ordering_equals(&once, &twice));
    }
}

static void test_ryujit_asserts_if_a_letter_precedes_its_guard(void **state)
{
    static const struct {
        const char *text;
        bool asserts;
    } cases[] = {
        {"ABCDEFGHIJKLMNOPQ", false}, {"OABCDEFGHIJKLMPNQ", false}, {"AQNPBCDEFGHIJKLMO", false},
        {"HMABCDEFGIJKLNOPQ", true},  {"HQABCDEFGIJKLMNOP", true},  {"ABCDEFGHIJKLNMOPQ", true},
        {"PABCDEFGHIJKLMNOQ", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ordering ordering = parsed(*state, cases[i].text);
        assert_int_equal(ordering_asserts_in_ryujit(&ordering), cases[i].asserts);
    }
    for (size_t i = 0; i < PUBLISHED_ORDERING_COUNT; i++) {
        Ordering ordering = published_ordering(i).ordering;
        ordering = parsed(*state, ordering_text(&ordering).letters);
        assert_true(ordering_asserts_in_ryujit(&ordering));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_canonical_form_puts_dead_letters_last),
        TEST(test_canonical_form_is_its_own),
        TEST(test_ryujit_asserts_if_a_letter_precedes_its_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
