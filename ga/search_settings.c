#include "ga/search_settings.h"

const char *const strategy_names[STRATEGY_COUNT] = {
    [STRATEGY_GA] = "ga",
    [STRATEGY_RANDOM] = "random",
    [STRATEGY_LOCAL] = "local",
    [STRATEGY_ARTICLE] = "article",
};

SearchSettings search_settings_default(void)
{
    return (SearchSettings){
        .strategy = STRATEGY_GA,
        .seed = 1,
        .budget = 2000,
        .tournament = 3,
        .elites = 2,
        .order_crossover = 0.5,
        .mapped_crossover = 0.2,
        .insert_mutation = 0.8,
        .swap_mutation = 0.1,
        .diversity = 0.15,
        .restart_after = 25,
        .polish = 0.1,
    };
}
