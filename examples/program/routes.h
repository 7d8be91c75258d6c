/* Cheapest routes over a square of hilly ground. */
#include <stdint.h>

enum {
    SIDE = 96,
    CELLS = SIDE * SIDE,
};

void raise_hills(uint8_t *heights, uint32_t seed);
void smooth(uint8_t *heights);
long cheapest_route(const uint8_t *heights, int from, int to);
