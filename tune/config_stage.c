/* config_stage.c: the part of a config that names an evaluator and what it is to score. */
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "tune/config.h"

const char *const evaluator_names[EVALUATOR_KIND_COUNT] = {
    [EVALUATOR_BUILTIN] = "builtin",
    [EVALUATOR_COMMAND] = "command",
    [EVALUATOR_SUPERPMI] = "superpmi",
};

CorpusConfig corpus_config_of(Arena *arena, TextList paths, SourcePosition position)
{
    const char *name = path_stem(arena, path_absolute(arena, paths.items[0]));
    return (CorpusConfig){.name = name, .weight = 1, .position = position, .paths = paths};
}

bool config_read_name(const Setting *node, const char **name, Diag *diag)
{
    if (node == NULL)
        return true;
    if (!settings_text(node, name, diag))
        return false;
    size_t length = 0;
    while (node->text[length] != '\0' && !iscntrl((unsigned char)node->text[length]))
        length++;
    if (node->text[length] == '\0' && length <= CONFIG_MAX_NAME_BYTES)
        return true;
    diag_error(diag, node->position, "a name must be one line, of at most %d bytes",
               CONFIG_MAX_NAME_BYTES);
    diag_help(diag, "write a word or two, with no control character");
    return false;
}

static bool read_path(Arena *arena, const Setting *node, TextList *paths, Diag *diag)
{
    const char *text = NULL;
    if (!settings_text(node, &text, diag))
        return false;
    if (strlen(text) >= PATH_MAX) {
        diag_error(diag, node->position, "the path is longer than the limit of %d bytes",
                   PATH_MAX - 1);
        diag_help(diag, "give each path an item of its own, as in [a.lir, b.lir]");
        return false;
    }
    ARRAY_PUSH(arena, paths, path_beside(arena, node->position.path, text));
    return true;
}

/* One path, or a list of them. */
static bool read_paths(Arena *arena, const Setting *node, TextList *paths, Diag *diag)
{
    if (node->kind != SETTING_LIST || node->children.count == 0)
        return read_path(arena, node, paths, diag);
    for (size_t i = 0; i < node->children.count; i++) {
        if (!read_path(arena, &node->children.items[i], paths, diag))
            return false;
    }
    return true;
}

/* A path alone, or a map that holds one. */
static bool read_corpus(Arena *arena, const Setting *node, CorpusConfig *corpus, Diag *diag)
{
    static const char *const keys[] = {"path", "name", "weight"};
    const Setting *path = node;
    if (node->kind == SETTING_MAP)
        path = settings_check_keys(node, keys, COUNT_OF(keys), diag)
                   ? settings_require(node, "path", diag)
                   : NULL;
    TextList paths = {0};
    if (path == NULL || !read_paths(arena, path, &paths, diag))
        return false;
    *corpus = corpus_config_of(arena, paths, path->position);
    return config_read_name(settings_get(node, "name"), &corpus->name, diag) &&
           settings_number(settings_get(node, "weight"), 1e-6, 1e6, &corpus->weight, diag);
}

static bool check_name_is_new(const StageConfig *stage, const CorpusConfig *corpus, Diag *diag)
{
    for (size_t i = 0; i < stage->corpora.count; i++) {
        if (text_equals(stage->corpora.items[i].name, corpus->name)) {
            diag_error(diag, corpus->position, "two corpora are named '%s'", corpus->name);
            diag_help(diag, "write one as {name: NAME, path: PATH}");
            return false;
        }
    }
    return true;
}

/* A config that names no path to it still works once the program has moved. */
static void add_bundled_corpus(Arena *arena, StageConfig *stage)
{
    const Setting *target = stage->target;
    if (target == NULL || text_ends_with(target->text, ".yaml"))
        return;
    CorpusConfig corpus = {.name = "bundled", .weight = 1, .position = target->position};
    ARRAY_PUSH(arena, &corpus.paths,
               path_of_bundled(arena, arena_format(arena, "corpus/%s", target->text)));
    ARRAY_PUSH(arena, &stage->corpora, corpus);
}

