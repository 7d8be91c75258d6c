#include "ir/corpus.h"
#include "ir/features.h"
#include "tests/support/testing.h"

static Features features_in(Test *test, const char *method)
{
    char *text =
        arena_format(&test->arena,
                     "lir 1\ntarget linux-x64\n"
                     "op work cost=1\nop call cost=1 kills=volatile\nop ret cost=1 branch\n"
                     "method example\n%send lir\n",
                     method);
    Corpus corpus = {0};
    assert_succeeds(test, corpus_parse(&test->arena, text, "example.lir", &corpus, &test->diag));
    return features_of(&corpus.methods.items[0]);
}

static void test_calls_between_and_after_loops_are_not_in_them(void **state)
{
    Features features = features_in(*state, "param int:8 %a@rdi %b@rsi float:8 %x@xmm0\n"
                                            "local int:8 %c\n"
                                            "block entry -> outer\n  %c = call\n"
                                            "block outer -> inner\n  call\n"
                                            "block inner -> inner latch\n  work %a %b\n"
                                            "block latch -> outer between\n  call\n"
                                            "block between -> second\n  call\n"
                                            "block second -> second exit\n  work %c kills=rdx\n"
                                            "block exit\n  call\n  ret %x\n");
    const Features expected = {{
        [FEATURE_INSTRUCTIONS] = 8,
        [FEATURE_BLOCKS] = 7,
        [FEATURE_LOOPS] = 3,
        [FEATURE_CALLS] = 5,
        [FEATURE_CALLS_IN_LOOPS] = 2,
        [FEATURE_PARAMETERS] = 3,
        [FEATURE_PRESSURE] = 3,
        [FEATURE_FLOAT_PRESSURE] = 1,
    }};
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        assert_int_equal(features.value[i], expected.value[i]);
}

static void test_a_loop_with_two_entries_is_one_loop(void **state)
{
    Features features = features_in(*state, "block entry -> left right\n  work\n"
                                            "block left -> right\n  call\n"
                                            "block right -> left exit\n  call\n"
                                            "block exit\n  ret\n");
    assert_int_equal(features.value[FEATURE_LOOPS], 1);
    assert_int_equal(features.value[FEATURE_CALLS_IN_LOOPS], 2);
}

static void test_a_shared_handler_counts_once(void **state)
{
    Features features = features_in(*state, "block entry -> next catch:handler\n  call\n"
                                            "block next -> exit catch:handler\n  call\n"
                                            "block catch -> exit\n  work\n"
                                            "block exit\n  ret\n");
    assert_int_equal(features.value[FEATURE_HANDLERS], 1);
    assert_int_equal(features.value[FEATURE_LOOPS], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_calls_between_and_after_loops_are_not_in_them),
        TEST(test_a_loop_with_two_entries_is_one_loop),
        TEST(test_a_shared_handler_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
