/* The expected scores are worked out from the costs in tests/data/lir/small.yaml. */
#include "fitness/perfscore.h"
#include "lsra/checker.h"
#include "tests/support/written_allocation.h"

static PerfScore score_of(Test *test, const char *body, const char *code)
{
    const Method *method = written_method(test, body);
    Allocation allocation = written_allocation(test, method, code);
    assert_succeeds(test, allocation_check(method, &allocation, &test->diag));
    return perfscore_of(method, &allocation);
}

static void test_parts_are_kept_apart(void **state)
{
    PerfScore score = score_of(
        *state,
        "; param int:4 %a@r0 %b@r1; local int:4 %c %d;"
        "block entry -> loop; %c = do constant=1; %d = do constant=1;"
        "block loop weight=8 -> loop:0.75 exit:0.25; do %b?; %c = copy %a; %d = copy %c; jump %b;"
        "block exit",
        "store b r1; block; do r2; omit r2;"
        "block; do slot; do r0 r0; do r0 r3; load b r1; move b r1 r2; move a r0 r1; do r2;"
        "edge 0; !swap a r1 b r2; !move a r2 r0");
    assert_true(score.parts[PART_INSTRUCTIONS] == 1 + 8 * 2);
    assert_true(score.parts[PART_SPILLS] == 1.5);
    assert_true(score.parts[PART_RELOADS] == 8 * 2);
    assert_true(score.parts[PART_FOLDED] == 8 * (3 - 1));
    assert_true(score.parts[PART_COPIES] == 8 * 3 * 0.25);
    assert_true(score.parts[PART_RESOLUTION] == 6 * (0.75 + 0.25 + 4));
    assert_true(score.parts[PART_SAVES] == 10);
    assert_true(score.total == 17 + 1.5 + 16 + 16 + 6 + 30 + 10);
    assert_int_equal(score.instruction_count, 1 + 1 + 6 + 3 + 2);
}

static void test_a_folded_copy_is_a_load_or_a_store(void **state)
{
    const char *body =
        "; param int:4 %a@r0; local int:4 %b %c; block b; %b = copy %a; %c = copy %b";
    assert_true(score_of(*state, body, "block; do r0 slot; do slot r1").total == 1.5 + 2);
}

static void test_each_written_register_is_saved_once(void **state)
{
    const char *body = "; local float:8 %p; block b; %p = do; %p = do";
    assert_true(score_of(*state, body, "block; do s2; do s2").parts[PART_SAVES] == 200);
    assert_true(score_of(*state, body, "block; do s0; do s0").parts[PART_SAVES] == 0);
    assert_true(score_of(*state, "; block b; do kills=r3", "block; do").parts[PART_SAVES] == 10);
    assert_true(score_of(*state, "; param int:4 %a@r3; block b; do %a", "block; do r3").total == 1);
}

static void test_extreme_weights_stay_finite(void **state)
{
    assert_true(score_of(*state, "; block b weight=0; do", "block; do").total == 0);
    double huge = score_of(*state, "; block b weight=1e100; do cost=1000000", "block; do").total;
    assert_true(huge > 0.99e106 && huge < 1.01e106);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_parts_are_kept_apart),
        TEST(test_a_folded_copy_is_a_load_or_a_store),
        TEST(test_each_written_register_is_saved_once),
        TEST(test_extreme_weights_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