static bool check_counts(const Setting *list, Diag *diag)
{
    size_t path_count = 0;
    for (size_t i = 0; list != NULL && i < list->children.count; i++) {
        const Setting *corpus = &list->children.items[i];
        const Setting *paths = corpus->kind == SETTING_MAP ? settings_get(corpus, "path") : corpus;
        path_count += paths != NULL && paths->kind == SETTING_LIST ? paths->children.count : 1;
        if (i >= CONFIG_MAX_CORPORA || path_count > CONFIG_MAX_PATHS) {
            diag_error(diag, corpus->position, "this is past the limit of %d corpora or %d paths",
                       CONFIG_MAX_CORPORA, CONFIG_MAX_PATHS);
            diag_help(diag, "put the files in a folder, and name that");
            return false;
        }
    }
    return true;
}

static bool read_corpora(Arena *arena, const Setting *list, StageConfig *stage, Diag *diag)
{
    if (!settings_expect(list, SETTING_LIST, diag) || !check_counts(list, diag))
        return false;
    for (size_t i = 0; list != NULL && i < list->children.count; i++) {
        CorpusConfig corpus;
        if (!read_corpus(arena, &list->children.items[i], &corpus, diag) ||
            !check_name_is_new(stage, &corpus, diag))
            return false;
        ARRAY_PUSH(arena, &stage->corpora, corpus);
    }
    if (stage->corpora.count == 0 && stage->evaluator == EVALUATOR_COMMAND)
        ARRAY_PUSH(arena, &stage->corpora, (CorpusConfig){.name = "command", .weight = 1});
    if (list == NULL && stage->evaluator == EVALUATOR_BUILTIN)
        add_bundled_corpus(arena, stage);
    return true;
}

static bool refuse_unused_sections(const Setting *map, EvaluatorKind evaluator, Diag *diag)
{
    for (EvaluatorKind kind = EVALUATOR_COMMAND; kind < EVALUATOR_KIND_COUNT; kind++) {
        const Setting *section = settings_get(map, evaluator_names[kind]);
        if (section != NULL && kind != evaluator) {
            diag_error(diag, section->key_position,
                       "the evaluator is '%s', so '%s' would be ignored",
                       evaluator_names[evaluator], section->key);
            diag_help(diag, "write 'evaluator: %s', or remove this section", section->key);
            return false;
        }
    }
    return true;
}

static bool read_evaluator(Arena *arena, const Setting *map, StageConfig *stage, Diag *diag)
{
    size_t kind = EVALUATOR_BUILTIN;
    if (!settings_choice(settings_get(map, "evaluator"), evaluator_names, EVALUATOR_KIND_COUNT,
                         &kind, diag))
        return false;
    stage->evaluator = (EvaluatorKind)kind;
    stage->letter_count = HEURISTIC_COUNT;
    stage->orders_heuristics = stage->evaluator != EVALUATOR_COMMAND;
    if (!refuse_unused_sections(map, stage->evaluator, diag))
        return false;
    if (stage->evaluator == EVALUATOR_BUILTIN)
        return true;

    const Setting *section = settings_require(map, evaluator_names[kind], diag);
    if (section == NULL)
        return false;
    stage->program = stage->evaluator == EVALUATOR_COMMAND
                         ? command_settings_read(arena, section, diag)
                         : superpmi_settings_read(arena, section, diag);
    if (stage->program == NULL)
        return false;
    stage->letter_count = stage->program->letter_count;
    return true;
}

bool stage_config_read(Arena *arena, const Setting *map, StageConfig *stage, Diag *diag)
{
    const char *target = NULL;
    stage->position = map->key_position;
    stage->target = settings_get(map, "target");
    return settings_text(stage->target, &target, diag) && read_evaluator(arena, map, stage, diag) &&
           read_corpora(arena, settings_get(map, "corpora"), stage, diag);
}
