/* Seeded random methods on random targets, with as few as three registers. Set SEEDS for more. */
#include <stdlib.h>

#include "base/text.h"
#include "tests/support/allocator_checks.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

enum {
    DEFAULT_SEED_COUNT = 1500,
};

static void test_allocations_are_right_and_every_way_to_a_score_agrees(void **state)
{
    Test *test = *state;
    uint64_t seed_count = DEFAULT_SEED_COUNT;
    const char *asked = getenv("SEEDS");
    assert_true(asked == NULL || text_to_unsigned(asked, &seed_count));
    Arena arena = {0};
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        Random random = {seed};
        const Target *target = random_target(&arena, &random);
        Method method = random_method(&arena, &random, target, 3 + random_below(&random, 80));
        const Plan *plan = plan_build(&arena, &method, &test->diag);
        if (plan == NULL || !allocator_is_sound(&arena, &method, plan, &random, &test->diag))
            FAIL("seed %d: %s; %s", (int)seed, test->diag.message, test->diag.help);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_allocations_are_right_and_every_way_to_a_score_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
