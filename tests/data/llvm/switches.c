#include "pressure.h"

static volatile unsigned sink;

/* Cases that fall into each other make the jump table's edges critical, and values pass untouched
 * through most blocks. */
APART unsigned dispatch(unsigned count)
{
    unsigned total = 0;
    FOR_MANY(START)
    for (unsigned i = 0; i < count; i++) {
        switch (source[i % 16] % 8) {
        case 0:
            sink += call(v0) + v1 * v2;
        case 1:
            sink += v3 / (v4 | 1);
        case 2:
            sink += call(v5 << v6 % 3) - v7;
        case 3:
            sink ^= v8 * v9 + v10;
        case 4:
            sink += call(v11) * v12;
        case 6:
            sink -= v13 + v0;
        case 7:
            sink += v1 ^ v3;
        }
        total += sink;
        FOR_MANY(STIR)
    }
    FOR_MANY(FINISH)
    return total;
}

int main(void)
{
    printf("%u\n", dispatch(source[3]));
}
