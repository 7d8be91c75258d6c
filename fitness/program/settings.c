/* settings.c: the parts of a config section that every kind of program has. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "fitness/program/driver.h"

enum {
    DEFAULT_TIMEOUT_SECONDS = 3600,
    LONGEST_TIMEOUT_SECONDS = 7 * 24 * 3600,
    MOST_RETRIES = 100,
};

const char *program_absolute_path(Arena *arena, const char *path)
{
    char folder[PATH_MAX];
    if (path[0] == '/' || getcwd(folder, sizeof folder) == NULL)
        return path;
    return arena_format(arena, "%s/%s", folder, path);
}

static const char *beside_config(Arena *arena, const Setting *node, const char *path)
{
    return program_absolute_path(arena, path_beside(arena, node->position.path, path));
}

const char *program_find_input(Arena *arena, const Setting *node, Diag *diag)
{
    const char *text = NULL;
    if (node == NULL || !settings_text(node, &text, diag))
        return NULL;
    const char *path = beside_config(arena, node, text);
    if (path_exists(path))
        return path;
    diag_error(diag, node->position, "there is nothing at %s", path);
    diag_help(diag, "correct the path, which starts from the config's folder");
    return NULL;
}

static bool is_executable(const char *path)
{
    return path_is_file(path) && access(path, X_OK) == 0;
}

static const char *search_path(Arena *arena, const char *name)
{
    const char *folders = getenv("PATH");
    char *rest = arena_string(arena, folders != NULL ? folders : "/usr/bin:/bin");
    while (rest != NULL) {
        const char *path = arena_format(arena, "%s/%s", strsep(&rest, ":"), name);
        if (is_executable(path))
            return program_absolute_path(arena, path);
    }
    return NULL;
}

const char *program_find_executable(Arena *arena, const Setting *node, Diag *diag)
{
    const char *name = NULL;
    if (node == NULL || !settings_text(node, &name, diag))
        return NULL;
    if (strchr(name, '/') == NULL) {
        const char *found = search_path(arena, name);
        if (found == NULL) {
            diag_error(diag, node->position, "no program in PATH is called '%s'", name);
            diag_help(diag, "write ./NAME for one beside the config; no shell splits the words, "
                            "so list them: [program, argument]");
        }
        return found;
    }
    const char *path = program_find_input(arena, node, diag);
    if (path == NULL || is_executable(path))
        return path;
    diag_error(diag, node->position, "%s is not a program that you may run", path);
    diag_help(diag, "use chmod +x, or name its interpreter first");
    return NULL;
}

static bool read_word(Arena *arena, const Setting *node, const char *prefix, TextList *words,
                      Diag *diag)
{
    if (!settings_expect(node, SETTING_SCALAR, diag)) {
        if (node->kind == SETTING_MAP)
            diag_help(diag, "quote a word that starts with a brace: \"" ORDERING_MARK "\"");
        return false;
    }
    ARRAY_PUSH(arena, words, arena_format(arena, "%s%s", prefix, node->text));
    return true;
}

bool program_read_words(Arena *arena, const Setting *node, TextList *words, Diag *diag)
{
    if (node == NULL)
        return true;
    if (node->kind != SETTING_LIST)
        return read_word(arena, node, "", words, diag);
    for (size_t i = 0; i < node->children.count; i++) {
        if (!read_word(arena, &node->children.items[i], "", words, diag))
            return false;
    }
    return true;
}

static bool read_environment(Arena *arena, const Setting *map, TextList *settings, Diag *diag)
{
    if (!settings_expect(map, SETTING_MAP, diag))
        return false;
    for (size_t i = 0; map != NULL && i < map->children.count; i++) {
        const Setting *entry = &map->children.items[i];
        if (!read_word(arena, entry, arena_format(arena, "%s=", entry->key), settings, diag))
            return false;
    }
    return true;
}

static bool read_inputs(Arena *arena, const Setting *list, TextList *inputs, Diag *diag)
{
    if (!settings_expect(list, SETTING_LIST, diag))
        return false;
    for (size_t i = 0; list != NULL && i < list->children.count; i++) {
        const char *path = program_find_input(arena, &list->children.items[i], diag);
        if (path == NULL)
            return false;
        ARRAY_PUSH(arena, inputs, path);
    }
    return true;
}

bool program_read_common(Arena *arena, const Setting *section, ProgramSettings *settings,
                         Diag *diag)
{
    settings->position = section->key_position;
    settings->folder = beside_config(arena, section, ".");
    settings->timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    settings->retries = 1;
    return read_environment(arena, settings_get(section, "environment"), &settings->environment,
                            diag) &&
           read_inputs(arena, settings_get(section, "inputs"), &settings->inputs, diag) &&
           settings_number(settings_get(section, "timeout"), 0.01, LONGEST_TIMEOUT_SECONDS,
                           &settings->timeout_seconds, diag) &&
           settings_unsigned(settings_get(section, "retries"), 0, MOST_RETRIES, &settings->retries,
                             diag);
}

static bool any_mentions(const TextList *words, const char *mark)
{
    for (size_t i = 0; i < words->count; i++) {
        if (strstr(words->items[i], mark) != NULL)
            return true;
    }
    return false;
}

bool program_mentions(const ProgramSettings *settings, const char *mark)
{
    return any_mentions(&settings->arguments, mark) || any_mentions(&settings->environment, mark);
}
