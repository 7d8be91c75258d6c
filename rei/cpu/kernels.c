/* kernels.c: the portable kernels, and the choice among them all. */
#include "rei/cpu/kernels.h"

#define KERNELS portable_kernels
#define KERNELS_NAME "portable"
#define VECTOR_LIMBS 2
#define VECTOR_TARGET
#define VECTOR_IS_ZERO(vector) (((vector)[0] | (vector)[1]) == 0)
#include "rei/cpu/kernels_body.h"

const VectorKernels *vector_kernels(size_t rank)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("bmi2") && rank-- == 0)
        return &avx512_kernels;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && rank-- == 0)
        return &avx2_kernels;
#endif
    return rank == 0 ? &portable_kernels : NULL;
}
