#include "pressure.h"

APART void fill(volatile unsigned *items, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        items[i] = call(i);
}

/* The frame is realigned and of varying size, so locals are found through a third pointer. */
int main(void)
{
    _Alignas(64) unsigned aligned[16];
    unsigned total = 0;
    FOR_MANY(START)
    unsigned *varying = __builtin_alloca(v1 * sizeof *varying);
    for (unsigned i = 0; i < source[0]; i++) {
        fill(aligned, 16);
        fill(varying, 14);
        total += aligned[i] + varying[i] + (unsigned)((uintptr_t)aligned % 64);
        FOR_MANY(STIR)
    }
    FOR_MANY(FINISH)
    printf("%u\n", total);
}
