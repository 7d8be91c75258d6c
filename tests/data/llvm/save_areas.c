#include <stdarg.h>

#include "pressure.h"

typedef struct {
    unsigned items[20];
} Large;

static unsigned calls;

static APART double add_up(unsigned count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    double total = ++calls;
    for (unsigned i = 0; i < count; i++)
        total += va_arg(arguments, unsigned) * va_arg(arguments, double);
    va_end(arguments);
    return total;
}

/* On Arm the structure arrives partly in registers. */
APART unsigned pick(unsigned index, Large large)
{
    return call(large.items[index]) + large.items[index + 9];
}

int main(void)
{
    Large large;
    for (unsigned i = 0; i < 20; i++)
        large.items[i] = source[i % 16];
    double total = add_up(source[0], 1, 0.5, 2, 1.5, 3, 2.5);
    printf("%g %u %u\n", total, pick(source[0] - 2, large), calls);
}
