#include "pressure.h"

APART float halve(float value)
{
    return value / 2 + (float)call(1);
}

APART long double extend(long double value, double step)
{
    return value * 2 + step + call(2);
}

#define FLOAT_START(n)             \
    float f##n = (float)source[n]; \
    double d##n = source[n] * 0.25;
#define FLOAT_STIR(n)    \
    f##n += (float)d##n; \
    d##n -= last;        \
    last = f##n * 0.125F;
#define FLOAT_FINISH(n) total += f##n - d##n;

/* Singles, doubles and on x86 the x87 stack, live across calls. */
int main(void)
{
    FOR_MANY(FLOAT_START)
    float last = 1;
    long double extended = 1;
    for (unsigned i = 0; i < source[0]; i++) {
        FOR_MANY(FLOAT_STIR)
        last = halve(last);
        extended += extend(extended, d3);
    }
    double total = (double)extended;
    FOR_MANY(FLOAT_FINISH)
    printf("%.17g\n", total);
}
