/* memory.h: heap allocation for sizes that our own limits keep modest.
 * Running out raises SIGABRT, which the program reports as a failure of the environment. Code that
 * sizes a buffer from the machine's memory calls malloc and handles failure itself. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H
#include <stddef.h>

/* Zeroed, and never NULL. Release with free. */
void *memory_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Uninitialized, aligned for any vector, and in huge pages if it is large. May be NULL. */
void *memory_allocate_large(size_t bytes);

/* For a program that may be done in milliseconds, of which page faults would take a fifth: from
 * now on malloc keeps what is freed, and hands out huge pages. It affects the whole process.
 * Returns a block that keeps the heap's small pages out of use: free it when the work is done. */
void *memory_prepare_heap(void);

#define MEMORY_NEW(Type, count) ((Type *)memory_allocate((count), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#endif
