/* A seeded handful of the random programs that `make check-csmith` runs by the hundred. */
#include "tests/support/testing.h"

static void random_programs_agree_with_clang(void **state)
{
    Test *test = *state;
    static const char *const cases[][2] = {
        {"linux-x64", "1"},   {"linux-x64", "4"}, {"linux-x86", "3"},
        {"linux-arm64", "6"}, {"linux-arm", "7"},
    };
    const char *program = arena_format(&test->arena, "LSRATUNE=%s", test_program());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ProcessResult result =
            test_run(test, (const char *[]){"env", program, "scripts/compiled/csmith.sh",
                                            cases[i][0], "1", cases[i][1], NULL});
        assert_contains(result.output, "1 Csmith programs agree, 0 differ");
        assert_status(result, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_programs_agree_with_clang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
