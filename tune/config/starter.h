/* starter.h: a user's first config, made from a bundled one. */
#ifndef TUNE_CONFIG_STARTER_H
#define TUNE_CONFIG_STARTER_H
#include "tune/config/stage.h"

#define DEFAULT_TARGET "linux-x64"

/* Writes a config at `path`, unless something is there. `target` may be NULL, for the corpus's own
 * or the default. `corpus` holds the files and folders of one corpus, or none for the bundled one.
 */
bool starter_write(Arena *arena, const char *path, const char *target, TextList corpus, Diag *diag);
#endif
