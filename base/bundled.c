#include "base/bundled.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

char *path_of_bundled(Arena *arena, const char *relative)
{
    /* The nearest of an installation's prefix and a checkout, below which builds lie at any depth.
     */
    char folder[PATH_MAX] = "";
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) < 0)
        return arena_string(arena, relative);
    for (char *slash = strrchr(folder, '/'); slash != NULL; slash = strrchr(folder, '/')) {
        *slash = '\0';
        if (path_exists(arena_format(arena, "%s/share/lsratune/configs/targets", folder)))
            return arena_format(arena, "%s/share/lsratune/%s", folder, relative);
        if (path_exists(arena_format(arena, "%s/configs/targets", folder)))
            return arena_format(arena, "%s/%s", folder, relative);
    }
    return arena_string(arena, relative);
}

static bool is_bare(const char *name)
{
    return name[0] != '\0' && strpbrk(name, "/.") == NULL;
}

const char *bundled_find(Arena *arena, Shelf shelf, const char *name)
{
    if (!is_bare(name))
        return NULL;
    const char *path =
        path_of_bundled(arena, arena_format(arena, "%s/%s%s", shelf.folder, name, shelf.suffix));
    return path_exists(path) ? path : NULL;
}

const char *bundled_or_path(Arena *arena, Shelf shelf, const char *name, Diag *diag)
{
    const char *bundled = bundled_find(arena, shelf, name);
    if (bundled != NULL)
        return bundled;
    if (!is_bare(name) || path_exists(name))
        return name;
    diag_error(diag, NO_POSITION, "'%s' is neither a file nor a bundled %s", name, shelf.noun);
    bundled_suggest(arena, shelf, name, diag);
    return NULL;
}

void bundled_suggest(Arena *arena, Shelf shelf, const char *unknown, Diag *diag)
{
    TextList names = {0};
    folder_list(arena, path_of_bundled(arena, shelf.folder), shelf.suffix, &names);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = path_stem(arena, names.items[i]);
    if (names.count > 0)
        diag_suggest(diag, unknown, names.items, names.count);
    else
        diag_help(diag, "the bundled files are missing; install lsratune again");
}
