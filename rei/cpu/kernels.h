/* kernels.h: the loops over blocks of languages, compiled once for each kind of vector. */
#ifndef REI_CPU_KERNELS_H
#define REI_CPU_KERNELS_H
#include "rei/backend.h"
#include "rei/cpu/slices.h"

#define NO_LANGUAGE UINT32_MAX

/* The same for every kind of vector, so that the course of a search is too. */
typedef struct {
    uint64_t blocks;
    uint64_t tried_blocks; /* put in the context, because some language met the goal */
} ScanCounts;

struct VectorKernels {
    const char *name;

    /* These two work in place, on at least those of a block's languages that are in `places`. */

    /* Takes 64 columns, and transposes the square of bits that each of their 8 limbs makes. */
    void (*transpose)(BitColumn *square, LanguageRange places);
    void (*apply)(const Guide *guide, Operator op, const uint64_t *operand, BitColumn *block,
                  LanguageRange places);

    /* Marks the languages that goal_inside may accept as operands of a binary operator. */
    void (*select_operands)(const Guide *guide, const Goal *goal, Operator op,
                            const BitColumn *block, BitColumn *scratch, BitColumn *selected);

    /* Returns the language that answers the probe, or NO_LANGUAGE. */
    uint32_t (*scan)(const Slices *slices, const Probe *probe, BitColumn *scratch,
                     ScanCounts *counts);
};

extern const VectorKernels portable_kernels;
extern const VectorKernels avx2_kernels;
extern const VectorKernels avx512_kernels;

/* Those that this processor can run, from the fastest at 0; NULL after the last. */
const VectorKernels *vector_kernels(size_t rank);
#endif
