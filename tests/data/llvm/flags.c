#include "pressure.h"

/* Each zero is loaded between a comparison and its use, where exclusive or would spoil the flags.
 */
APART unsigned choose(unsigned limit)
{
    unsigned total = 0;
    FOR_MANY(START)
    for (unsigned i = 0; i < limit; i++) {
        total += v0 < v1 ? 0 : v2;
        total += (v3 > total) + (v4 == v5);
        if ((int)v6 < (int)v7)
            total ^= v8;
        else if (v6 != v7)
            total += call(v9);
        FOR_MANY(STIR)
    }
    FOR_MANY(FINISH)
    return total;
}

int main(void)
{
    printf("%u\n", choose(source[2]));
}
