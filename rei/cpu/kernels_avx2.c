#include "rei/cpu/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS avx2_kernels
#define KERNELS_NAME "AVX2"
#define VECTOR_LIMBS 4
#define VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define VECTOR_IS_ZERO(vector) _mm256_testz_si256((__m256i)(vector), (__m256i)(vector))
#include "rei/cpu/kernels_body.h"
#endif
