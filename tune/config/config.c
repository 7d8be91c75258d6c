#include "tune/config/config.h"

#include <math.h>
#include <string.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "lsra/candidate_text.h"
#include "lsra/options.h"

Candidate config_baseline(const Config *config)
{
    return (Candidate){.ordering = ordering_default(config->first.letter_count)};
}

Candidate config_conform(const Config *config, Candidate candidate)
{
    candidate.toggles = (candidate.toggles & config->free_toggles) | config->toggles;
    return candidate;
}

static bool is_builtin(const Config *config)
{
    return config->first.evaluator == EVALUATOR_BUILTIN;
}

static bool refuse_unless(bool allowed, const Setting *node, const char *need, Diag *diag)
{
    if (allowed || node == NULL)
        return true;
    diag_error(diag, node->key_position, "'%s' needs %s", node->key, need);
    diag_help(diag, "remove it");
    return false;
}

/* A bound on a ratio, or "none", which gives NAN. */
static bool read_bound(const Setting *node, double least, double *out, Diag *diag)
{
    if (node != NULL && node->kind == SETTING_SCALAR && text_equals(node->text, "none")) {
        *out = (double)NAN;
        return true;
    }
    if (settings_number(node, least, WORST_RATIO, out, diag))
        return true;
    diag_help(diag, "write a ratio to the incumbent, such as 1.05 for 5%% worse, or 'none'");
    return false;
}

static bool read_second_stage(Arena *arena, const Setting *node, Config *config, Diag *diag)
{
    static const char *const keys[] = {"evaluator", "target",    "corpora", "command",
                                       "superpmi",  "finalists", "probes"};
    config->finalists = 5;
    config->probes = 10;
    config->has_second = node != NULL;
    if (node == NULL)
        return true;
    if (!settings_check_keys(node, keys, COUNT_OF(keys), diag) ||
        !stage_config_read(arena, node, &config->second, diag))
        return false;
    if (config->second.letter_count != config->first.letter_count) {
        diag_error(diag, node->key_position, "the second stage orders %zu letters, the first %zu",
                   config->second.letter_count, config->first.letter_count);
        diag_help(diag, "give both stages the same letters");
        return false;
    }
    return settings_unsigned(settings_get(node, "finalists"), 1, CONFIG_MAX_SECOND_STAGE_ORDERINGS,
                             &config->finalists, diag) &&
           settings_unsigned(settings_get(node, "probes"), 0, CONFIG_MAX_SECOND_STAGE_ORDERINGS,
                             &config->probes, diag);
}

static bool read_option(const Setting *node, Config *config, Diag *diag)
{
    Option option = OPTION_COUNT;
    const char *text = NULL;
    if (!option_find(node->key, node->key_position, &option, diag) ||
        !settings_text(node, &text, diag))
        return false;
    if (text_equals(text, "search")) {
        config->free_toggles |= (uint8_t)(1U << option);
        return true;
    }
    bool on = false;
    if (!settings_flag(node, &on, diag)) {
        diag_help(diag, "write on, off or search");
        return false;
    }
    Candidate fixed = {.toggles = config->toggles};
    option_set(&fixed, option, on);
    config->toggles = fixed.toggles;
    return true;
}

