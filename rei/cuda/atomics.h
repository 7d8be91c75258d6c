/* atomics.h: the part of kernels.h that differs between a GPU and its emulation. */
#ifndef REI_CUDA_ATOMICS_H
#define REI_CUDA_ATOMICS_H

#ifdef __CUDACC__
#define LOAD(Type, place) (*(const volatile Type *)(place))

ON_DEVICE uint32_t swap_if_equal(uint32_t *place, uint32_t expected, uint32_t value)
{
    return atomicCAS(place, expected, value);
}

ON_DEVICE void lower_32(uint32_t *place, uint32_t value)
{
    atomicMin(place, value);
}

ON_DEVICE void lower_64(uint64_t *place, uint64_t value)
{
    atomicMin((unsigned long long *)place, (unsigned long long)value);
}

#else
#include <stdatomic.h>

#define LOAD(Type, place) __atomic_load_n((place), __ATOMIC_RELAXED)

ON_DEVICE uint32_t swap_if_equal(uint32_t *place, uint32_t expected, uint32_t value)
{
    _Atomic uint32_t *shared = (_Atomic uint32_t *)place;
    atomic_compare_exchange_strong(shared, &expected, value);
    return expected;
}

ON_DEVICE void lower_32(uint32_t *place, uint32_t value)
{
    _Atomic uint32_t *shared = (_Atomic uint32_t *)place;
    uint32_t seen = *shared;
    while (value < seen && !atomic_compare_exchange_weak(shared, &seen, value))
        continue;
}

ON_DEVICE void lower_64(uint64_t *place, uint64_t value)
{
    _Atomic uint64_t *shared = (_Atomic uint64_t *)place;
    uint64_t seen = *shared;
    while (value < seen && !atomic_compare_exchange_weak(shared, &seen, value))
        continue;
}
#endif
#endif
