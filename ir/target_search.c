/* target_search.c: from a target's name or path to its file. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "ir/bundled_targets.h"
#include "ir/target.h"

#define SUFFIX ".yaml"

static TextList user_folders(Arena *arena)
{
    TextList folders = {0};
    const char *list = getenv("LSRATUNE_TARGETS");
    char *rest = arena_string(arena, list != NULL ? list : "");
    while (rest != NULL) {
        const char *folder = strsep(&rest, ":");
        if (folder[0] != '\0')
            ARRAY_PUSH(arena, &folders, folder);
    }
    return folders;
}

static void suggest_target(Arena *arena, const TextList *folders, const char *unknown, Diag *diag)
{
    TextList names = {0};
    for (size_t i = 0; i < folders->count; i++)
        folder_list(arena, folders->items[i], SUFFIX, &names);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = path_stem(arena, names.items[i]);
    TextList bundled = bundled_target_names(arena);
    text_list_add(arena, &names, bundled.items, bundled.count);
    diag_suggest(diag, unknown, names.items, names.count);
    if (names.count == 0)
        diag_help(diag, "set LSRATUNE_TARGETS to the folder that holds %s" SUFFIX, unknown);
}

static const Target *load_by_path(Arena *arena, const char *path, SourcePosition asked_at,
                                  Diag *diag)
{
    if (!path_exists(path)) {
        diag_error(diag, asked_at, "cannot find the target file %s", path);
        diag_help(diag, "correct the path, or name a bundled target such as linux-x64");
        return NULL;
    }
    Target *target = target_read(arena, settings_load(arena, path, diag), diag);
    if (target != NULL)
        target->path = path_absolute(arena, path);
    return target;
}

static const Target *read_named(Arena *arena, const char *name, const Setting *root, Diag *diag)
{
    const Target *target = target_read(arena, root, diag);
    if (target != NULL && !text_equals(target->name, name)) {
        diag_error(diag, settings_get(target->settings, "name")->position,
                   "the target in %s" SUFFIX " calls itself '%s'", name, target->name);
        diag_help(diag, "write 'name: %s', or rename the file", name);
        return NULL;
    }
    return target;
}

static bool is_bundled(Arena *arena, const char *name)
{
    TextList names = bundled_target_names(arena);
    for (size_t i = 0; i < names.count; i++) {
        if (text_equals(names.items[i], name))
            return true;
    }
    return false;
}

const Target *target_load_bundled(Arena *arena, const char *name)
{
    if (!is_bundled(arena, name))
        return NULL;
    Diag ignored;
    return target_read(arena, bundled_target_settings(arena, name, &ignored), &ignored);
}

const Target *target_load(Arena *arena, const char *name, SourcePosition asked_at, Diag *diag)
{
    if (text_ends_with(name, SUFFIX))
        return load_by_path(arena, name, asked_at, diag);
    /* The user's folders come first, so that they can replace a bundled target. */
    TextList folders = user_folders(arena);
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = arena_format(arena, "%s/%s" SUFFIX, folders.items[i], name);
        if (path_exists(path))
            return read_named(arena, name, settings_load(arena, path, diag), diag);
    }
    if (is_bundled(arena, name))
        return read_named(arena, name, bundled_target_settings(arena, name, diag), diag);
    diag_error(diag, asked_at, "unknown target '%s'", name);
    if (path_is_file(name))
        diag_help(diag, "a target's file ends in " SUFFIX ", so rename this one");
    else
        suggest_target(arena, &folders, name, diag);
    return NULL;
}
