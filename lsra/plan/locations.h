/* locations.h: which registers' entries in a table of locations lie past a given one. */
#ifndef LSRA_PLAN_LOCATIONS_H
#define LSRA_PLAN_LOCATIONS_H
#include "lsra/plan/plan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static inline RegSet plainly_past(const Location *table, RegSet registers, Location location)
{
    RegSet past = 0;
    while (registers != 0) {
        Register reg = regset_pop(&registers);
        past |= (RegSet)(table[reg] > location) << reg;
    }
    return past;
}

/* The table must be readable for LOCATION_SPAN entries from any of the registers. */
static inline RegSet registers_past(const Location *table, RegSet registers, Location location)
{
#ifdef __SSE2__
    __m128i bound = _mm_set1_epi32((int)location);
    RegSet past = 0;
    for (RegSet rest = registers; rest != 0;) {
        Register first = regset_lowest(rest);
        const __m128i *span = (const __m128i *)&table[first];
        __m128i low = _mm_packs_epi32(_mm_cmpgt_epi32(_mm_loadu_si128(span), bound),
                                      _mm_cmpgt_epi32(_mm_loadu_si128(span + 1), bound));
        __m128i high = _mm_packs_epi32(_mm_cmpgt_epi32(_mm_loadu_si128(span + 2), bound),
                                       _mm_cmpgt_epi32(_mm_loadu_si128(span + 3), bound));
        past |= (RegSet)_mm_movemask_epi8(_mm_packs_epi16(low, high)) << first;
        rest &= ~((((RegSet)1 << LOCATION_SPAN) - 1) << first);
    }
    return past & registers;
#else
    return plainly_past(table, registers, location);
#endif
}
#endif
