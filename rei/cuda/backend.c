/* backend.c: divides the device's memory, and puts the problem's tables there. */
#include "rei/cuda/backend.h"

#include <stdlib.h>

#include "base/memory.h"
#include "rei/cuda/driver.h"

enum {
    /* The batch and the probes' scratch each get at most this fraction; the cache gets the rest. */
    BUFFER_SHARE = 8,
    MAX_BATCH = 1 << 24,
    MAX_QUEUE = 1 << 16,
    STEPS_PER_PROBE = 2,
    GOAL_ROWS_PER_PROBE = 12,
};

/* A kernel cannot be stopped, so a batch looks at no more splits than this, for the time limit's
 * sake. Only long words make it count. */
static const size_t max_batch_splits = (size_t)1 << 36;

static bool read_rows(Backend *backend, LanguageRange languages, uint64_t *rows, Diag *diag)
{
    Driver *driver = (Driver *)backend;
    size_t width = driver->arguments.guide.width;
    if (range_size(languages) > 0)
        driver->device->copy(driver->device, rows,
                             driver->arguments.cache.rows + languages.begin * width,
                             range_size(languages) * width * sizeof *rows, COPY_TO_HOST);
    return device_check(driver->device, diag);
}

static bool read_origin(Backend *backend, uint32_t language, Origin *origin, Diag *diag)
{
    Driver *driver = (Driver *)backend;
    driver->device->copy(driver->device, origin, driver->arguments.cache.origins + language,
                         sizeof *origin, COPY_TO_HOST);
    return device_check(driver->device, diag);
}

static void close_backend(Backend *backend)
{
    Driver *driver = (Driver *)backend;
    Device *device = driver->device;
    const DeviceCache *cache = &driver->arguments.cache;
    void *const growing[] = {cache->rows, cache->origins, cache->tiles, cache->slots};
    for (size_t i = 0; i < COUNT_OF(growing); i++)
        device->release(device, growing[i]);
    for (size_t i = 0; i < driver->buffers.count; i++)
        device->release(device, driver->buffers.items[i]);
    device->close(device);

    for (size_t i = 0; i < driver->jobs; i++)
        probe_queue_free(driver->queues[i]);
    pthread_mutex_destroy(&driver->lock);
    arena_free(&driver->arena);
    free(driver);
}

static uint32_t clamp(size_t value, size_t least, size_t most)
{
    value = value < most ? value : most;
    return (uint32_t)(value > least ? value : least);
}

static void divide_memory(Driver *driver, const Guide *guide, size_t max_bytes)
{
    const Device *device = driver->device;
    size_t budget = max_bytes != 0 ? max_bytes : device->free_bytes / 2;
    if (budget > device->free_bytes / 10 * 9)
        budget = device->free_bytes / 10 * 9;
    size_t share = budget / BUFFER_SHARE;
    size_t row_bytes = guide->width * sizeof(uint64_t);

    /* A row, its origin, and four numbers; two of them are slots of the hash set. */
    size_t candidate_bytes = row_bytes + sizeof(Origin) + 4 * sizeof(uint32_t);
    size_t most_candidates = clamp(max_batch_splits / driver->split_count, 1, MAX_BATCH);
    driver->batch_capacity = clamp(share / candidate_bytes, 1, most_candidates);

    size_t warp_bytes =
        (size_t)WARP_THREADS * (guide->size + ERROR_COUNTER_BITS) * sizeof(uint64_t);
    driver->max_probe_threads =
        WARP_THREADS * clamp(share / 2 / warp_bytes, 1, device->resident_threads / WARP_THREADS);
    size_t probe_bytes = sizeof(QueuedProbe) + STEPS_PER_PROBE * sizeof(RegexStep) +
                         2 * row_bytes * GOAL_ROWS_PER_PROBE;
    driver->queue_probes = clamp(share / 2 / probe_bytes, 1, MAX_QUEUE / guide->width);
    driver->queue_steps = driver->queue_probes * STEPS_PER_PROBE + MAX_STEPS;
    driver->queue_goal_rows = driver->queue_probes * GOAL_ROWS_PER_PROBE + GOAL_MAX_ROWS;

    /* A row stands once more in the tiles, and once more while the rows are moved. */
    size_t language_bytes = 3 * row_bytes + sizeof(Origin) + 2 * sizeof(uint32_t);
    driver->max_languages = clamp((budget - 2 * share) / language_bytes, 0, MAX_LANGUAGES - 1);
}

