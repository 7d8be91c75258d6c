/* rules.c: keeps rows of rules on the device. A join counts its hits, sums the counts, and then
 * writes each hit in its place, so that they come in the same order as on the CPU. */
#include <stdlib.h>

#include "base/memory.h"
#include "rei/cuda/backend.h"

/* An array on the device that grows. */
typedef struct {
    void *memory;
    size_t bytes;
} Buffer;

typedef enum {
    LIMB_TALLIES,
    BEFORE,
    WITHIN,
    ROWS,
    TALLIES,
    RECIPES,
    LEFTS,
    RIGHTS,
    WINDOWS,
    RANKS,
    HITS,
    BUFFER_COUNT,
} BufferName;

typedef struct {
    RuleBackend backend;
    Device *device;
    KernelArguments arguments;
    Buffer buffers[BUFFER_COUNT];
} CudaRules;

/* Makes room for `bytes`, and keeps the first `kept`. Allocating is slow, so it takes more. */
static void *reserve(CudaRules *cuda, BufferName name, size_t bytes, size_t kept)
{
    Device *device = cuda->device;
    Buffer *buffer = &cuda->buffers[name];
    if (bytes <= buffer->bytes)
        return buffer->memory;
    void *larger = device_require(device, 2 * bytes);
    device->copy(device, larger, buffer->memory, kept, COPY_ON_DEVICE);
    device->release(device, buffer->memory);
    *buffer = (Buffer){larger, 2 * bytes};
    return larger;
}

static void *send(CudaRules *cuda, BufferName name, const void *items, size_t count, size_t size)
{
    void *memory = reserve(cuda, name, count * size, 0);
    cuda->device->copy(cuda->device, memory, items, count * size, COPY_TO_DEVICE);
    return memory;
}

/* The bytes of the whole warps of rows that hold these. */
static size_t row_bytes(const DeviceRules *rules, uint32_t count)
{
    size_t warps = ((size_t)count + WARP_THREADS - 1) / WARP_THREADS;
    return warps * WARP_THREADS * rules->tables.width * sizeof(uint64_t);
}

static bool build(RuleBackend *backend, LanguageRange rows, const Recipe *recipes,
                  RuleTally *tallies, Diag *diag)
{
    CudaRules *cuda = (CudaRules *)backend;
    Device *device = cuda->device;
    DeviceRules *rules = &cuda->arguments.rules;
    rules->rows = reserve(cuda, ROWS, row_bytes(rules, rows.end), row_bytes(rules, rows.begin));
    rules->tallies =
        reserve(cuda, TALLIES, rows.end * sizeof *tallies, rows.begin * sizeof *tallies);
    rules->recipes = send(cuda, RECIPES, recipes, range_size(rows), sizeof *recipes);
    rules->first_row = rows.begin;
    device->launch(device, KERNEL_BUILD_RULE, &cuda->arguments, range_size(rows));
    if (!device->failed)
        device->copy(device, tallies, rules->tallies + rows.begin,
                     range_size(rows) * sizeof *tallies, COPY_TO_HOST);
    return device_check(device, diag);
}

static bool read_rows(RuleBackend *backend, LanguageRange rows, uint64_t *limbs, Diag *diag)
{
    CudaRules *cuda = (CudaRules *)backend;
    const DeviceRules *rules = &cuda->arguments.rules;
    uint32_t width = rules->tables.width;
    uint32_t first = rows.begin / WARP_THREADS * WARP_THREADS;
    size_t bytes = row_bytes(rules, rows.end - first);
    uint64_t *interleaved = MEMORY_NEW(uint64_t, bytes / sizeof(uint64_t));
    cuda->device->copy(cuda->device, interleaved, rules->rows + interleaved_row(first, width),
                       bytes, COPY_TO_HOST);
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        for (size_t limb = 0; limb < width; limb++)
            *limbs++ = interleaved[interleaved_row(row - first, width) + limb * WARP_THREADS];
    }
    free(interleaved);
    return device_check(cuda->device, diag);
}

static bool join(RuleBackend *backend, const RuleJoin *asked, Arena *arena, RuleHits *hits,
                 Diag *diag)
{
    CudaRules *cuda = (CudaRules *)backend;
    Device *device = cuda->device;
    DeviceRules *rules = &cuda->arguments.rules;
    uint32_t tiles = asked->right_count * left_groups(asked);
    rules->join = *asked;
    rules->join.lefts = send(cuda, LEFTS, asked->lefts, asked->left_count, sizeof(uint32_t));
    rules->join.rights = send(cuda, RIGHTS, asked->rights, asked->right_count, sizeof(uint32_t));
    rules->join.windows =
        send(cuda, WINDOWS, asked->windows, rules->tables.count + 1, sizeof(SumWindow));
    rules->ranks = reserve(cuda, RANKS, ((size_t)tiles + 1) * sizeof(uint32_t), 0);
    if (!device_check(device, diag))
        return false;

    uint32_t count = 0;
    device->launch(device, KERNEL_COUNT_JOINS, &cuda->arguments, tiles);
    device->fill(device, rules->ranks + tiles, 0, sizeof count);
    device->sum_prefixes(device, rules->ranks, tiles + 1);
    device->copy(device, &count, rules->ranks + tiles, sizeof count, COPY_TO_HOST);
    *hits = (RuleHits){0};
    if (count > 0 && !device->failed) {
        *hits = (RuleHits){ARENA_NEW(arena, RuleHit, count), count, count};
        rules->hits = reserve(cuda, HITS, count * sizeof(RuleHit), 0);
        device->launch(device, KERNEL_LIST_JOINS, &cuda->arguments, tiles);
        device->copy(device, hits->items, rules->hits, count * sizeof(RuleHit), COPY_TO_HOST);
    }
    return device_check(device, diag);
}

static void close_rules(RuleBackend *backend)
{
    CudaRules *cuda = (CudaRules *)backend;
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        cuda->device->release(cuda->device, cuda->buffers[i].memory);
    cuda->device->close(cuda->device);
    free(cuda);
}

RuleBackend *cuda_rules_open(const RuleTables *tables, Device *device, Diag *diag)
{
    CudaRules *cuda = MEMORY_NEW(CudaRules, 1);
    cuda->backend = (RuleBackend){device->name, build, read_rows, join, close_rules};
    cuda->device = device;

    size_t letters = tables->letter_count;
    size_t bytes = tables->width * sizeof(uint64_t);
    RuleTables *sent = &cuda->arguments.rules.tables;
    *sent = *tables;
    sent->limb_tallies = send(cuda, LIMB_TALLIES, tables->limb_tallies, 1, bytes);
    sent->before = send(cuda, BEFORE, tables->before, letters * letters, bytes);
    sent->within = send(cuda, WITHIN, tables->within, letters * (letters + 1), bytes);
    if (device_check(device, diag))
        return &cuda->backend;
    close_rules(&cuda->backend);
    return NULL;
}
