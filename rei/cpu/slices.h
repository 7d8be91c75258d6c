/* slices.h: languages stored sideways, so that one instruction works on hundreds of them.
 *
 * A block holds 512 languages as one column for each word of the closure: bit i of a column says
 * whether language i holds that word. */
#ifndef REI_CPU_SLICES_H
#define REI_CPU_SLICES_H
#include "rei/language.h"

enum {
    COLUMN_LIMBS = 8,
    BLOCK_LANGUAGES = COLUMN_LIMBS * LIMB_BITS,
};

typedef struct {
    _Alignas(64) uint64_t limbs[COLUMN_LIMBS];
} BitColumn;

typedef struct VectorKernels VectorKernels;

/* Start from {.guide = guide, .kernels = kernels}. */
typedef struct {
    const Guide *guide;
    const VectorKernels *kernels;
    BitColumn *columns;
    size_t column_capacity;
    uint32_t count;
} Slices;

/* Returns false, and changes nothing, if there is no memory. */
bool slices_append(Slices *slices, const uint64_t *rows, uint32_t count);

void slices_read_row(const Slices *slices, uint32_t language, uint64_t *row);
void slices_free(Slices *slices);

ANYWHERE const BitColumn *slices_block(const Slices *slices, uint32_t block)
{
    return slices->columns + (size_t)block * slices->guide->size;
}

/* Room for a kernel to work in: one block, in whole limbs. Never NULL; release it with free. */
BitColumn *scratch_block_new(const Guide *guide);
#endif
