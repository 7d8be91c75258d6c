#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_size_t next_worker;
} Loop;

static void *work(void *argument)
{
    Loop *loop = argument;
    size_t worker = loop->next_worker++;
    for (size_t index = loop->next_index++; index < loop->count; index = loop->next_index++)
        loop->task(loop->context, index, worker);
    return NULL;
}

void parallel_for(size_t count, size_t jobs, ParallelTask *task, void *context)
{
    Loop loop = {.task = task, .context = context, .count = count};
    size_t wanted = jobs < count ? jobs : count;
    pthread_t *threads = MEMORY_NEW(pthread_t, wanted);

    /* The caller works too, so the loop finishes even if no thread starts. */
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &loop) == 0)
        started++;
    work(&loop);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

size_t parallel_core_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return (size_t)CPU_COUNT(&allowed);
}
