/* arena.h: memory that is released all at once, and arrays that grow inside it.
 * A zeroed Arena is empty. An arena belongs to one thread at a time. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *newest;
} Arena;

/* Zeroed, aligned for any type, and never NULL (see memory.h). */
void *arena_allocate(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text);
char *arena_substring(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Forgets every allocation but keeps the newest chunk, for the next method or batch. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate((arena), (count), sizeof(Type)))

/* A zeroed ARRAY(Type) is empty. Pushing may move the items. */
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Appends an item, which may be a compound literal. */
#define ARRAY_PUSH(arena, array, ...)                                                 \
    do {                                                                              \
        (array)->items = arena_make_room((arena), (array)->items, (array)->count,     \
                                         &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count] = (__VA_ARGS__);                               \
        (array)->count++;                                                             \
    } while (0)

/* Returns `items`, or a larger copy if there is no room for one more. */
void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef ARRAY(const char *) TextList;

/* The texts themselves are not copied. */
void text_list_add(Arena *arena, TextList *list, const char *const *added, size_t count);
#endif
