/* memory.h: heap allocation for sizes that our own limits keep modest.
 * Running out raises SIGABRT, which the program reports as a failure of the environment. Code that
 * sizes a buffer from the machine's memory calls malloc and handles failure itself. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H
#include <stddef.h>

/* Zeroed, and never NULL. Release with free. */
void *memory_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

#define MEMORY_NEW(Type, count) ((Type *)memory_allocate((count), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#endif
