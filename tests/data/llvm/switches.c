#include "pressure.h"

static volatile unsigned sink;

/* The table's entry for 5 leads to a block that takes its registers from a busier predecessor, so
 * that edge must be split. Values pass untouched through most blocks. */
APART unsigned dispatch(unsigned count)
{
    unsigned total = 0;
    FOR_MANY(START)
    for (unsigned i = 0; i < count; i++) {
        if (__builtin_expect(i % 3 != 0, 1)) {
            sink += v0 * v2 + v3;
            goto next;
        }
        switch (call(i) % 8) {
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
    next:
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
