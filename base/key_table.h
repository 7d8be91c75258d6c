/* key_table.h: gives each distinct key, a string or a run of bytes, the next number from 0.
 * Callers keep their own arrays under those numbers. Start from {.arena = arena}. */
#ifndef BASE_KEY_TABLE_H
#define BASE_KEY_TABLE_H
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

#define KEY_ABSENT SIZE_MAX

typedef struct {
    const char *bytes; /* the table's own copy, with a NUL after it */
    size_t length;
    uint64_t hash;
} Key;

typedef struct {
    Arena *arena;
    ARRAY(Key) keys;
    uint32_t *slots; /* a key's number plus 1, or 0 when vacant */
    size_t slot_count;
} KeyTable;

/* The key's number, or KEY_ABSENT. */
size_t key_table_find(const KeyTable *table, const void *key, size_t length);
size_t key_table_find_string(const KeyTable *table, const char *key);

/* The key's number, which for a new key is the count of keys before it. */
size_t key_table_add(KeyTable *table, const void *key, size_t length);
size_t key_table_add_string(KeyTable *table, const char *key);
#endif
