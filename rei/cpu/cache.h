/* cache.h: the CPU's write-once store of languages, grown one level at a time. */
#ifndef REI_CPU_CACHE_H
#define REI_CPU_CACHE_H
#include "rei/backend.h"
#include "rei/cpu/row_set.h"
#include "rei/cpu/slices.h"

typedef struct {
    const Problem *problem;
    size_t jobs;
    size_t capacity; /* in languages */
    Slices slices;
    Origin *origins;
    RowSet known;
} Cache;

void cache_start(Cache *cache, const BackendSettings *settings, const VectorKernels *kernels);

/* As the backend's add_level. */
Growth cache_add_level(Cache *cache, const LevelProduct *products, size_t count, double deadline);

void cache_free(Cache *cache);
#endif
