/* growth.c: adds a level to the cache on the device, one batch of candidates at a time. */
#include <sys/param.h>

#include "base/clock.h"
#include "rei/cuda/driver.h"

enum {
    GROWTH_FACTOR = 4,
    SLOTS_PER_ROW = 2,
    GROUPS_PER_LAUNCH = 1 << 19, /* so that their words can be counted in 32 bits */
};

/* Allocating on a GPU is slow, so leave much room: at least for a language for each thread. */
static uint64_t room_for(const Device *device, uint64_t needed, uint64_t most)
{
    return MIN(GROWTH_FACTOR * needed + device->resident_threads, most);
}

/* Moves the first `kept` bytes to a new array. The old one stays if there is no room. */
static bool enlarge(Device *device, uint64_t **array, size_t kept, size_t bytes)
{
    uint64_t *larger = device->allocate(device, bytes);
    if (larger == NULL)
        return false;
    device->copy(device, larger, *array, kept, COPY_ON_DEVICE);
    device->release(device, *array);
    *array = larger;
    return true;
}

static size_t tile_bytes(const Guide *guide, uint32_t languages)
{
    return (size_t)tile_count((LanguageRange){0, languages}) * guide->size * WARP_THREADS *
           sizeof(uint64_t);
}

static bool reserve_languages(Driver *driver, uint64_t needed)
{
    if (needed <= driver->language_capacity)
        return true;
    if (needed > driver->max_languages)
        return false;

    Device *device = driver->device;
    const Guide *guide = &driver->arguments.guide;
    DeviceCache *cache = &driver->arguments.cache;
    uint32_t capacity = (uint32_t)room_for(device, needed, driver->max_languages);
    size_t row_bytes = guide->width * sizeof(uint64_t);
    if (!enlarge(device, &cache->rows, cache->count * row_bytes, capacity * row_bytes) ||
        !enlarge(device, &cache->origins, cache->count * sizeof(Origin),
                 capacity * sizeof(Origin)) ||
        !enlarge(device, &cache->tiles, tile_bytes(guide, driver->backend.language_count),
                 tile_bytes(guide, capacity)))
        return false;
    driver->language_capacity = capacity;
    return true;
}

/* Keeps the hash set at most half full, even if the whole batch is new. */
static bool reserve_slots(Driver *driver)
{
    Device *device = driver->device;
    DeviceCache *cache = &driver->arguments.cache;
    uint64_t needed = (uint64_t)cache->count + driver->arguments.batch.count;
    if (SLOTS_PER_ROW * needed <= cache->slot_count)
        return true;

    uint64_t most = (uint64_t)driver->max_languages + driver->batch_capacity;
    size_t count = SLOTS_PER_ROW * room_for(device, needed, most);
    device->release(device, cache->slots);
    cache->slots = device->allocate(device, count * sizeof *cache->slots);
    cache->slot_count = cache->slots != NULL ? (uint32_t)count : 0;
    if (cache->slots == NULL)
        return false;
    device->fill(device, cache->slots, 0xFF, count * sizeof *cache->slots);
    device->launch(device, KERNEL_REHASH, &driver->arguments, cache->count);
    return true;
}

static Growth store_batch(Driver *driver, double deadline)
{
    Device *device = driver->device;
    KernelArguments *arguments = &driver->arguments;
    DeviceBatch *batch = &arguments->batch;
    if (clock_seconds() > deadline)
        return GROWTH_TIMED_OUT;
    if (!reserve_slots(driver))
        return GROWTH_FULL;

    device->launch(device, KERNEL_CLAIM, arguments, batch->count);
    device->launch(device, KERNEL_MARK, arguments, batch->count);
    device->fill(device, batch->ranks + batch->count, 0, sizeof *batch->ranks);
    device->sum_prefixes(device, batch->ranks, batch->count + 1);

    uint32_t winners = 0;
    uint32_t overflowed = 0;
    device->copy(device, &winners, batch->ranks + batch->count, sizeof winners, COPY_TO_HOST);
    device->copy(device, &overflowed, arguments->cache.overflowed, sizeof overflowed, COPY_TO_HOST);
    if (device->failed || overflowed != 0 ||
        !reserve_languages(driver, (uint64_t)arguments->cache.count + winners))
        return GROWTH_FULL;

    device->launch(device, KERNEL_STORE, arguments, batch->count);
    arguments->cache.count += winners;
    batch->count = 0;
    return GROWTH_DONE;
}

static Growth add_product(Driver *driver, const LevelProduct *product, double deadline)
{
    static const Kernel constructors[] = {
        [OPERATOR_ATOM] = KERNEL_ATOM,
        [OPERATOR_QUESTION] = KERNEL_QUESTION,
        [OPERATOR_STAR] = KERNEL_STAR,
        [OPERATOR_PREPEND] = KERNEL_CONCATENATION,
        [OPERATOR_APPEND] = KERNEL_CONCATENATION,
        [OPERATOR_UNION] = KERNEL_UNION,
    };
    DeviceBatch *batch = &driver->arguments.batch;
    for (uint64_t done = 0; done < product_size(product);) {
        if (batch->count == driver->batch_capacity) {
            Growth growth = store_batch(driver, deadline);
            if (growth != GROWTH_DONE)
                return growth;
        }
        uint32_t taken =
            (uint32_t)MIN(product_size(product) - done, driver->batch_capacity - batch->count);
        batch->product = *product;
        batch->first_in_product = done;
        driver->device->launch(driver->device, constructors[product->op], &driver->arguments,
                               taken);
        batch->count += taken;
        done += taken;
    }
    return GROWTH_DONE;
}

static void slice_level(Driver *driver)
{
    DeviceCache *cache = &driver->arguments.cache;
    uint32_t groups = (cache->count + LIMB_BITS - 1) / LIMB_BITS;
    uint32_t words = driver->arguments.guide.size;
    for (cache->first_group = driver->backend.language_count / LIMB_BITS;
         cache->first_group < groups; cache->first_group += GROUPS_PER_LAUNCH) {
        uint32_t taken = (uint32_t)MIN(groups - cache->first_group, GROUPS_PER_LAUNCH);
        driver->device->launch(driver->device, KERNEL_SLICE, &driver->arguments, taken * words);
    }
}

Growth driver_add_level(Backend *backend, const LevelProduct *products, size_t count,
                        double deadline, Diag *diag)
{
    Driver *driver = (Driver *)backend;
    Growth growth = GROWTH_DONE;
    for (size_t i = 0; i < count && growth == GROWTH_DONE; i++)
        growth = add_product(driver, &products[i], deadline);
    if (growth == GROWTH_DONE)
        growth = store_batch(driver, deadline);

    if (growth == GROWTH_DONE) {
        slice_level(driver);
        backend->language_count = driver->arguments.cache.count;
    } else {
        driver->arguments.cache.count = backend->language_count;
    }
    return device_check(driver->device, diag) ? growth : GROWTH_FAILED;
}
