/* search.h: tries ever higher costs, and shares the time between the cache and the look-ahead. */
#ifndef REI_SEARCH_SEARCH_H
#define REI_SEARCH_SEARCH_H
#include "rei/backend.h"

typedef struct {
    size_t jobs;
    double deadline;   /* by clock_seconds */
    uint64_t max_cost; /* 0 for no limit */
    const Progress *progress;

    /* Unless NULL, asked once the work passes `patience`. If it agrees, the search is given up. */
    bool (*gives_way)(void *context);
    void *context;
    double patience;
} SearchLimits;

/* Fills in the result's status, regex, cost and lower bound, and what it says of the cache. */
bool search_run(Arena *arena, const Problem *problem, Backend *backend, const SearchLimits *limits,
                InferResult *result, Diag *diag);
#endif
