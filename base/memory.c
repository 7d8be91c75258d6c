#include "base/memory.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    VECTOR_BYTES = 64,
    HUGE_PAGE_BYTES = 2 << 20,
    KEPT_HEAP_BYTES = 16 << 20,
};

void *memory_allocate(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL)
        abort();
    return memory;
}

void *memory_allocate_large(size_t bytes)
{
    bool is_huge = bytes >= HUGE_PAGE_BYTES / 2;
    size_t alignment = is_huge ? HUGE_PAGE_BYTES : VECTOR_BYTES;
    size_t rounded = (bytes / alignment + 1) * alignment;
    void *memory = aligned_alloc(alignment, rounded);
    if (memory != NULL && is_huge)
        madvise(memory, rounded, MADV_HUGEPAGE);
    return memory;
}

void *memory_prepare_heap(void)
{
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
    char *block = malloc(KEPT_HEAP_BYTES / 2);
    if (block == NULL)
        return NULL;
    /* All but the part before the first huge page goes back to malloc. */
    size_t unaligned = HUGE_PAGE_BYTES - (uintptr_t)block % HUGE_PAGE_BYTES;
    madvise(block + unaligned, KEPT_HEAP_BYTES / 2 - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return realloc(block, unaligned);
}
