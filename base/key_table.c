#include "base/key_table.h"

#include <string.h>
#include <xxhash.h>

enum {
    FIRST_SLOT_COUNT = 16,
};

static bool keys_equal(const Key *left, const Key *right)
{
    return left->hash == right->hash && left->length == right->length &&
           memcmp(left->bytes, right->bytes, left->length) == 0;
}

/* The slot that holds the key, or else the vacant one where it belongs. */
static uint32_t *slot_of(const KeyTable *table, const Key *key)
{
    size_t mask = table->slot_count - 1;
    size_t slot = key->hash & mask;
    while (table->slots[slot] != 0 && !keys_equal(&table->keys.items[table->slots[slot] - 1], key))
        slot = (slot + 1) & mask;
    return &table->slots[slot];
}

static void grow(KeyTable *table)
{
    table->slot_count = table->slot_count > 0 ? 2 * table->slot_count : FIRST_SLOT_COUNT;
    table->slots = ARENA_NEW(table->arena, uint32_t, table->slot_count);
    for (size_t i = 0; i < table->keys.count; i++)
        *slot_of(table, &table->keys.items[i]) = (uint32_t)(i + 1);
}

size_t key_table_find(const KeyTable *table, const void *key, size_t length)
{
    if (table->slot_count == 0)
        return KEY_ABSENT;
    uint32_t found = *slot_of(table, &(Key){key, length, XXH3_64bits(key, length)});
    return found != 0 ? found - 1 : KEY_ABSENT;
}

size_t key_table_find_string(const KeyTable *table, const char *key)
{
    return key_table_find(table, key, strlen(key));
}

size_t key_table_add(KeyTable *table, const void *key, size_t length)
{
    if (2 * table->keys.count >= table->slot_count)
        grow(table);
    Key wanted = {key, length, XXH3_64bits(key, length)};
    uint32_t *slot = slot_of(table, &wanted);
    if (*slot == 0) {
        wanted.bytes = arena_substring(table->arena, key, length);
        ARRAY_PUSH(table->arena, &table->keys, wanted);
        *slot = (uint32_t)table->keys.count;
    }
    return *slot - 1;
}

size_t key_table_add_string(KeyTable *table, const char *key)
{
    return key_table_add(table, key, strlen(key));
}
