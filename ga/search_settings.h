/* search_settings.h: how to search. docs/tuning.md describes each key. */
#ifndef GA_SEARCH_SETTINGS_H
#define GA_SEARCH_SETTINGS_H
#include "ga/constraints.h"

enum {
    /* A run keeps every candidate in memory, at some kilobytes each. */
    SEARCH_MAX_BUDGET = 1000000,
};

typedef enum {
    STRATEGY_GA,
    STRATEGY_RANDOM,
    STRATEGY_LOCAL,
    STRATEGY_ARTICLE,
    STRATEGY_COUNT,
} Strategy;

extern const char *const strategy_names[STRATEGY_COUNT];

typedef struct {
    Strategy strategy;
    uint64_t seed;
    uint64_t budget;     /* distinct candidates */
    uint64_t stagnation; /* stop after this many without a new best; 0 for never */
    double seconds;      /* 0 for no limit; a search has no clock, so its caller enforces this */
    Constraints constraints;

    /* The rest concerns STRATEGY_GA alone. */
    uint64_t population; /* 0 to size it from the budget */
    uint64_t tournament;
    uint64_t elites;
    double order_crossover; /* the shares of children made by each crossover */
    double mapped_crossover;
    double insert_mutation; /* the chances that a child undergoes each mutation */
    double swap_mutation;
    double diversity;       /* how far apart survivors are kept at first, from 0 to 1 */
    uint64_t restart_after; /* generations without progress; 0 for never */
    double polish;          /* the share of the budget kept for the final polish */
} SearchSettings;

SearchSettings search_settings_default(void);
#endif
