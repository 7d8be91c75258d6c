/* config_keys.c: every key of a config, in one table. */
#include <math.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/text.h"
#include "tune/config.h"

enum {
    MAX_POPULATION = 2000,
    MAX_PERIOD = 10000000, /* in candidates or generations */
    MAX_REPEATS = 100,
    MAX_SECOND_STAGE_ORDERINGS = 1000,
    SECONDS_IN_A_YEAR = 365 * 24 * 3600,
};

typedef enum {
    KEY_STRUCTURED, /* config.c or config_stage.c reads it */
    KEY_SECTION,
    KEY_FLAG,
    KEY_COUNT,
    KEY_NUMBER,
    KEY_BOUND, /* a ratio, or "none", which gives NAN */
    KEY_CHOICE,
} KeyType;

typedef struct {
    const char *section; /* the name of the key that holds it, or "" */
    const char *name;
    KeyType type;
    size_t offset;
    size_t size;
    double least;
    double most;
    const char *const *choices;
    size_t choice_count;
    const char *fallback; /* as a user would write it; the search has defaults of its own */
    KeyEffect effect;
    bool is_for_allocator; /* with an outside evaluator it is off unless set */
} ConfigKey;

#define FIELD(kind, field) \
    .type = (kind), .offset = offsetof(Config, field), .size = sizeof(((Config *)0)->field)
#define FLAG(field) FIELD(KEY_FLAG, field)
#define COUNT(field, from, to) FIELD(KEY_COUNT, field), .least = (from), .most = (to)
#define NUMBER(field, from, to) FIELD(KEY_NUMBER, field), .least = (from), .most = (to)
#define BOUND(field, from) FIELD(KEY_BOUND, field), .least = (from), .most = WORST_RATIO
#define CHOICE(field, names) \
    FIELD(KEY_CHOICE, field), .choices = (names), .choice_count = COUNT_OF(names)
#define SECTION .type = KEY_SECTION
#define STRUCTURED .type = KEY_STRUCTURED
#define STEERS .effect = CHANGES_SEARCH
#define RATES .effect = CHANGES_FITNESS

/* So that a bound of 0.05, meant as 5%, is refused. */
#define LEAST_BOUND 0.5

static const ConfigKey keys[] = {
    {"", "name", STRUCTURED},
    {"", "evaluator", STRUCTURED},
    {"", "target", STRUCTURED},
    {"", "corpora", STRUCTURED},
    {"", "command", STRUCTURED},
    {"", "superpmi", STRUCTURED},
    {"", "options", STRUCTURED},
    {"", "incumbent", STRUCTURED},
    {"", "measure", STRUCTURED},
    {"", "heuristics", STRUCTURED},
    {"", "extended", FLAG(has_extended), .fallback = "on", .is_for_allocator = true, STEERS},
    {"", "portable", FLAG(is_portable), .fallback = "on"},

    {"", "second_stage", SECTION},
    {"second_stage", "evaluator", STRUCTURED},
    {"second_stage", "target", STRUCTURED},
    {"second_stage", "corpora", STRUCTURED},
    {"second_stage", "command", STRUCTURED},
    {"second_stage", "superpmi", STRUCTURED},
    {"second_stage", "finalists", COUNT(finalists, 1, MAX_SECOND_STAGE_ORDERINGS), .fallback = "5",
     STEERS},
    {"second_stage", "probes", COUNT(probes, 0, MAX_SECOND_STAGE_ORDERINGS), .fallback = "10",
     STEERS},

    {"", "search", SECTION},
    {"search", "strategy", CHOICE(search.strategy, strategy_names), STEERS},
    {"search", "seed", COUNT(search.seed, 0, 0x1p63), STEERS},
    {"search", "budget", COUNT(search.budget, 1, SEARCH_MAX_BUDGET), STEERS},
    {"search", "extended_budget", COUNT(extended_budget, 1, SEARCH_MAX_BUDGET), .fallback = "500",
     STEERS},
    {"search", "stagnation", COUNT(search.stagnation, 0, MAX_PERIOD), STEERS},
    {"search", "seconds", NUMBER(search.seconds, 0, SECONDS_IN_A_YEAR), STEERS},
    {"search", "precedences", STRUCTURED},
    {"search", "pattern", STRUCTURED},
    {"search", "population", COUNT(search.population, 2, MAX_POPULATION), STEERS},
    {"search", "tournament", COUNT(search.tournament, 1, MAX_POPULATION), STEERS},
    {"search", "elites", COUNT(search.elites, 0, MAX_POPULATION), STEERS},
    {"search", "diversity", NUMBER(search.diversity, 0, 1), STEERS},
    {"search", "restart_after", COUNT(search.restart_after, 0, MAX_PERIOD), STEERS},
    {"search", "polish", NUMBER(search.polish, 0, 1), STEERS},
    {"search", "crossover", SECTION},
    {"crossover", "order", NUMBER(search.order_crossover, 0, 1), STEERS},
    {"crossover", "mapped", NUMBER(search.mapped_crossover, 0, 1), STEERS},
    {"search", "mutation", SECTION},
    {"mutation", "insert", NUMBER(search.insert_mutation, 0, 1), STEERS},
    {"mutation", "swap", NUMBER(search.swap_mutation, 0, 1), STEERS},

    {"", "fitness", SECTION},
    {"fitness", "objective", CHOICE(fitness.objective.aggregation, aggregation_names),
     .fallback = "geomean", RATES},
    {"fitness", "regression_penalty", NUMBER(fitness.objective.regression_penalty, 0, WORST_RATIO),
     .fallback = "0", RATES},
    {"fitness", "regression_cap", BOUND(fitness.objective.regression_cap, 1), .fallback = "none",
     RATES},
    {"fitness", "racing", FLAG(fitness.racing), .fallback = "on", .is_for_allocator = true, STEERS},
    {"fitness", "check_one_in", COUNT(fitness.check_one_in, 0, MAX_PERIOD), .fallback = "200",
     STEERS},
    {"fitness", "repeats", COUNT(fitness.repeats, 2, MAX_REPEATS), .fallback = "3", RATES},

    {"", "gates", SECTION},
    {"gates", "mean", NUMBER(gates.mean, LEAST_BOUND, 1), .fallback = "1", RATES},
    {"gates", "total", BOUND(gates.total, LEAST_BOUND), .fallback = "1.01", RATES},
    {"gates", "p99", BOUND(gates.p99, LEAST_BOUND), .fallback = "1.05", RATES},
    {"gates", "hot", BOUND(gates.hot, LEAST_BOUND), .fallback = "1.01", RATES},
    {"gates", "hot_methods", STRUCTURED},
    {"gates", "worst_target", BOUND(gates.worst_target, LEAST_BOUND), .fallback = "none"},

    {"", "analysis", SECTION},
    {"analysis", "ablation", FLAG(analysis.ablation), .fallback = "on", .is_for_allocator = true,
     STEERS},
    {"analysis", "explanation", FLAG(analysis.explanation), .fallback = "on",
     .is_for_allocator = true},
    {"analysis", "backend", CHOICE(analysis.backend, infer_backend_names), .fallback = "auto"},
    {"analysis", "per_method", FLAG(analysis.per_method), .fallback = "on",
     .is_for_allocator = true},
};

