#include "rei/cpu/row_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"

#define SPECIALIZED static inline __attribute__((always_inline))

enum {
    SLOTS_PER_ROW = 2,
    SPARE_SLOTS = 32, /* in each shard, since small ones fill unevenly */
    PREFETCH_DISTANCE = 16,
    LEAST_PARALLEL_SLOTS = 1 << 14,
};

size_t row_set_capacity(const RowSet *set)
{
    return set->slots == NULL ? 0 : (set->shard_slots - SPARE_SLOTS) * SHARD_COUNT / SLOTS_PER_ROW;
}

SPECIALIZED uint64_t *home_slot(const RowSet *set, uint32_t hash, size_t width)
{
    return set->slots + ((uint64_t)hash * set->shard_slots >> (32 - SHARD_BITS)) * width;
}

/* The slot that holds the row, or else the vacant one where it belongs; NULL if there is none. */
SPECIALIZED uint64_t *find_slot(const RowSet *set, const uint64_t *row, uint32_t hash, size_t width)
{
    uint64_t *shard = set->slots + shard_of(hash) * set->shard_slots * width;
    uint64_t *end = shard + set->shard_slots * width;
    uint64_t *home = home_slot(set, hash, width);
    uint64_t *slot = home;
    /* One test, not two, since which of them holds cannot be predicted. */
    while (row_equals(slot, row, width) + row_is_empty(slot, width) == 0) {
        slot = slot + width == end ? shard : slot + width;
        if (slot == home)
            return NULL;
    }
    return slot;
}

SPECIALIZED bool add_batch(const RowSet *set, RowBatch *batch, size_t width)
{
    size_t kept = 0;
    size_t count = batch->count;
    uint32_t *numbers = batch->numbers;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(
                home_slot(set, batch->hashes[numbers[i + PREFETCH_DISTANCE]], width));
        uint32_t number = numbers[i];
        const uint64_t *row = batch->rows + number * width;
        uint64_t *slot = find_slot(set, row, batch->hashes[number], width);
        if (slot == NULL)
            return false;
        /* Without a branch, since whether a row is new cannot be predicted. */
        numbers[kept] = number;
        kept += !row_equals(slot, row, width);
        row_copy(slot, row, width);
    }
    batch->count = kept;
    return true;
}

bool row_set_add(RowSet *set, RowBatch *batch)
{
    const RowSet table = *set; /* which the stores cannot alias */
    if (table.width == 1)
        return add_batch(&table, batch, 1);
    if (table.width == 2)
        return add_batch(&table, batch, 2);
    return add_batch(&table, batch, table.width);
}

typedef struct {
    const RowSet *from;
    const RowSet *to;
} Move;

SPECIALIZED void move_rows(RowSet from, RowSet to, size_t shard, size_t width)
{
    memset(to.slots + shard * to.shard_slots * width, 0, to.shard_slots * width * sizeof *to.slots);
    for (size_t i = shard * from.shard_slots; i < (shard + 1) * from.shard_slots; i++) {
        const uint64_t *row = from.slots + i * width;
        if (!row_is_empty(row, width))
            row_copy(find_slot(&to, row, row_hash(row, width), width), row, width);
    }
}

static void move_shard(void *context, size_t shard, size_t worker)
{
    (void)worker;
    const Move *move = context;
    if (move->to->width == 1)
        move_rows(*move->from, *move->to, shard, 1);
    else
        move_rows(*move->from, *move->to, shard, move->to->width);
}

bool row_set_resize(RowSet *set, size_t capacity, size_t jobs)
{
    RowSet larger = {.width = set->width};
    larger.shard_slots = capacity * SLOTS_PER_ROW / SHARD_COUNT + 1 + SPARE_SLOTS;
    larger.slots =
        memory_allocate_large(larger.shard_slots * SHARD_COUNT * set->width * sizeof(uint64_t));
    if (larger.slots == NULL)
        return false;
    parallel_for(SHARD_COUNT, set->shard_slots >= LEAST_PARALLEL_SLOTS ? jobs : 1, move_shard,
                 &(Move){set, &larger});
    free(set->slots);
    *set = larger;
    return true;
}

void row_set_free(RowSet *set)
{
    free(set->slots);
    *set = (RowSet){.width = set->width};
}
