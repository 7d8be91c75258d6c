/* bundled_targets.c: takes the place of ir/bundled_targets.c, so that a program which links the
 * library needs no file of ours, wherever it is copied. */
#include "ir/bundled_targets.h"

#include "base/text.h"
#include "library/target_files.h"

TextList bundled_target_names(Arena *arena)
{
    TextList names = {0};
    for (const TargetFile *file = target_files; file->name != NULL; file++)
        ARRAY_PUSH(arena, &names, file->name);
    return names;
}

const Setting *bundled_target_settings(Arena *arena, const char *name, Diag *diag)
{
    const TargetFile *file = target_files;
    while (!text_equals(file->name, name))
        file++;
    return settings_parse(arena, file->text, arena_format(arena, "%s.yaml", name), diag);
}
