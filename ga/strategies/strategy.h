/* strategy.h: what each file in this folder defines. */
#ifndef GA_STRATEGIES_STRATEGY_H
#define GA_STRATEGIES_STRATEGY_H
#include "ga/population.h"

typedef struct {
    const SearchSettings *settings;
    Ledger ledger;
    Population population; /* holds at least one member after the first tell */
    size_t restarts;
    bool is_stagnant;
    void *memory; /* the strategy's own, in the ledger's arena; NULL at first */
} StrategyState;

typedef struct {
    /* Offers the next batch, which at first may hold seeds already, and names its phase. To offer
     * nothing is to end the search. */
    const char *(*propose)(StrategyState *state);

    /* Updates the population, now that the trials from `first` on have their fitness. */
    void (*absorb)(StrategyState *state, size_t first);

    bool polishes; /* it is still asked when the search is stagnant, to finish its work */
} StrategyMethods;

extern const StrategyMethods article_strategy;
extern const StrategyMethods genetic_strategy;
extern const StrategyMethods local_strategy;
extern const StrategyMethods random_strategy;
#endif
