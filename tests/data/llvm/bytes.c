#include "pressure.h"

/* Byte values, high bytes, byte division and writes to part of a register, all under pressure. */
APART unsigned shuffle(volatile uint8_t *bytes, unsigned count)
{
    unsigned total = 0;
    uint8_t a = bytes[0], b = bytes[1], c = bytes[2], d = bytes[3], e = bytes[4], f = bytes[5];
    FOR_MANY(START)
    for (unsigned i = 0; i < count; i++) {
        uint8_t oldest = a;
        a = (uint8_t)(b + c);
        b = (uint8_t)(c ^ (v0 >> 8));
        c = (uint8_t)(d % (uint8_t)(e | 1));
        d = (uint8_t)(e << (f & 3));
        e = (uint8_t)(f * oldest);
        f = (uint8_t)(oldest + (v1 < v2));
        bytes[i % 8] = (uint8_t)(v3 >> 8);
        total += bytes[(v4 >> 8 & 0xFF) % 8] + (v5 >> 8 & 0xFF) + (a > b);
        FOR_MANY(STIR)
    }
    FOR_MANY(FINISH)
    return total + a + b + c + d + e + f;
}

int main(void)
{
    uint8_t bytes[8] = {200, 17, 99, 250, 3, 128, 64, 1};
    printf("%u\n", shuffle(bytes, source[3]));
}
