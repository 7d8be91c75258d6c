/* find.h: from the word with which a user names a config, to its file. */
#ifndef TUNE_CONFIG_FIND_H
#define TUNE_CONFIG_FIND_H
#include "base/arena.h"
#include "base/diag.h"

/* `name` is a path, or the name of a bundled config. Returns NULL on failure. */
const char *config_find(Arena *arena, const char *name, Diag *diag);

/* The path of the bundled config of that name, or NULL if there is none. */
const char *config_find_bundled(Arena *arena, const char *name);

/* Sets the help to the bundled config whose name is nearest. */
void config_suggest_bundled(Arena *arena, const char *unknown, Diag *diag);
#endif
