#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes) ((void)0)
#endif

enum {
    FIRST_CHUNK_BYTES = 4096,
    LARGEST_ROUTINE_CHUNK_BYTES = 1 << 20,
    FIRST_ARRAY_CAPACITY = 4,
};

struct ArenaChunk {
    ArenaChunk *older;
    size_t used;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
};

static void add_chunk(Arena *arena, size_t needed)
{
    size_t capacity = arena->newest == NULL ? FIRST_CHUNK_BYTES : 2 * arena->newest->capacity;
    if (capacity > LARGEST_ROUTINE_CHUNK_BYTES)
        capacity = LARGEST_ROUTINE_CHUNK_BYTES;
    if (capacity < needed)
        capacity = needed;

    ArenaChunk *chunk = malloc(sizeof *chunk + capacity);
    if (chunk == NULL)
        abort();
    *chunk = (ArenaChunk){.older = arena->newest, .capacity = capacity};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, capacity);
    arena->newest = chunk;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        abort();
    /* Always some padding, so that AddressSanitizer sees a write past the end. */
    size_t padded = (bytes / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (arena->newest == NULL || arena->newest->capacity - arena->newest->used < padded)
        add_chunk(arena, padded);

    void *memory = arena->newest->bytes + arena->newest->used;
    arena->newest->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    return memset(memory, 0, bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *arena_string(Arena *arena, const char *text)
{
    return arena_substring(arena, text, strlen(text));
}

char *arena_substring(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_allocate(arena, length + 1, 1), text, length);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *formatted = NULL;
    int length = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    if (length < 0)
        abort();

    char *text = arena_substring(arena, formatted, (size_t)length);
    free(formatted);
    return text;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count > 0 ? 2 * count : FIRST_ARRAY_CAPACITY;
    void *larger = arena_allocate(arena, *capacity, size);
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk != NULL) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena)
{
    ArenaChunk *kept = arena->newest;
    if (kept == NULL)
        return;
    free_chunks(kept->older);
    kept->older = NULL;
    kept->used = 0;
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->capacity);
}

void arena_free(Arena *arena)
{
    free_chunks(arena->newest);
    arena->newest = NULL;
}

void text_list_add(Arena *arena, TextList *list, const char *const *added, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(arena, list, added[i]);
}
