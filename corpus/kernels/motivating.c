/* The case that led the .NET team to tune the heuristics. Variables that the last loop never
 * touches take the registers before it starts. They are busier over the whole method than the
 * loop's own, so inside it the default ordering spills the same few registers again and again. */
#include <stddef.h>
#include <stdint.h>

intptr_t motivating_case(const intptr_t *settings, intptr_t *data, size_t count)
{
    intptr_t a = settings[0];
    intptr_t b = settings[1];
    intptr_t c = settings[2];
    intptr_t d = settings[3];
    intptr_t e = settings[4];
    intptr_t f = settings[5];
    intptr_t g = settings[6];
    intptr_t h = settings[7];
    intptr_t i = settings[8];
    intptr_t j = settings[9];

#pragma clang loop unroll(disable)
    for (intptr_t *item = data; *item != 0; item++) {
        intptr_t x = ((((*item ^ a) + b) ^ c) + d) ^ e;
        x = ((((x + f) ^ g) + h) ^ i) + j;
        x = ((((x ^ a) + b) ^ c) + d) ^ e;
        x = ((((x + f) ^ g) + h) ^ i) + j;
        x = ((((x ^ a) + b) ^ c) + d) ^ e;
        x = ((((x + f) ^ g) + h) ^ i) + j;
        x = ((((x ^ a) + b) ^ c) + d) ^ e;
        *item = ((((x + f) ^ g) + h) ^ i) + j;
    }
    data[0] = ((((data[1] * j + i) * h + g) * f + e) * d + c) * b + a;

#pragma clang loop unroll(disable)
    for (intptr_t *row = data; row < data + 4 * count; row += 4) {
        intptr_t first = row[0];
        intptr_t second = row[1];
        intptr_t third = row[2];
        intptr_t fourth = row[3];
        row[0] = second + third;
        row[1] = third ^ fourth;
        row[2] = fourth - first;
        row[3] = first & second;
    }

    return ((((data[0] * a + b) * c + d) * e + f) * g + h) * i + j;
}
