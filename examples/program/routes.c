#include "routes.h"

#include <limits.h>

typedef struct {
    long cost;
    int cell;
} Visit;

/* A binary heap, the cheapest first. Each cell is added at most once by each neighbour. */
typedef struct {
    Visit visits[4 * CELLS];
    int count;
} Frontier;

void raise_hills(uint8_t *heights, uint32_t seed)
{
    for (int cell = 0; cell < CELLS; cell++) {
        seed = seed * 1664525U + 1013904223U;
        heights[cell] = (uint8_t)(seed >> 24);
    }
}

void smooth(uint8_t *heights)
{
    for (int cell = SIDE; cell < CELLS - SIDE; cell++) {
        int around =
            heights[cell - SIDE] + heights[cell - 1] + heights[cell + 1] + heights[cell + SIDE];
        heights[cell] = (uint8_t)((4 * heights[cell] + around) / 8);
    }
}

static void add_visit(Frontier *frontier, Visit visit)
{
    int place = frontier->count++;
    for (; place > 0 && frontier->visits[(place - 1) / 2].cost > visit.cost;
         place = (place - 1) / 2)
        frontier->visits[place] = frontier->visits[(place - 1) / 2];
    frontier->visits[place] = visit;
}

static Visit take_cheapest(Frontier *frontier)
{
    Visit *visits = frontier->visits;
    Visit cheapest = visits[0];
    Visit last = visits[--frontier->count];
    int place = 0;
    for (int child = 1; child < frontier->count; child = 2 * place + 1) {
        child += child + 1 < frontier->count && visits[child + 1].cost < visits[child].cost;
        if (last.cost <= visits[child].cost)
            break;
        visits[place] = visits[child];
        place = child;
    }
    visits[place] = last;
    return cheapest;
}

long cheapest_route(const uint8_t *heights, int from, int to)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static Frontier frontier;
    static long costs[CELLS];
    for (int cell = 0; cell < CELLS; cell++)
        costs[cell] = cell == from ? 0 : LONG_MAX;
    frontier.count = 0;
    add_visit(&frontier, (Visit){0, from});
    while (frontier.count > 0) {
        Visit visit = take_cheapest(&frontier);
        for (int i = 0; i < 4 && visit.cost == costs[visit.cell]; i++) {
            int x = visit.cell % SIDE + steps[i][0];
            int y = visit.cell / SIDE + steps[i][1];
            if (x < 0 || x >= SIDE || y < 0 || y >= SIDE)
                continue;
            int next = y * SIDE + x;
            int climb = heights[next] - heights[visit.cell];
            long cost = visit.cost + 1 + (climb > 0 ? climb : 0);
            if (cost < costs[next]) {
                costs[next] = cost;
                add_visit(&frontier, (Visit){cost, next});
            }
        }
    }
    return costs[to];
}
