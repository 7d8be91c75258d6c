#include "pressure.h"

APART unsigned thread(unsigned count)
{
    static void *const labels[] = {&&add, &&multiply, &&stir};
    unsigned total = 0;
    FOR_MANY(START)
add:
    total += call(v0++);
    if ((int)count-- > 0)
        goto *labels[source[count % 16] % 3];
multiply:
    v1 *= v2 + total;
    if ((int)count-- > 0)
        goto *labels[source[count % 16] % 3];
stir:
    FOR_MANY(STIR)
    if ((int)count-- > 0)
        goto *labels[source[count % 16] % 3];
    FOR_MANY(FINISH)
    return total;
}

int main(void)
{
    printf("%u\n", thread(source[3] | 1));
}
