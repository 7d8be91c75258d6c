/* probes.c: each worker queues its probes on the host, and sends thousands in one launch. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "rei/cuda/driver.h"

enum {
    QUEUEING_WORK = 40,
    INNER_STEP_WORK = 20,
    MAX_QUEUED_WORK = 200000000, /* keeps launches short, for the time limit's sake */
};

/* A packet is the place for the first hit, then the probes, the steps and the goals' rows. */
struct ProbeQueue {
    char *packet;
    QueuedProbe *probes; /* in the packet; the rest join them when it is sent */
    size_t *tasks;
    RegexStep *steps;
    uint64_t *goal_rows;
    uint32_t probe_count;
    uint32_t step_count;
    uint32_t goal_row_count;
    uint32_t inner_row_count;
    uint64_t chunk_count;
    uint64_t work;
};

/* Where the parts of a packet start, in bytes. */
typedef struct {
    size_t steps;
    size_t goal_rows;
    size_t end;
} PacketLayout;

static PacketLayout lay_out(const Driver *driver, size_t probes, size_t steps, size_t goal_rows)
{
    PacketLayout layout = {.steps = sizeof(uint64_t) + probes * sizeof(QueuedProbe)};
    layout.goal_rows = layout.steps + steps * sizeof(RegexStep);
    layout.end = layout.goal_rows + goal_rows * driver->arguments.guide.width * sizeof(uint64_t);
    return layout;
}

size_t packet_capacity(const Driver *driver)
{
    return lay_out(driver, driver->queue_probes, driver->queue_steps, driver->queue_goal_rows).end;
}

static ProbeQueue *queue_new(const Driver *driver)
{
    ProbeQueue *queue = MEMORY_NEW(ProbeQueue, 1);
    queue->packet = MEMORY_NEW(char, packet_capacity(driver));
    memset(queue->packet, 0xFF, sizeof(uint64_t));
    queue->probes = (QueuedProbe *)(queue->packet + sizeof(uint64_t));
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
    free(queue->packet);
    free(queue->tasks);
    free(queue->steps);
    free(queue->goal_rows);
    free(queue);
}

static PacketLayout pack(const Driver *driver, const ProbeQueue *queue)
{
    PacketLayout layout =
        lay_out(driver, queue->probe_count, queue->step_count, queue->goal_row_count);
    memcpy(queue->packet + layout.steps, queue->steps, layout.goal_rows - layout.steps);
    memcpy(queue->packet + layout.goal_rows, queue->goal_rows, layout.end - layout.goal_rows);
    return layout;
}

static uint64_t run_queue(Driver *driver, const ProbeQueue *queue, PacketLayout layout)
{
    Device *device = driver->device;
    DeviceProbes *probes = &driver->arguments.probes;
    probes->first_hit = (uint64_t *)driver->packet;
    probes->items = (QueuedProbe *)(probes->first_hit + 1);
    probes->steps = (RegexStep *)(driver->packet + layout.steps);
    probes->goal_rows = (uint64_t *)(driver->packet + layout.goal_rows);
    device->copy(device, driver->packet, queue->packet, layout.end, COPY_TO_DEVICE);

    uint64_t threads = queue->chunk_count * WARP_THREADS;
    probes->count = queue->probe_count;
    probes->chunk_count = queue->chunk_count;
    probes->thread_count =
        threads < driver->max_probe_threads ? (uint32_t)threads : driver->max_probe_threads;
    device->launch(device, KERNEL_NARROW, &driver->arguments, probes->count);
    device->launch(device, KERNEL_PROBE, &driver->arguments, probes->thread_count);

    uint64_t hit = NO_HIT;
    device->copy(device, &hit, probes->first_hit, sizeof hit, COPY_TO_HOST);
    return hit;
}

static void record_hit(const ProbeQueue *queue, uint64_t hit, Findings *findings)
{
    const QueuedProbe *probe = &queue->probes[hit >> 32];
    Context *context = &findings->answer.context;
    findings->found = true;
    findings->task = queue->tasks[hit >> 32];
    findings->answer.language = (uint32_t)hit;
    context->step_count = probe->step_count;
    memcpy(context->steps, queue->steps + probe->first_step, probe->step_count * sizeof(RegexStep));
    if (probe->inner.op != OPERATOR_ATOM)
        context->steps[context->step_count++] = probe->inner;
}

void driver_flush(Backend *backend, size_t worker, Findings *findings)
{
    Driver *driver = (Driver *)backend;
    ProbeQueue *queue = driver->queues[worker];
    if (queue == NULL || queue->probe_count == 0)
        return;

    if (!findings->found && !findings->failed) {
        PacketLayout layout = pack(driver, queue);
        pthread_mutex_lock(&driver->lock);
        uint64_t hit = run_queue(driver, queue, layout);
        findings->failed = !device_check(driver->device, &findings->diag);
        pthread_mutex_unlock(&driver->lock);
        if (!findings->failed && hit != NO_HIT)
            record_hit(queue, hit, findings);
    }
    *queue = (ProbeQueue){.packet = queue->packet,
                          .probes = queue->probes,
                          .tasks = queue->tasks,
                          .steps = queue->steps,
                          .goal_rows = queue->goal_rows};
}

/* An estimate from the device's bandwidth. An inexact goal lets many groups through to be tried. */
static uint64_t work_of(const Driver *driver, const Probe *probe)
{
    uint64_t trial = probe->goal->exact ? 0 : probe->context->step_count * driver->split_count / 8;
    return (probe->repeats_context ? INNER_STEP_WORK : QUEUEING_WORK) +
           tile_count(probe->languages) * (6 + trial);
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
        queue->goal_row_count + row_count > driver->queue_goal_rows ||
        queue->inner_row_count + row_count > driver->queue_goal_rows)
        driver_flush(backend, worker, findings);

    if (!probe->repeats_context || queue->probe_count == 0) {
        size_t width = driver->arguments.guide.width;
        memcpy(queue->steps + queue->step_count, probe->context->steps,
               step_count * sizeof(RegexStep));
        row_copy(queue->goal_rows + queue->goal_row_count * width, probe->goal->rows,
                 row_count * width);
        queue->step_count += step_count;
        queue->goal_row_count += row_count;
    }
    bool has_inner = probe->inner.op != OPERATOR_ATOM;
    uint32_t sent_row = queue->goal_row_count - row_count;
    queue->tasks[queue->probe_count] = probe->task;
    queue->probes[queue->probe_count++] = (QueuedProbe){
        .first_chunk = queue->chunk_count,
        .languages = probe->languages,
        .first_step = queue->step_count - step_count,
        .step_count = step_count,
        .first_goal_row = has_inner ? queue->inner_row_count : sent_row,
        .clause_count = probe->goal->clause_count,
        .inner = probe->inner,
        .first_outer_row = sent_row,
    };
    queue->inner_row_count += has_inner ? row_count : 0;
    queue->chunk_count += (tile_count(probe->languages) + CHUNK_TILES - 1) / CHUNK_TILES;
    queue->work += work_of(driver, probe);
    findings->work += work_of(driver, probe);
}
