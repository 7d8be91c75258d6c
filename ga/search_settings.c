#include "ga/search_settings.h"

#include <inttypes.h>

#include "base/memory.h"

enum {
    MAX_POPULATION = 2000,
    SECONDS_IN_A_YEAR = 365 * 24 * 3600,
};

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

/* Reads a map of two probabilities. */
static bool read_rates(const Setting *node, const char *const keys[2], double *first,
                       double *second, Diag *diag)
{
    return settings_check_keys(node, keys, 2, diag) &&
           settings_number(settings_get(node, keys[0]), 0, 1, first, diag) &&
           settings_number(settings_get(node, keys[1]), 0, 1, second, diag);
}

static bool read_operators(const Setting *node, SearchSettings *settings, Diag *diag)
{
    static const char *const crossovers[] = {"order", "mapped"};
    static const char *const mutations[] = {"insert", "swap"};
    const Setting *crossover = settings_get(node, "crossover");
    if (!read_rates(crossover, crossovers, &settings->order_crossover, &settings->mapped_crossover,
                    diag))
        return false;
    if (crossover != NULL && settings->order_crossover + settings->mapped_crossover > 1 + 1e-9) {
        diag_error(diag, crossover->key_position,
                   "the shares of crossover, order %g and mapped %g, add up to more than 1",
                   settings->order_crossover, settings->mapped_crossover);
        diag_help(diag, "set both, so that their sum is at most 1");
        return false;
    }
    return read_rates(settings_get(node, "mutation"), mutations, &settings->insert_mutation,
                      &settings->swap_mutation, diag);
}

static bool read_population(const Setting *node, SearchSettings *settings, Diag *diag)
{
    if (!settings_unsigned(settings_get(node, "population"), 2, MAX_POPULATION,
                           &settings->population, diag))
        return false;
    uint64_t most = settings->population > 0 ? settings->population : MAX_POPULATION;
    return settings_unsigned(settings_get(node, "tournament"), 1, most, &settings->tournament,
                             diag) &&
           settings_unsigned(settings_get(node, "elites"), 0, most, &settings->elites, diag) &&
           settings_number(settings_get(node, "diversity"), 0, 1, &settings->diversity, diag) &&
           settings_unsigned(settings_get(node, "restart_after"), 0, SEARCH_MAX_BUDGET,
                             &settings->restart_after, diag) &&
           settings_number(settings_get(node, "polish"), 0, 1, &settings->polish, diag);
}

static bool read_limits(const Setting *node, SearchSettings *settings, Diag *diag)
{
    return settings_unsigned(settings_get(node, "budget"), 1, SEARCH_MAX_BUDGET, &settings->budget,
                             diag) &&
           settings_unsigned(settings_get(node, "stagnation"), 0, SEARCH_MAX_BUDGET,
                             &settings->stagnation, diag) &&
           settings_number(settings_get(node, "seconds"), 0, SECONDS_IN_A_YEAR, &settings->seconds,
                           diag);
}

bool search_settings_read(const Setting *node, size_t letter_count, SearchSettings *settings,
                          Diag *diag)
{
    static const char *const keys[] = {
        "strategy",    "seed",     "budget",     "stagnation",    "seconds",
        "precedences", "pattern",  "population", "tournament",    "elites",
        "crossover",   "mutation", "diversity",  "restart_after", "polish",
    };
    size_t strategy = settings->strategy;
    if (!settings_check_keys(node, keys, COUNT_OF(keys), diag) ||
        !settings_choice(settings_get(node, "strategy"), strategy_names, STRATEGY_COUNT, &strategy,
                         diag))
        return false;
    settings->strategy = (Strategy)strategy;
    return settings_unsigned(settings_get(node, "seed"), 0, INT64_MAX, &settings->seed, diag) &&
           read_limits(node, settings, diag) && read_population(node, settings, diag) &&
           read_operators(node, settings, diag) &&
           constraints_read(settings_get(node, "precedences"), settings_get(node, "pattern"),
                            letter_count, &settings->constraints, diag);
}

char *search_settings_describe(Arena *arena, const SearchSettings *settings)
{
    char *line = arena_format(
        arena,
        "strategy=%s seed=%" PRIu64 " budget=%" PRIu64 " stagnation=%" PRIu64 " population=%" PRIu64
        " tournament=%" PRIu64 " elites=%" PRIu64 " crossover=%.15g,%.15g mutation=%.15g,%.15g"
        " diversity=%.15g restart_after=%" PRIu64 " polish=%.15g",
        strategy_names[settings->strategy], settings->seed, settings->budget, settings->stagnation,
        settings->population, settings->tournament, settings->elites, settings->order_crossover,
        settings->mapped_crossover, settings->insert_mutation, settings->swap_mutation,
        settings->diversity, settings->restart_after, settings->polish);
    for (int later = 0; later < ORDERING_MAX_LENGTH; later++) {
        for (int earlier = 0; earlier < ORDERING_MAX_LENGTH; earlier++) {
            if (settings->constraints.earlier[later] >> earlier & 1)
                line = arena_format(arena, "%s %c<%c", line, 'A' + earlier, 'A' + later);
        }
    }
    if (settings->constraints.pattern != NULL)
        line = arena_format(arena, "%s pattern=%s", line, settings->constraints.pattern);
    return line;
}
