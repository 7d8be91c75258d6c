#include "pressure.h"

/* On 32-bit targets the flags are live between the halves, with spills and constants among them. */
APART uint64_t sum(const volatile unsigned *items)
{
    uint64_t wide[6];
    for (int i = 0; i < 6; i++)
        wide[i] = (uint64_t)items[i] << 31 | items[i + 1];
    for (unsigned round = 0; round < items[15]; round++) {
        for (int i = 0; i < 6; i++)
            wide[i] = (wide[i] + wide[(i + 1) % 6] + 0xFFFFFFFFU) ^ (5 - wide[(i + 2) % 6]);
    }
    return wide[0] - wide[1] + wide[2] - wide[3] + wide[4] - wide[5];
}

int main(void)
{
    printf("%llu\n", (unsigned long long)sum(source));
}
