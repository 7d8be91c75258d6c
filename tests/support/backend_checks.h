/* backend_checks.h: what every backend of regex inference must pass. These need no test library,
 * so that they also run on a bare machine with a GPU. Each returns false with the first fault. */
#ifndef TESTS_SUPPORT_BACKEND_CHECKS_H
#define TESTS_SUPPORT_BACKEND_CHECKS_H
#include "rei/cpu/kernels.h"
#include "rei/cuda/device.h"

/* How many problems of each kind were solved, lest a check pass by meeting none. */
typedef struct {
    size_t solved;
    size_t on_the_fly;
    size_t out_of_memory; /* these were not solved */
    size_t wide;          /* with a closure over 128 bits */
    size_t with_errors;
} Coverage;

/* Solves the seed's problem, with the seed's costs and options, by brute force as well. */
bool check_against_oracle(InferBackend backend, uint64_t seed, Coverage *coverage, Diag *diag);

/* Solves a harder problem with a cache of many sizes, and expects the cost that the CPU finds. */
bool check_cache_sizes(InferBackend backend, uint64_t seed, Diag *diag);

/* The backend to compare: CUDA on the device, which is closed, or else the CPU with the kernels. */
typedef struct {
    Device *device;
    const VectorKernels *kernels;
    size_t jobs;
    size_t max_bytes;
} Contender;

/* Caches this many languages or more, and then asks for answers at each cost. All must be, bit for
 * bit, what one thread gives with the portable kernels. */
bool check_same_cache(const Contender *contender, uint64_t seed, size_t languages, Diag *diag);

/* Claims slots in a hash set that is too small, and closes the device. */
bool check_full_hash_set(Device *device, Diag *diag);
#endif
