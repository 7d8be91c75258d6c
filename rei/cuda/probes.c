/* probes.c: each worker queues its probes on the host, and sends thousands in one launch. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "rei/cuda/driver.h"

enum {
    QUEUEING_WORK = 40,
    MAX_QUEUED_WORK = 200000000, /* keeps launches short, for the time limit's sake */
};

struct ProbeQueue {
    QueuedProbe *probes;
    size_t *tasks;
    RegexStep *steps;
    uint64_t *goal_rows;
    uint32_t probe_count;
    uint32_t step_count;
    uint32_t goal_row_count;
    uint64_t chunk_count;
    uint64_t work;
};

static ProbeQueue *queue_new(const Driver *driver)
{
    ProbeQueue *queue = MEMORY_NEW(ProbeQueue, 1);
    queue->probes = MEMORY_NEW(QueuedProbe, driver->queue_probes);
    queue->tasks = MEMORY_NEW(size_t, driver->queue_probes);
    queue->steps = MEMORY_NEW(RegexStep, driver->queue_steps);
    queue->goal_rows =
        MEMORY_NEW(uint64_t, (size_t)driver->queue_goal_rows * driver->arguments.guide.width);
    return queue;
}

void probe_queue_free(ProbeQueue *queue)
{
    if (queue == NULL)
        return;
    free(queue->probes);
    free(queue->tasks);
    free(queue->steps);
    free(queue->goal_rows);
    free(queue);
}

static uint64_t run_queue(Driver *driver, const ProbeQueue *queue)
{
    Device *device = driver->device;
    DeviceProbes *probes = &driver->arguments.probes;
    size_t row_bytes = driver->arguments.guide.width * sizeof(uint64_t);
    device->copy(device, probes->items, queue->probes, queue->probe_count * sizeof(QueuedProbe),
                 COPY_TO_DEVICE);
    device->copy(device, probes->steps, queue->steps, queue->step_count * sizeof(RegexStep),
                 COPY_TO_DEVICE);
    device->copy(device, probes->goal_rows, queue->goal_rows, queue->goal_row_count * row_bytes,
                 COPY_TO_DEVICE);
    device->fill(device, probes->first_hit, 0xFF, sizeof *probes->first_hit);

    uint64_t threads = queue->chunk_count * WARP_THREADS;
    probes->count = queue->probe_count;
    probes->chunk_count = queue->chunk_count;
    probes->thread_count =
        threads < driver->max_probe_threads ? (uint32_t)threads : driver->max_probe_threads;
    device->launch(device, KERNEL_PROBE, &driver->arguments, probes->thread_count);

    uint64_t hit = NO_HIT;
    device->copy(device, &hit, probes->first_hit, sizeof hit, COPY_TO_HOST);
    return hit;
}

static void record_hit(const ProbeQueue *queue, uint64_t hit, Findings *findings)
{
    const QueuedProbe *probe = &queue->probes[hit >> 32];
    findings->found = true;
    findings->task = queue->tasks[hit >> 32];
    findings->answer.language = (uint32_t)hit;
    findings->answer.context.step_count = probe->step_count;
    memcpy(findings->answer.context.steps, queue->steps + probe->first_step,
           probe->step_count * sizeof(RegexStep));
}

void driver_flush(Backend *backend, size_t worker, Findings *findings)
{
    Driver *driver = (Driver *)backend;
    ProbeQueue *queue = driver->queues[worker];
    if (queue == NULL || queue->probe_count == 0)
        return;

    if (!findings->found && !findings->failed) {
        pthread_mutex_lock(&driver->lock);
        uint64_t hit = run_queue(driver, queue);
        findings->failed = !driver_check(driver, &findings->diag);
        pthread_mutex_unlock(&driver->lock);
        if (!findings->failed && hit != NO_HIT)
            record_hit(queue, hit, findings);
    }
    *queue = (ProbeQueue){.probes = queue->probes,
                          .tasks = queue->tasks,
                          .steps = queue->steps,
                          .goal_rows = queue->goal_rows};
}

/* An estimate from the device's bandwidth. An inexact goal lets many groups through to be tried. */
static uint64_t work_of(const Driver *driver, const Probe *probe)
{
    uint64_t trial = probe->goal->exact ? 0 : probe->context->step_count * driver->split_count / 8;
    return QUEUEING_WORK + tile_count(probe->languages) * (6 + trial);
}

void driver_probe(Backend *backend, size_t worker, const Probe *probe, Findings *findings)
{
    Driver *driver = (Driver *)backend;
    if (driver->queues[worker] == NULL)
        driver->queues[worker] = queue_new(driver);
    ProbeQueue *queue = driver->queues[worker];
    uint32_t step_count = probe->context->step_count;
    uint32_t row_count = 1 + probe->goal->clause_count;
    if (queue->probe_count == driver->queue_probes || queue->work > MAX_QUEUED_WORK ||
        queue->step_count + step_count > driver->queue_steps ||
        queue->goal_row_count + row_count > driver->queue_goal_rows)
        driver_flush(backend, worker, findings);

    size_t width = driver->arguments.guide.width;
    memcpy(queue->steps + queue->step_count, probe->context->steps, step_count * sizeof(RegexStep));
    row_copy(queue->goal_rows + queue->goal_row_count * width, probe->goal->rows,
             row_count * width);
    queue->tasks[queue->probe_count] = probe->task;
    queue->probes[queue->probe_count++] = (QueuedProbe){
        .first_chunk = queue->chunk_count,
        .languages = probe->languages,
        .first_step = queue->step_count,
        .step_count = step_count,
        .first_goal_row = queue->goal_row_count,
        .clause_count = probe->goal->clause_count,
    };
    queue->step_count += step_count;
    queue->goal_row_count += row_count;
    queue->chunk_count += (tile_count(probe->languages) + CHUNK_TILES - 1) / CHUNK_TILES;
    queue->work += work_of(driver, probe);
    findings->work += work_of(driver, probe);
}
