#include "lsra/listing.h"
#include "tests/support/written_allocation.h"

static void test_two_allocations_are_lined_up_by_instruction(void **state)
{
    Test *test = *state;
    const Method *method =
        written_method(test, "; param int:4 %a@r0 %b@r1; local int:4 %c; block entry -> loop;"
                             "block loop weight=8 -> loop:3 exit:1; %c = copy %a; \"tab\\x09bed\" "
                             "%b? cost=1; block exit");
    Allocation left = written_allocation(test, method, "block; block; do r0 r0; do r1");
    Allocation right = written_allocation(test, method,
                                          "store b r1; block; block; swap a r0 b r1; do r1 r2; do "
                                          "slot; edge 0; !move a r1 r0; !load b r1");
    DroppedStep dropped = {1, {STEP_LOAD, .value = 1, .to = 1, .rule = "drop_reload"}};
    ARRAY_PUSH(&test->arena, &left.dropped, dropped);
    Listing alone = listing_of(&test->arena, method, &left, NULL);
    assert_string_equal(alone.items[4].text, "- reload %b@slot -> r1  # drop_reload");

    AlignedRows rows = listing_compare(&test->arena, method, &left, &right);

    char text[1024] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    listing_write_stored(&rows, stream);
    fclose(stream);
    assert_string_equal(text, "!\tprolog\n"
                              "!\t+ spill %b@r1 -> slot\n"
                              " block entry weight=1 -> loop\n"
                              " block loop weight=8 -> loop exit\n"
                              "!\t+ swap %a@r0 %b@r1\n"
                              "!  %c@r0 = copy %a@r0  # free\t  %c@r2 = copy %a@r1\n"
                              "!  tab bed %b@r1\t  tab bed %b@slot\n"
                              "!\tedge loop -> loop weight=6\n"
                              "!\t+ move %a@r1 -> r0  # resolution\n"
                              "!\t+ reload %b@slot -> r1  # resolution\n"
                              "!\t+ jump\n"
                              " block exit weight=1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_two_allocations_are_lined_up_by_instruction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
