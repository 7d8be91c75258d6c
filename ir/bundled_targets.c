#include "ir/bundled_targets.h"

#include "base/bundled.h"
#include "base/files.h"

TextList bundled_target_names(Arena *arena)
{
    TextList names = {0};
    folder_list(arena, path_of_bundled(arena, "configs/targets"), ".yaml", &names);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = path_stem(arena, names.items[i]);
    return names;
}

const Setting *bundled_target_settings(Arena *arena, const char *name, Diag *diag)
{
    const char *path = path_of_bundled(arena, arena_format(arena, "configs/targets/%s.yaml", name));
    return settings_load(arena, path, diag);
}