static bool read_bound(const ConfigKey *key, const Setting *node, double *out, Diag *diag)
{
    if (node->kind == SETTING_SCALAR && text_equals(node->text, "none")) {
        *out = (double)NAN;
        return true;
    }
    if (settings_number(node, key->least, key->most, out, diag))
        return true;
    diag_help(diag, "write a ratio to the incumbent, such as 1.05 for 5%% worse, or 'none'");
    return false;
}

/* Such fields are enumerations, which are as wide as an unsigned. */
static bool read_choice(const ConfigKey *key, const Setting *node, unsigned *out, Diag *diag)
{
    size_t index = 0;
    if (!settings_choice(node, key->choices, key->choice_count, &index, diag))
        return false;
    *out = (unsigned)index;
    return true;
}

static bool read_value(const ConfigKey *key, const Setting *node, Config *config, Diag *diag)
{
    void *field = (char *)config + key->offset;
    switch (key->type) {
    case KEY_FLAG:
        return settings_flag(node, field, diag);
    case KEY_COUNT: {
        /* SQLite's integers are signed. */
        uint64_t most = key->most < 0x1p63 ? (uint64_t)key->most : INT64_MAX;
        return settings_unsigned(node, (uint64_t)key->least, most, field, diag);
    }
    case KEY_NUMBER:
        return settings_number(node, key->least, key->most, field, diag);
    case KEY_BOUND:
        return read_bound(key, node, field, diag);
    case KEY_CHOICE:
        return read_choice(key, node, field, diag);
    default:
        return true;
    }
}

static bool read_section(const char *section, const Setting *map, Config *config, Diag *diag);

static bool read_key(const ConfigKey *key, const Setting *node, Config *config, Diag *diag)
{
    if (key->type == KEY_SECTION)
        return read_section(key->name, node, config, diag);
    if (node != NULL)
        return read_value(key, node, config, diag);
    if (key->fallback == NULL || (key->is_for_allocator && config->first.program != NULL))
        return true;
    return read_value(key, &(Setting){.key = key->name, .text = key->fallback}, config, diag);
}

static bool check_section(const char *section, const Setting *map, Diag *diag)
{
    const char *names[COUNT_OF(keys)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_equals(keys[i].section, section))
            names[count++] = keys[i].name;
    }
    if (!settings_check_keys(map, names, count, diag))
        return false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].type == KEY_SECTION && text_equals(keys[i].section, section) &&
            !check_section(keys[i].name, settings_get(map, keys[i].name), diag))
            return false;
    }
    return true;
}

static bool read_section(const char *section, const Setting *map, Config *config, Diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_equals(keys[i].section, section) &&
            !read_key(&keys[i], settings_get(map, keys[i].name), config, diag))
            return false;
    }
    return true;
}

bool config_check_keys(const Setting *root, Diag *diag)
{
    return check_section("", root, diag);
}

bool config_read_keys(const Setting *root, Config *config, Diag *diag)
{
    config->search = search_settings_default();
    return read_section("", root, config, diag);
}

uint64_t config_hash_keys(const Config *config, KeyEffect effect)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].effect == effect)
            hash = XXH3_64bits_withSeed((const char *)config + keys[i].offset, keys[i].size, hash);
    }
    return hash;
}
