/* Which methods a run lists, and how much of each. */
#include <math.h>
#include <string.h>

#include "db/changes.h"
#include "db/excerpt.h"
#include "tests/support/testing.h"

static MethodRow method_scoring(double incumbent, double winner, double jit)
{
    return (MethodRow){.default_score = incumbent,
                       .incumbent_score = incumbent,
                       .winner_score = winner,
                       .jit_score = jit};
}

static void test_a_method_gains_only_what_it_gains_over_its_jit_too(void **state)
{
    (void)state;
    static const double cases[][3] = {
        /* The winner's score, the JIT's, and the ratio to an incumbent of 100. */
        {70, NAN, 0.7}, {70, 60, 1}, {70, 80, 0.9}, {70, 120, 0.7}, {110, 60, 1.1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MethodRow method = method_scoring(100, cases[i][0], cases[i][1]);
        assert_near(method_ratio(&method), cases[i][2], 1e-12);
    }
}

static void test_each_kind_of_change_ranks_all_methods(void **state)
{
    Test *test = *state;
    MethodRows methods = {0};
    for (int i = 0; i < 30; i++)
        ARRAY_PUSH(&test->arena, &methods, method_scoring(100, 101 + i, NAN));
    methods.items[0].copies = 50;
    methods.items[1].winner_score = NAN;
    methods.items[2].incumbent_score = NAN;
    methods.items[3].winner_score = 50;
    methods.items[4].corpus = 1;

    Movers worse = movers_of(&test->arena, &methods, 0, MOVED_WORSE);
    assert_int_equal(worse.count, 27);
    assert_int_equal(worse.leading.count, 11);
    assert_ptr_equal(worse.leading.items[0].method, &methods.items[1]);
    assert_ptr_equal(worse.leading.items[1].method, &methods.items[29]);
    assert_ptr_equal(worse.leading.items[10].method, &methods.items[0]);
    assert_int_equal(worse.leading.items[10].ranks[CHANGE_RATIO], 0);
    assert_int_equal(worse.leading.items[10].ranks[CHANGE_COPIES], 1);
    assert_int_equal(movers_of(&test->arena, &methods, 0, MOVED_BETTER).count, 1);
}

/* Reading it back must change nothing. */
static const char *abridged(Test *test, const char *whole)
{
    Excerpt excerpt = excerpt_read(&test->arena, whole);
    const char *text = excerpt_text(&test->arena, &excerpt);
    Excerpt again = excerpt_read(&test->arena, text);
    assert_string_equal(excerpt_text(&test->arena, &again), text);
    return text;
}

static void test_an_excerpt_keeps_the_hottest_changes_of_cost(void **state)
{
    Test *test = *state;
    const char *text = " block cold weight=1\n";
    for (int i = 0; i < 100; i++)
        text = arena_format(&test->arena, "%s!\t+ reload cold%d\n", text, i);
    text = abridged(test, arena_format(&test->arena,
                                       "%s block hot weight=64\n!a rax\ta rcx\n b\tb\n"
                                       "!use rax\tuse rcx\n!+ spill hot\t\n",
                                       text));
    assert_contains(text, "#101 2\n block cold weight=1\n!\t+ reload cold0\n");
    assert_contains(text, "cold14\n~85\n block hot weight=64\n~2\n!use rax\tuse rcx\n"
                          "!+ spill hot\t\n");
}

static void test_one_more_saved_register_comes_first_and_renames_are_folded(void **state)
{
    Test *test = *state;
    const char *whole = "!\t+ save r14\n block b0 weight=1\n!a@rax\ta@r140\n!b@rax\tb@rcx\n"
                        "!c@rax\tc@rcx\n!d@rbx\td@r14\n e\te\n!f@rbx\tf@r14\n!g@rax\tg@rcx\n";
    assert_string_equal(abridged(test, whole), "#1 6\n!\t+ save r14\n block b0 weight=1\n~2\n"
                                               "!c@rax\tc@rcx\n!d@rbx\td@r14\n e\te\n~2\n");
}

static void test_a_damaged_listing_is_read_safely(void **state)
{
    static const char *const texts[] = {"", "#", "#9", "~", "!", "\t", "!+ save  \t", "~3\n!\ta"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_true(abridged(*state, texts[i])[0] == '#');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_method_gains_only_what_it_gains_over_its_jit_too),
        TEST(test_each_kind_of_change_ranks_all_methods),
        TEST(test_an_excerpt_keeps_the_hottest_changes_of_cost),
        TEST(test_one_more_saved_register_comes_first_and_renames_are_folded),
        TEST(test_a_damaged_listing_is_read_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
