#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Number number_of(double value)
{
    if (fabs(value) < NUMBER_LEAST)
        return 0;
    float bounded = (float)fmax(-NUMBER_MOST, fmin(value, NUMBER_MOST));
    uint32_t bits = 0;
    memcpy(&bits, &bounded, sizeof bits);
    return (Number)((bits + 0x8000) >> 16);
}

double number_decimal(Number number)
{
    double exact = number_value(number);
    for (int digits = 1; digits < 7; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, exact);
        double decimal = strtod(text, NULL);
        if (number_of(decimal) == number && fabs(decimal) <= NUMBER_MOST)
            return decimal;
    }
    return exact;
}
