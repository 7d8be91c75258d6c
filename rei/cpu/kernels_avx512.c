#include "rei/cpu/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS avx512_kernels
#define KERNELS_NAME "AVX-512"
#define VECTOR_LIMBS 8
#define VECTOR_TARGET __attribute__((target("avx512f,bmi,bmi2,popcnt")))
#define VECTOR_IS_ZERO(vector) (_mm512_test_epi64_mask((__m512i)(vector), (__m512i)(vector)) == 0)
#include "rei/cpu/kernels_body.h"
#endif