static bool read_options(const Setting *node, Config *config, Diag *diag)
{
    if (!settings_expect(node, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; node != NULL && i < node->children.count; i++) {
        if (!read_option(&node->children.items[i], config, diag))
            return false;
    }
    return true;
}

static bool read_incumbent(const Setting *node, Config *config, Diag *diag)
{
    config->incumbent = config_baseline(config);
    const char *text = NULL;
    return node == NULL || (settings_text(node, &text, diag) &&
                            candidate_parse(text, config->first.letter_count, node->position,
                                            &config->incumbent, diag));
}

/* Only the built-in allocator has options. */
static bool check_options(const Setting *root, const Config *config, Diag *diag)
{
    static const char need[] =
        "the built-in evaluator in every stage, since it sets allocator options";
    return config_has_options(config) ||
           (refuse_unless((config->toggles | config->free_toggles) == 0,
                          settings_get(root, "options"), need, diag) &&
            refuse_unless(config->incumbent.toggles == 0, settings_get(root, "incumbent"), need,
                          diag));
}

bool config_has_options(const Config *config)
{
    return is_builtin(config) &&
           (!config->has_second || config->second.evaluator == EVALUATOR_BUILTIN);
}

static bool read_fitness(const Setting *node, Config *config, Diag *diag)
{
    static const char *const keys[] = {"objective", "regression_penalty", "regression_cap",
                                       "racing",    "check_one_in",       "repeats"};
    FitnessConfig *fitness = &config->fitness;
    *fitness = (FitnessConfig){.regression_cap = (double)NAN, .check_one_in = 200, .repeats = 3};
    size_t objective = AGGREGATION_GEOMEAN;
    if (!settings_check_keys(node, keys, COUNT_OF(keys), diag) ||
        !settings_choice(settings_get(node, "objective"), aggregation_names, AGGREGATION_COUNT,
                         &objective, diag))
        return false;
    fitness->objective = (Aggregation)objective;

    const Setting *racing = settings_get(node, "racing");
    return settings_number(settings_get(node, "regression_penalty"), 0, WORST_RATIO,
                           &fitness->regression_penalty, diag) &&
           read_bound(settings_get(node, "regression_cap"), 1, &fitness->regression_cap, diag) &&
           settings_unsigned(settings_get(node, "check_one_in"), 0, SEARCH_MAX_BUDGET,
                             &fitness->check_one_in, diag) &&
           settings_unsigned(settings_get(node, "repeats"), 2, CONFIG_MAX_REPEATS,
                             &fitness->repeats, diag) &&
           settings_flag(racing, &fitness->racing, diag) &&
           refuse_unless(!fitness->racing || is_builtin(config), racing,
                         "the built-in evaluator, since a program scores all its methods at once",
                         diag);
}

static bool read_gates(const Setting *node, GateConfig *gates, Diag *diag)
{
    static const char *const keys[] = {"mean", "total",       "p99",
                                       "hot",  "hot_methods", "worst_target"};
    static const double least = 0.5; /* so that 0.05, meant as 5%, is refused */
    *gates = (GateConfig){
        .mean = 1,
        .total = 1.01,
        .p99 = 1.05,
        .hot = 1.01,
        .worst_target = (double)NAN,
        .hot_methods = settings_get(node, "hot_methods"),
    };
    return settings_check_keys(node, keys, COUNT_OF(keys), diag) &&
           settings_number(settings_get(node, "mean"), least, 1, &gates->mean, diag) &&
           read_bound(settings_get(node, "total"), least, &gates->total, diag) &&
           read_bound(settings_get(node, "p99"), least, &gates->p99, diag) &&
           read_bound(settings_get(node, "hot"), least, &gates->hot, diag) &&
           read_bound(settings_get(node, "worst_target"), least, &gates->worst_target, diag) &&
           settings_expect(gates->hot_methods, SETTING_LIST, diag);
}

static bool read_analysis(const Setting *node, Config *config, Diag *diag)
{
    static const char *const keys[] = {"ablation", "explanation", "per_method"};
    bool is_cheap = is_builtin(config);
    AnalysisConfig *analysis = &config->analysis;
    *analysis = (AnalysisConfig){is_cheap, is_cheap, is_cheap};
    const Setting *per_method = settings_get(node, "per_method");
    return settings_check_keys(node, keys, COUNT_OF(keys), diag) &&
           settings_flag(settings_get(node, "ablation"), &analysis->ablation, diag) &&
           settings_flag(settings_get(node, "explanation"), &analysis->explanation, diag) &&
           settings_flag(per_method, &analysis->per_method, diag) &&
           refuse_unless(!analysis->per_method || is_cheap, per_method,
                         "the built-in evaluator, which knows each method's features", diag);
}

bool config_constrain(const Config *config, Constraints *constraints, Diag *diag)
{
    return stage_config_constrain(&config->first, constraints, diag) &&
           stage_config_constrain(&config->second, constraints, diag);
}

static bool read_search(const Setting *node, Config *config, Diag *diag)
{
    config->search = search_settings_default();
    return search_settings_read(node, config->first.letter_count, &config->search, diag) &&
           config_constrain(config, &config->search.constraints, diag);
}

static bool read_config(Arena *arena, const Setting *root, Config *config, Diag *diag)
{
    static const char *const keys[] = {
        "name",    "evaluator", "target", "corpora", "command", "superpmi", "second_stage",
        "options", "incumbent", "search", "fitness", "gates",   "analysis",
    };
    return settings_check_keys(root, keys, COUNT_OF(keys), diag) &&
           config_read_name(settings_get(root, "name"), &config->name, diag) &&
           stage_config_read(arena, root, &config->first, diag) &&
           read_second_stage(arena, settings_get(root, "second_stage"), config, diag) &&
           read_options(settings_get(root, "options"), config, diag) &&
           read_incumbent(settings_get(root, "incumbent"), config, diag) &&
           check_options(root, config, diag) &&
           read_search(settings_get(root, "search"), config, diag) &&
           read_fitness(settings_get(root, "fitness"), config, diag) &&
           read_gates(settings_get(root, "gates"), &config->gates, diag) &&
           read_analysis(settings_get(root, "analysis"), config, diag);
}

Config *config_parse(Arena *arena, const char *text, const char *path, Diag *diag)
{
    Config *config = ARENA_NEW(arena, Config, 1);
    config->name = path_stem(arena, path);
    config->path = path;
    const char *slash = strrchr(path, '/');
    config->file = arena_format(arena, "%s/%s", path_absolute(arena, path_beside(arena, path, ".")),
                                slash != NULL ? slash + 1 : path);
    config->text = text;
    const Setting *root = settings_parse(arena, text, path, diag);
    return root != NULL && read_config(arena, root, config, diag) ? config : NULL;
}

static const char *find_config(Arena *arena, const char *name, Diag *diag)
{
    if (text_ends_with(name, ".lir")) {
        diag_error(diag, IN_FILE(name), "this is a corpus, where a config is expected");
        diag_help(diag, "write a config for it with 'lsratune init --corpus FILE'");
        return NULL;
    }
    const char *path = bundled_or_path(arena, BUNDLED_CONFIGS, name, diag);
    if (path == NULL || path_exists(path))
        return path;

    const char *stem = path_stem(arena, name);
    diag_error(diag, IN_FILE(name), "there is no config here");
    if (bundled_find(arena, BUNDLED_CONFIGS, stem) != NULL)
        diag_help(diag, "for the bundled config, write just '%s'", stem);
    else
        diag_help(diag, "check the path, or have 'lsratune init' write a config");
    return NULL;
}

Config *config_load(Arena *arena, const char *name, Diag *diag)
{
    const char *path = find_config(arena, name, diag);
    const char *text = path != NULL ? text_read_file(arena, path, SETTINGS_MAX_BYTES, diag) : NULL;
    Config *config = text != NULL ? config_parse(arena, text, path, diag) : NULL;
    if (config != NULL)
        config->path = name;
    return config;
}

void config_replace_corpora(Arena *arena, Config *config, TextList paths)
{
    if (paths.count == 0)
        return;
    config->corpus_paths = paths;
    config->first.corpora.count = 0;
    ARRAY_PUSH(arena, &config->first.corpora, corpus_config_of(arena, paths, NO_POSITION));
}

const char *config_corpus_flags(Arena *arena, const Config *config)
{
    TextStream flags;
    FILE *stream = text_stream_open(&flags);
    for (size_t i = 0; i < config->corpus_paths.count; i++)
        fprintf(stream, " --corpus %s", text_shell_word(arena, config->corpus_paths.items[i]));
    return text_stream_close(&flags, arena);
}
