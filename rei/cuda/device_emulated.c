/* device_emulated.c: runs the kernels on the CPU, and is strict where a GPU would go quietly
 * wrong: new memory holds junk, threads run in shuffled order and large grids on two real threads,
 * and a pointer to the wrong side is a failure. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "rei/cuda/device.h"
#include "rei/cuda/kernels.h"

enum {
    RESIDENT_THREADS = 3 * WARP_THREADS,
    LEAST_CONCURRENT_THREADS = 4096,
    JUNK = 0xA5,
};

typedef struct {
    char *start;
    size_t bytes;
} Allocation;

typedef struct {
    Device device;
    Random random;
    Arena arena;
    ARRAY(Allocation) allocations;
    size_t used_bytes;
} Emulator;

typedef struct {
    Kernel kernel;
    KernelArguments arguments;
    uint32_t *order;
} Grid;

static bool is_on_device(const Device *device, const void *memory, size_t bytes)
{
    const Emulator *emulator = (const Emulator *)device;
    for (size_t i = 0; i < emulator->allocations.count; i++) {
        Allocation allocation = emulator->allocations.items[i];
        size_t offset = (uintptr_t)memory - (uintptr_t)allocation.start;
        if (offset < allocation.bytes && bytes <= allocation.bytes - offset)
            return true;
    }
    return false;
}

static bool require(Device *device, bool condition, const char *call)
{
    if (!condition && !device->failed) {
        diag_failure(&device->failure, "the emulated device was given a bad pointer in %s", call);
        device->failed = true;
    }
    return !device->failed;
}

static void *allocate(Device *device, size_t bytes)
{
    Emulator *emulator = (Emulator *)device;
    bytes = bytes > 0 ? bytes : 1;
    if (device->failed || emulator->used_bytes + bytes > device->free_bytes)
        return NULL;
    char *memory = memset(MEMORY_NEW(char, bytes), JUNK, bytes);
    emulator->used_bytes += bytes;
    ARRAY_PUSH(&emulator->arena, &emulator->allocations, (Allocation){memory, bytes});
    return memory;
}

static void release(Device *device, void *memory)
{
    Emulator *emulator = (Emulator *)device;
    for (size_t i = 0; i < emulator->allocations.count; i++) {
        Allocation *allocation = &emulator->allocations.items[i];
        if (allocation->start == memory) {
            emulator->used_bytes -= allocation->bytes;
            *allocation = emulator->allocations.items[--emulator->allocations.count];
            free(memory);
            return;
        }
    }
    require(device, memory == NULL, "release");
}

static void copy(Device *device, void *to, const void *from, size_t bytes, CopyDirection direction)
{
    bool is_right = is_on_device(device, to, bytes) == (direction != COPY_TO_HOST) &&
                    is_on_device(device, from, bytes) == (direction != COPY_TO_DEVICE);
    if (bytes > 0 && require(device, is_right, "copy"))
        memcpy(to, from, bytes);
}

static void fill(Device *device, void *memory, int byte, size_t bytes)
{
    if (bytes > 0 && require(device, is_on_device(device, memory, bytes), "fill"))
        memset(memory, byte, bytes);
}

static bool points_to_device(const Device *device, const KernelArguments *arguments)
{
    const DeviceRules *rules = &arguments->rules;
    const void *const pointers[] = {
        arguments->guide.first_split,
        arguments->guide.splits,
        arguments->guide.examples,
        arguments->atom_rows,
        arguments->cache.rows,
        arguments->cache.origins,
        arguments->cache.tiles,
        arguments->cache.slots,
        arguments->cache.overflowed,
        arguments->batch.rows,
        arguments->batch.origins,
        arguments->batch.slots,
        arguments->batch.ranks,
        arguments->probes.items,
        arguments->probes.steps,
        arguments->probes.goal_rows,
        arguments->probes.inner_rows,
        arguments->probes.scratch,
        arguments->probes.first_hit,
        rules->tables.limb_tallies,
        rules->tables.before,
        rules->tables.within,
        rules->rows,
        rules->tallies,
        rules->recipes,
        rules->join.lefts,
        rules->join.rights,
        rules->join.windows,
        rules->ranks,
        rules->hits,
    };
    for (size_t i = 0; i < COUNT_OF(pointers); i++) {
        if (pointers[i] != NULL && !is_on_device(device, pointers[i], 1))
            return false;
    }
    return true;
}

static void run_in_turn(void *context, size_t turn, size_t worker)
{
    (void)worker;
    const Grid *grid = context;
    run_thread(grid->kernel, &grid->arguments, grid->order[turn]);
}

static void launch(Device *device, Kernel kernel, const KernelArguments *arguments,
                   uint32_t threads)
{
    if (!require(device, points_to_device(device, arguments), "launch"))
        return;
    Grid grid = {kernel, *arguments, MEMORY_NEW(uint32_t, threads)};
    for (uint32_t i = 0; i < threads; i++) {
        size_t other = random_below(&((Emulator *)device)->random, (size_t)i + 1);
        grid.order[i] = grid.order[other];
        grid.order[other] = i;
    }
    parallel_for(threads, threads >= LEAST_CONCURRENT_THREADS ? 2 : 1, run_in_turn, &grid);
    free(grid.order);
}

static void sum_prefixes(Device *device, uint32_t *numbers, uint32_t count)
{
    if (!require(device, is_on_device(device, numbers, count * sizeof *numbers), "sum_prefixes"))
        return;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        numbers[i] = sum;
        sum += number;
    }
}

/* What was not released stays allocated, for the leak checker to find. */
static void close_device(Device *device)
{
    arena_free(&((Emulator *)device)->arena);
    free(device);
}

Device *emulated_device_open(size_t bytes, uint64_t seed)
{
    Emulator *emulator = MEMORY_NEW(Emulator, 1);
    emulator->random = (Random){seed};
    emulator->device = (Device){
        .name = "emulated GPU",
        .free_bytes = bytes,
        .resident_threads = RESIDENT_THREADS,
        .allocate = allocate,
        .release = release,
        .copy = copy,
        .fill = fill,
        .launch = launch,
        .sum_prefixes = sum_prefixes,
        .close = close_device,
    };
    return &emulator->device;
}
