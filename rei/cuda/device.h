/* device.h: the few things that the CUDA backend asks of a GPU, real or emulated.
 *
 * Calls take effect in order. After one fails the rest do nothing, so a caller may make several
 * and then look at `failed`; it must do so before it trusts what it read. One thread at a time. */
#ifndef REI_CUDA_DEVICE_H
#define REI_CUDA_DEVICE_H
#ifdef __cplusplus
extern "C" {
#endif
#include "base/diag.h"
#include "rei/cuda/arguments.h"

typedef enum {
    COPY_TO_DEVICE,
    COPY_TO_HOST,
    COPY_ON_DEVICE,
} CopyDirection;

typedef struct Device Device;
struct Device {
    char name[256];
    size_t free_bytes;         /* when it was opened */
    uint32_t resident_threads; /* of the probe kernel: the most that run at once */
    bool failed;
    Diag failure;

    /* Uninitialized. Returns NULL if there is no room, which is not a failure. */
    void *(*allocate)(Device *device, size_t bytes);
    void (*release)(Device *device, void *memory); /* accepts NULL, and works after a failure */
    void (*copy)(Device *device, void *to, const void *from, size_t bytes, CopyDirection direction);
    void (*fill)(Device *device, void *memory, int byte, size_t bytes);
    void (*launch)(Device *device, Kernel kernel, const KernelArguments *arguments,
                   uint32_t threads);

    /* Replaces each number by the sum of those before it. */
    void (*sum_prefixes)(Device *device, uint32_t *numbers, uint32_t count);
    void (*close)(Device *device);
};

/* Returns NULL, and says why, if there is no driver or device, or the build has no CUDA. */
Device *cuda_device_open(Diag *diag);

/* Runs each grid's threads on the CPU, in an order that the seed shuffles. */
Device *emulated_device_open(size_t bytes, uint64_t seed);

#ifdef __cplusplus
}
#endif
#endif