/* Lasts until the backend closes. `items`, unless NULL, are copied there. */
static void *new_buffer(Driver *driver, const void *items, size_t count, size_t size)
{
    Device *device = driver->device;
    void *buffer = device_require(device, count * size);
    ARRAY_PUSH(&driver->arena, &driver->buffers, buffer);
    if (items != NULL)
        device->copy(device, buffer, items, count * size, COPY_TO_DEVICE);
    return buffer;
}

static void send_problem(Driver *driver, const Problem *problem)
{
    const Guide *host = &problem->guide;
    Guide *guide = &driver->arguments.guide;
    *guide = *host;
    guide->first_split = new_buffer(driver, host->first_split, host->size + 1, sizeof(uint32_t));
    guide->splits = new_buffer(driver, host->splits, driver->split_count, sizeof(WordSplit));
    guide->examples = new_buffer(driver, host->examples, host->example_count, sizeof(uint16_t));
    driver->arguments.atom_rows =
        new_buffer(driver, problem->atom_rows, problem->atom_count, host->width * sizeof(uint64_t));
}

static void make_buffers(Driver *driver)
{
    const Guide *guide = &driver->arguments.guide;
    size_t row_bytes = guide->width * sizeof(uint64_t);
    driver->arguments.cache.overflowed = new_buffer(driver, &(uint32_t){0}, 1, sizeof(uint32_t));

    DeviceBatch *batch = &driver->arguments.batch;
    batch->rows = new_buffer(driver, NULL, driver->batch_capacity, row_bytes);
    batch->origins = new_buffer(driver, NULL, driver->batch_capacity, sizeof(Origin));
    batch->slots = new_buffer(driver, NULL, driver->batch_capacity, sizeof(uint32_t));
    batch->ranks = new_buffer(driver, NULL, driver->batch_capacity + 1, sizeof(uint32_t));

    DeviceProbes *probes = &driver->arguments.probes;
    driver->packet = new_buffer(driver, NULL, 1, packet_capacity(driver));
    probes->inner_rows = new_buffer(driver, NULL, driver->queue_goal_rows, row_bytes);
    probes->scratch = new_buffer(driver, NULL, driver->max_probe_threads,
                                 (guide->size + ERROR_COUNTER_BITS) * sizeof(uint64_t));
}

Backend *cuda_backend_open(const BackendSettings *settings, Device *device, Diag *diag)
{
    const Guide *guide = &settings->problem->guide;
    Driver *driver = MEMORY_NEW(Driver, 1);
    driver->device = device;
    driver->split_count = guide->first_split[guide->size];
    driver->jobs = settings->jobs;
    driver->queues = ARENA_NEW(&driver->arena, ProbeQueue *, settings->jobs);
    pthread_mutex_init(&driver->lock, NULL);
    /* The device's time counts eightfold, since it stalls about that many of the host's threads. */
    driver->backend = (Backend){
        .device = device->name,
        .work_per_candidate = 1 + guide->width + (double)driver->split_count / 200,
        .takes_inner_steps = true,
        .add_level = driver_add_level,
        .read_rows = read_rows,
        .read_origin = read_origin,
        .probe = driver_probe,
        .flush = driver_flush,
        .close = close_backend,
    };

    divide_memory(driver, guide, settings->max_bytes);
    send_problem(driver, settings->problem);
    make_buffers(driver);
    if (device_check(driver->device, diag))
        return &driver->backend;
    close_backend(&driver->backend);
    return NULL;
}
