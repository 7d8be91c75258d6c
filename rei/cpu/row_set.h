/* row_set.h: an exact set of rows that are not empty, in one flat hash table.
 * The table is cut into shards by hash, and threads may fill different shards at once. */
#ifndef REI_CPU_ROW_SET_H
#define REI_CPU_ROW_SET_H
#include "rei/language.h"

enum {
    SHARD_BITS = 4,
    SHARD_COUNT = 1 << SHARD_BITS,
};

/* Start from {.width = width}. */
typedef struct {
    size_t width;
    size_t shard_slots;
    uint64_t *slots; /* rows; an empty one is vacant */
} RowSet;

/* Rows with their hashes, and the numbers of those that are to be added. */
typedef struct {
    const uint64_t *rows;
    const uint32_t *hashes;
    uint32_t *numbers;
    size_t count;
} RowBatch;

ANYWHERE size_t shard_of(uint32_t hash)
{
    return hash >> (32 - SHARD_BITS);
}

size_t row_set_capacity(const RowSet *set);

/* Returns false, and changes nothing, if there is no memory. */
bool row_set_resize(RowSet *set, size_t capacity, size_t jobs);

/* Adds the rows in order, and leaves in the batch the numbers of those that were new. Returns
 * false if a shard is full. */
bool row_set_add(RowSet *set, RowBatch *batch);

void row_set_free(RowSet *set);
#endif
