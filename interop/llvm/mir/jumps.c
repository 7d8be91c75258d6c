/* jumps.c: a table's address may be taken far from its jump, so the two are matched by their sets
 * of targets. */
#include "interop/llvm/mir/jumps.h"

#include <stdlib.h>

static int lowest_first(const void *left, const void *right)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* Sorts the numbers and drops repeats, to make a key. Returns its length in bytes. */
static size_t make_set(uint32_t *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, lowest_first);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    }
    return kept * sizeof *numbers;
}

static size_t add_successors(KeyTable *sets, const MirBlock *block)
{
    uint32_t *numbers = ARENA_NEW(sets->arena, uint32_t, block->successors.count);
    for (size_t i = 0; i < block->successors.count; i++)
        numbers[i] = block->successors.items[i].number;
    return key_table_add(sets, numbers, make_set(numbers, block->successors.count));
}

static size_t find_targets(const KeyTable *sets, const MirJumpTable *table)
{
    uint32_t *numbers = arena_copy(sets->arena, table->items, table->count, sizeof *numbers);
    return key_table_find(sets, numbers, make_set(numbers, table->count));
}

Jumps jumps_find(Arena *arena, const MirFunction *function)
{
    Jumps jumps = {
        .table_owners = ARENA_NEW(arena, BlockId, function->jump_tables.count),
        .can_retarget = ARENA_NEW(arena, bool, function->blocks.count),
    };
    KeyTable sets = {.arena = arena};
    BlockId *set_owners = ARENA_NEW(arena, BlockId, function->blocks.count);
    for (BlockId id = 0; id < function->blocks.count; id++) {
        const MirBlock *block = &function->blocks.items[id];
        jumps.can_retarget[id] = mir_ending(block) != ENDS_SWITCH;
        if (jumps.can_retarget[id])
            continue;
        size_t known_count = sets.keys.count;
        size_t set = add_successors(&sets, block);
        set_owners[set] = set == known_count ? id : NO_ID;
    }
    for (size_t i = 0; i < function->jump_tables.count; i++) {
        size_t set = find_targets(&sets, &function->jump_tables.items[i]);
        jumps.table_owners[i] = set != KEY_ABSENT ? set_owners[set] : NO_ID;
        if (jumps.table_owners[i] != NO_ID)
            jumps.can_retarget[jumps.table_owners[i]] = true;
    }
    return jumps;
}
