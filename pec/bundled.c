#include "pec/bundled.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"

typedef struct {
    const char *noun;
    const char *folder;
    const char *extension;
} Shelf;

static void suggest_from(Arena *arena, Shelf shelf, const char *name, Diag *diag)
{
    struct dirent **entries = NULL;
    int count = scandir(path_of_bundled(arena, shelf.folder), &entries, NULL, alphasort);
    ARRAY(const char *) names = {0};
    for (int i = 0; i < count; i++) {
        if (text_ends_with(entries[i]->d_name, shelf.extension))
            ARRAY_PUSH(arena, &names, path_stem(arena, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    diag_suggest(diag, name, names.items, names.count);
}

static const char *locate(Arena *arena, Shelf shelf, const char *name, Diag *diag)
{
    if (strpbrk(name, "/.") != NULL)
        return name;
    const char *bundled =
        path_of_bundled(arena, arena_format(arena, "%s/%s%s", shelf.folder, name, shelf.extension));
    if (path_exists(bundled))
        return bundled;
    if (path_exists(name))
        return name;
    diag_error(diag, NO_POSITION, "'%s' is neither a file nor a bundled %s in %s", name, shelf.noun,
               path_of_bundled(arena, shelf.folder));
    suggest_from(arena, shelf, name, diag);
    return NULL;
}

const char *rule_locate(Arena *arena, const char *name, Diag *diag)
{
    return locate(arena, (Shelf){"rule", "rules", ".pec"}, name, diag);
}

const char *program_locate(Arena *arena, const char *name, Diag *diag)
{
    return locate(arena, (Shelf){"program", "rules/examples", ".prog"}, name, diag);
}
