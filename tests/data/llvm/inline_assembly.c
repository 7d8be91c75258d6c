#include "pressure.h"

static unsigned hidden;

static APART unsigned with_assembly(unsigned value)
{
    __asm__ volatile("" : "+r"(value));
    return value * 3 + hidden++;
}

int main(void)
{
    unsigned first = with_assembly(source[0]);
    printf("%u %u %.2f\n", first, with_assembly(source[1]), hidden * 1.25);
}
