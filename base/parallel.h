/* parallel.h: one loop spread over threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H
#include <stddef.h>

/* `worker` is below the number of jobs, and no two running calls share one. */
typedef void ParallelTask(void *context, size_t index, size_t worker);

/* Calls `task` for each index below `count`, handed out in order as threads come free. */
void parallel_for(size_t count, size_t jobs, ParallelTask *task, void *context);

size_t parallel_core_count(void);
#endif
