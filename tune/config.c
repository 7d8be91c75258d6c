#include "tune/config.h"

#include <string.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "lsra/candidate_text.h"
#include "lsra/options.h"
#include "lsra/orderings.h"

Candidate config_baseline(const Config *config)
{
    size_t count = config->first.orders_heuristics ? HEURISTIC_COUNT : config->first.letter_count;
    return (Candidate){.ordering = ordering_default(count)};
}

Candidate config_conform(const Config *config, Candidate candidate)
{
    if (candidate.ordering.length <= config->alphabet.letter_count)
        candidate = alphabet_adopt(&config->alphabet, &candidate);
    candidate.toggles = (candidate.toggles & config->free_toggles) | config->toggles;
    return candidate;
}

bool config_allows(const Config *config, const Candidate *candidate)
{
    Candidate conformed = config_conform(config, *candidate);
    if (conformed.ordering.length != config->first.letter_count ||
        conformed.toggles != candidate->toggles)
        return false;
    Diag ignored; /* the pattern compiled when the config was read */
    ConstraintFilter *filter = constraint_filter_new(&config->search.constraints, &ignored);
    if (filter == NULL)
        return false;
    bool allowed = constraint_filter_allows(filter, &conformed.ordering);
    constraint_filter_free(filter);
    return allowed;
}

bool config_takes_start(const Config *config, const Candidate *start)
{
    size_t length = start->ordering.length;
    return config->is_extended ? length == config->first.letter_count
                               : length <= config->first.letter_count;
}

SearchProblem config_problem(const Config *config)
{
    return (SearchProblem){
        .letter_count = config->first.letter_count,
        .toggles = config->toggles,
        .free_toggles = config->free_toggles,
        .numbers = &config->alphabet.numbers,
    };
}

Config config_extended(const Config *config)
{
    Config extended = *config;
    extended.alphabet = alphabet_extended(&config->alphabet);
    extended.first.letter_count = extended.alphabet.letter_count;
    extended.free_toggles |= extended.alphabet.free_toggles;
    extended.toggles &= (uint8_t)~(extended.free_toggles | extended.alphabet.finishing_toggles);
    extended.has_second = config->has_second && config->second.program == NULL;
    extended.has_extended = false;
    extended.is_extended = true;
    extended.is_portable = false;
    if (config->extended_budget < config->search.budget)
        extended.search.budget = config->extended_budget;
    extended.search.constraints = (Constraints){0};
    extended.analysis.per_method = false;
    return extended;
}

bool config_parse_candidate(const Config *config, const char *text, SourcePosition position,
                            Candidate *candidate, Diag *diag)
{
    if (config->first.program == NULL)
        return candidate_parse_any(text, position, candidate, diag);
    return candidate_parse(text, config->first.letter_count, position, candidate, diag);
}

static bool refuse_unless(bool allowed, const Setting *node, const char *need, Diag *diag)
{
    if (allowed || node == NULL)
        return true;
    diag_error(diag, node->key_position, "'%s' needs %s", node->key, need);
    diag_help(diag, "remove it");
    return false;
}

