/* number.h: a number in 16 bits, the upper half of a float, so good to about 0.4%. Equal numbers
 * have equal bits, and 0 is all zeros. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H
#include <stdint.h>
#include <string.h>

typedef uint16_t Number;

/* Powers of two, so that they are Numbers themselves. */
#define NUMBER_LEAST 0x1p-20
#define NUMBER_MOST 0x1p20

static inline float number_value(Number number)
{
    uint32_t bits = (uint32_t)number << 16;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The nearest. Magnitudes under NUMBER_LEAST become 0, and those over NUMBER_MOST become that. */
Number number_of(double value);

/* The decimal with the fewest digits that gives this Number: print it with %.7g. */
double number_decimal(Number number);
#endif
