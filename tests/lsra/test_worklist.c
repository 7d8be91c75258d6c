#include "lsra/checker/worklist.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

/* Walks round the reverse postorder from *place until it meets a block that waits. */
static BlockId take_plainly(const IdList *postorder, bool *is_waiting, size_t *place)
{
    for (;;) {
        *place = (*place > 0 ? *place : postorder->count) - 1;
        BlockId block = postorder->items[*place];
        if (is_waiting[block]) {
            is_waiting[block] = false;
            return block;
        }
    }
}

static void test_blocks_come_in_sweeps_of_reverse_postorder(void **state)
{
    Test *test = *state;
    Arena *arena = &test->arena;
    for (uint64_t seed = 0; seed < 30; seed++) {
        Random random = {seed};
        Method method = random_method(arena, &random, random_target(arena, &random), 150);
        Worklist worklist = worklist_create(arena, &method);
        const IdList *blocks = &worklist.postorder.blocks;
        bool *is_waiting = ARENA_NEW(arena, bool, method.blocks.count);
        size_t place = 0;
        for (size_t i = 0; i < 300; i++) {
            if (worklist.count > 0 && random_chance(&random, 0.4)) {
                assert_int_equal(worklist_take(&worklist),
                                 take_plainly(blocks, is_waiting, &place));
                continue;
            }
            BlockId block = blocks->items[random_below(&random, blocks->count)];
            worklist_add(&worklist, block);
            is_waiting[block] = true;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_blocks_come_in_sweeps_of_reverse_postorder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
