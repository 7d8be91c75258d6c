/* A small program to measure. It finds as many routes as its argument says. */
#include <stdio.h>
#include <stdlib.h>

#include "routes.h"

int main(int count, char **words)
{
    static uint8_t heights[CELLS];
    long routes = count > 1 ? strtol(words[1], NULL, 10) : 1;
    for (int route = 0; route < routes; route++) {
        raise_hills(heights, (uint32_t)route + 1);
        smooth(heights);
        printf("route %d costs %ld\n", route, cheapest_route(heights, route % SIDE, CELLS - 1));
    }
    return 0;
}
