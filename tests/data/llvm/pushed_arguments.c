#include "pressure.h"

APART unsigned weigh(unsigned a, unsigned b, unsigned c, unsigned d, unsigned e, unsigned f,
                     unsigned g, unsigned h, unsigned i, unsigned j, unsigned k, unsigned l)
{
    unsigned first = call(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h);
    return first + call(9 * i + 10 * j + 11 * k + 12 * l) + h * l + (i < j) + k;
}

int main(void)
{
    unsigned total = 1;
    FOR_MANY(START)
    total += weigh(v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11);
    total += weigh(v13, v12, v11, v10, v9, v8, v7, v6, v5, total, 1, 2);
    FOR_MANY(FINISH)
    printf("%u\n", total);
}
