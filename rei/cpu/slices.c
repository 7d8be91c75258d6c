#include "rei/cpu/slices.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "rei/cpu/kernels.h"

BitColumn *scratch_block_new(const Guide *guide)
{
    size_t bytes = (size_t)guide->width * LIMB_BITS * sizeof(BitColumn);
    BitColumn *block = aligned_alloc(sizeof(BitColumn), bytes);
    if (block == NULL)
        abort();
    return memset(block, 0, bytes);
}

static size_t column_count(const Slices *slices, uint32_t languages)
{
    return (size_t)(languages + BLOCK_LANGUAGES - 1) / BLOCK_LANGUAGES * slices->guide->size;
}

/* Puts rows in these places of a block, which must be vacant. */
static void fill_block(const Slices *slices, BitColumn *block, const uint64_t *rows,
                       LanguageRange places, BitColumn *scratch)
{
    size_t width = slices->guide->width;
    for (size_t limb = 0; limb < width; limb++) {
        BitColumn *square = scratch + limb * LIMB_BITS;
        memset(square, 0, LIMB_BITS * sizeof *square);
        for (size_t i = places.begin; i < places.end; i++)
            square[i % LIMB_BITS].limbs[i / LIMB_BITS] = rows[(i - places.begin) * width + limb];
        slices->kernels->transpose(square, places);
    }
    for (size_t word = 0; word < slices->guide->size; word++) {
        for (size_t i = 0; i < COLUMN_LIMBS; i++)
            block[word].limbs[i] |= scratch[word].limbs[i];
    }
}

bool slices_append(Slices *slices, const uint64_t *rows, uint32_t count)
{
    uint32_t total = slices->count + count;
    size_t used = column_count(slices, slices->count);
    size_t needed = column_count(slices, total);
    if (needed > slices->column_capacity) {
        /* Pages that are never touched cost nothing. */
        BitColumn *columns = memory_allocate_large(2 * needed * sizeof *columns);
        if (columns == NULL)
            return false;
        if (used > 0)
            memcpy(columns, slices->columns, used * sizeof *columns);
        free(slices->columns);
        slices->columns = columns;
        slices->column_capacity = 2 * needed;
    }
    if (needed > used)
        memset(slices->columns + used, 0, (needed - used) * sizeof(BitColumn));

    BitColumn *scratch = scratch_block_new(slices->guide);
    while (slices->count < total) {
        size_t block = slices->count / BLOCK_LANGUAGES;
        uint32_t left = total - (uint32_t)block * BLOCK_LANGUAGES;
        LanguageRange places = {slices->count % BLOCK_LANGUAGES,
                                left < BLOCK_LANGUAGES ? left : BLOCK_LANGUAGES};
        fill_block(slices, slices->columns + block * slices->guide->size, rows, places, scratch);
        rows += (size_t)range_size(places) * slices->guide->width;
        slices->count += range_size(places);
    }
    free(scratch);
    return true;
}

void slices_read_row(const Slices *slices, uint32_t language, uint64_t *row)
{
    const BitColumn *block = slices_block(slices, language / BLOCK_LANGUAGES);
    uint32_t place = language % BLOCK_LANGUAGES;
    uint64_t bits = 0;
    for (uint32_t word = slices->guide->size; word-- > 0;) {
        bits = bits << 1 | row_bit(block[word].limbs, place);
        row[word / LIMB_BITS] = bits;
    }
}

void slices_free(Slices *slices)
{
    free(slices->columns);
    *slices = (Slices){.guide = slices->guide, .kernels = slices->kernels};
}
