#include "tune/config/find.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"

static bool is_bare_name(const char *name)
{
    return strpbrk(name, "/.") == NULL;
}

const char *config_find_bundled(Arena *arena, const char *name)
{
    const char *path = path_of_bundled(arena, arena_format(arena, "configs/%s.yaml", name));
    return is_bare_name(name) && path_exists(path) ? path : NULL;
}

static int is_yaml_file(const struct dirent *entry)
{
    return text_ends_with(entry->d_name, ".yaml");
}

void config_suggest_bundled(Arena *arena, const char *unknown, Diag *diag)
{
    struct dirent **entries = NULL;
    int count = scandir(path_of_bundled(arena, "configs"), &entries, is_yaml_file, alphasort);
    ARRAY(const char *) names = {0};
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(arena, &names, path_stem(arena, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    if (names.count > 0)
        diag_suggest(diag, unknown, names.items, names.count);
    else
        diag_help(diag, "the bundled configs are missing; install lsratune again");
}

static void refuse_as_missing(Arena *arena, const char *name, Diag *diag)
{
    if (is_bare_name(name)) {
        diag_error(diag, NO_POSITION, "'%s' is neither a file nor a bundled config", name);
        config_suggest_bundled(arena, name, diag);
        return;
    }
    const char *stem = path_stem(arena, name);
    diag_error(diag, IN_FILE(name), "there is no config here");
    if (config_find_bundled(arena, stem) != NULL)
        diag_help(diag, "for the bundled config, write just '%s'", stem);
    else
        diag_help(diag, "check the path, or have 'lsratune init' write a config");
}

const char *config_find(Arena *arena, const char *name, Diag *diag)
{
    if (text_ends_with(name, ".lir")) {
        diag_error(diag, IN_FILE(name), "this is a corpus, where a config is expected");
        diag_help(diag, "write a config for it with 'lsratune init --corpus FILE'");
        return NULL;
    }
    /* A bare name means the bundled config even beside a folder of that name, such as a corpus. */
    const char *bundled = config_find_bundled(arena, name);
    if (bundled != NULL)
        return bundled;
    if (path_exists(name))
        return name;
    refuse_as_missing(arena, name, diag);
    return NULL;
}