static bool read_second_stage(Arena *arena, const Setting *node, Config *config, Diag *diag)
{
    config->has_second = node != NULL;
    if (node == NULL)
        return true;
    if (!stage_config_read(arena, node, &config->second, diag))
        return false;
    if (config->second.letter_count == config->first.letter_count)
        return true;
    diag_error(diag, node->key_position, "the second stage orders %zu letters, the first %zu",
               config->second.letter_count, config->first.letter_count);
    diag_help(diag, "give both stages the same letters");
    return false;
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

static bool read_heuristics(const Setting *node, Config *config, Diag *diag)
{
    if (!refuse_unless(config_has_options(config), node,
                       "the built-in evaluator in every stage, which alone can run them", diag))
        return false;
    if (!config->first.orders_heuristics)
        return true;
    if (!alphabet_read(node, &config->alphabet, diag))
        return false;
    config->first.letter_count = config->alphabet.letter_count;
    return true;
}

static bool read_incumbent(const Setting *node, Config *config, Diag *diag)
{
    config->incumbent = config_baseline(config);
    const char *text = NULL;
    return node == NULL ||
           (settings_text(node, &text, diag) &&
            config_parse_candidate(config, text, node->position, &config->incumbent, diag));
}

/* Only the built-in allocator has options. */
static bool check_options(const Setting *root, const Config *config, Diag *diag)
{
    static const char need[] =
        "the built-in evaluator in every stage, since it sets allocator options";
    return config_has_options(config) ||
           (refuse_unless((config->toggles | config->free_toggles) == 0,
                          settings_get(root, "options"), need, diag) &&
            refuse_unless(!candidate_has_genes(&config->incumbent) &&
                              config->incumbent.ordering.length == config->first.letter_count,
                          settings_get(root, "incumbent"), need, diag));
}

bool config_has_options(const Config *config)
{
    return config->first.program == NULL && config->second.program == NULL;
}

/* A program scores all its methods at once, and each run of it is dear. */
static bool check_needs_allocator(const Setting *root, const Config *config, Diag *diag)
{
    bool is_builtin = config->first.program == NULL;
    return refuse_unless(is_builtin || !config->has_extended, settings_get(root, "extended"),
                         "the built-in evaluator, which alone can run a policy", diag) &&
           refuse_unless(is_builtin || !config->fitness.racing,
                         settings_get(settings_get(root, "fitness"), "racing"),
                         "the built-in evaluator, since a program scores all its methods at once",
                         diag) &&
           refuse_unless(is_builtin || !config->analysis.per_method,
                         settings_get(settings_get(root, "analysis"), "per_method"),
                         "the built-in evaluator, since it scores hundreds of orderings", diag);
}

bool constrain_for_unpatched_jit(Constraints *constraints)
{
    for (size_t later = 0; later < HEURISTIC_COUNT; later++) {
        for (size_t earlier = 0; earlier < HEURISTIC_COUNT; earlier++) {
            if ((unpatched_predecessors((uint8_t)later) >> earlier & 1) != 0 &&
                !constraints_require(constraints, (uint8_t)earlier, (uint8_t)later))
                return false;
        }
    }
    return true;
}

static bool constrain_for_stage(const StageConfig *stage, Constraints *constraints, Diag *diag)
{
    if (stage->program == NULL || !stage->program->is_unpatched_jit ||
        constrain_for_unpatched_jit(constraints))
        return true;
    diag_error(diag, stage->program->position,
               "an unpatched JIT needs A before M and Q, and M before N and P, which the "
               "precedences forbid");
    diag_help(diag, "change the precedences, or say here that the JIT is patched");
    return false;
}

bool config_constrain(const Config *config, Constraints *constraints, Diag *diag)
{
    if (config->is_portable)
        constrain_for_unpatched_jit(constraints);
    return constrain_for_stage(&config->first, constraints, diag) &&
           constrain_for_stage(&config->second, constraints, diag);
}

/* The limits that one key of the search sets on another. */
static bool check_search(const Setting *node, SearchSettings *search, Diag *diag)
{
    if (search->order_crossover + search->mapped_crossover > 1 + 1e-9) {
        diag_error(diag, settings_get(node, "crossover")->key_position,
                   "the shares of crossover, order %g and mapped %g, add up to more than 1",
                   search->order_crossover, search->mapped_crossover);
        diag_help(diag, "set both, so that their sum is at most 1");
        return false;
    }
    uint64_t most = search->population;
    return most == 0 ||
           (settings_unsigned(settings_get(node, "tournament"), 1, most, &search->tournament,
                              diag) &&
            settings_unsigned(settings_get(node, "elites"), 0, most, &search->elites, diag));
}

static bool can_be_portable(const Config *config)
{
    SearchSettings settings = config->search;
    SearchProblem problem = config_problem(config);
    Diag ignored;
    if (config->alphabet.letter_count != HEURISTIC_COUNT ||
        !constrain_for_unpatched_jit(&settings.constraints))
        return false;
    Search *search = search_new(&problem, &settings, &ignored);
    bool is_possible = search != NULL;
    search_free(search);
    return is_possible;
}

static bool is_for_patched_jit(const StageConfig *stage)
{
    return stage->evaluator == EVALUATOR_SUPERPMI && !stage->program->is_unpatched_jit;
}

/* Unless it is asked for, the restriction gives way to the rest of the config. */
static bool settle_portable(const Setting *node, Config *config, Diag *diag)
{
    if (!config->is_portable)
        return true;
    bool is_patched = is_for_patched_jit(&config->first) || is_for_patched_jit(&config->second);
    config->is_portable = (node != NULL || !is_patched) && can_be_portable(config);
    return refuse_unless(config->is_portable, node,
                         "RyuJIT's own letters, and constraints that an unpatched RyuJIT can keep",
                         diag);
}

static bool read_search(const Setting *root, Config *config, Diag *diag)
{
    const Setting *node = settings_get(root, "search");
    Constraints *constraints = &config->search.constraints;
    return check_search(node, &config->search, diag) &&
           constraints_read(settings_get(node, "precedences"), settings_get(node, "pattern"),
                            config->first.letter_count, constraints, diag) &&
           settle_portable(settings_get(root, "portable"), config, diag) &&
           config_constrain(config, constraints, diag);
}

static bool read_measure(Arena *arena, const Setting *node, Config *config, Diag *diag)
{
    if (node == NULL)
        return true;
    config->measure = measure_settings_read(arena, node, diag);
    return config->measure != NULL &&
           refuse_unless(config->first.letter_count >= HEURISTIC_COUNT, node,
                         "orderings of the allocator's heuristics", diag);
}

static bool read_config(Arena *arena, const Setting *root, Config *config, Diag *diag)
{
    config->hot_methods = settings_get(settings_get(root, "gates"), "hot_methods");
    config->fitness.races_by_size = settings_get(settings_get(root, "fitness"), "racing") == NULL;
    return config_check_keys(root, diag) &&
           config_read_name(settings_get(root, "name"), &config->name, diag) &&
           stage_config_read(arena, root, &config->first, diag) &&
           read_second_stage(arena, settings_get(root, "second_stage"), config, diag) &&
           config_read_keys(root, config, diag) &&
           read_heuristics(settings_get(root, "heuristics"), config, diag) &&
           read_options(settings_get(root, "options"), config, diag) &&
           read_incumbent(settings_get(root, "incumbent"), config, diag) &&
           check_options(root, config, diag) && check_needs_allocator(root, config, diag) &&
           read_measure(arena, settings_get(root, "measure"), config, diag) &&
           read_search(root, config, diag) &&
           settings_expect(config->hot_methods, SETTING_LIST, diag);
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
