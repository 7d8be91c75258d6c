#include "pressure.h"

typedef unsigned Vector __attribute__((vector_size(16)));

/* Saving v8 to v15 keeps only their low halves, and restoring them clears the rest. */
APART double use_saved_registers(double x)
{
    double a = x * 2, b = x * 3, c = x * 5, d = x * 7, e = x * 11, f = x * 13, g = x * 17;
    double called = call(1);
    return (((called * a + b) * c + d) * e + f) * g + x;
}

APART Vector across_calls(Vector a, Vector b)
{
    for (unsigned i = 0; i < source[0]; i++) {
        a += b * (unsigned)use_saved_registers(0.25);
        b ^= (Vector)(a == 0) + a;
    }
    return a + b;
}

int main(void)
{
    Vector result = across_calls((Vector){source[0], 2, 3, 4}, (Vector){5, 6, source[1], 8});
    printf("%u %u %u %u\n", result[0], result[1], result[2], result[3]);
}
