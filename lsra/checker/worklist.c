#include "lsra/checker/worklist.h"

Worklist worklist_create(Arena *arena, const Method *method)
{
    return (Worklist){
        .postorder = postorder_of(arena, method),
        .is_waiting = ARENA_NEW(arena, bool, method->blocks.count),
        .turns = ARENA_NEW(arena, uint64_t, method->blocks.count),
    };
}

void worklist_clear(Worklist *worklist)
{
    while (worklist->count > 0)
        worklist_take(worklist);
    worklist->next_turn = 0;
}

static void push_turn(Worklist *worklist, uint64_t turn)
{
    uint64_t *turns = worklist->turns;
    size_t place = worklist->count++;
    for (; place > 0 && turns[(place - 1) / 2] > turn; place = (place - 1) / 2)
        turns[place] = turns[(place - 1) / 2];
    turns[place] = turn;
}

static uint64_t pop_turn(Worklist *worklist)
{
    uint64_t *turns = worklist->turns;
    uint64_t earliest = turns[0];
    uint64_t last = turns[--worklist->count];
    size_t place = 0;
    for (size_t child = 1; child < worklist->count; child = 2 * place + 1) {
        if (child + 1 < worklist->count && turns[child + 1] < turns[child])
            child++;
        if (last <= turns[child])
            break;
        turns[place] = turns[child];
        place = child;
    }
    turns[place] = last;
    return earliest;
}

void worklist_add(Worklist *worklist, BlockId block)
{
    if (worklist->is_waiting[block])
        return;
    worklist->is_waiting[block] = true;
    size_t length = worklist->postorder.blocks.count;
    uint64_t sweep_start = worklist->next_turn - worklist->next_turn % length;
    uint64_t turn = sweep_start + (length - 1 - worklist->postorder.positions[block]);
    push_turn(worklist, turn >= worklist->next_turn ? turn : turn + length);
}

BlockId worklist_take(Worklist *worklist)
{
    const IdList *blocks = &worklist->postorder.blocks;
    uint64_t turn = pop_turn(worklist);
    BlockId block = blocks->items[blocks->count - 1 - turn % blocks->count];
    worklist->next_turn = turn + 1;
    worklist->is_waiting[block] = false;
    return block;
}
