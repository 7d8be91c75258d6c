/* bundled_targets.h: the targets that ship with lsratune. The program reads their files, and the
 * library has its own version of these two functions, with the files built in. */
#ifndef IR_BUNDLED_TARGETS_H
#define IR_BUNDLED_TARGETS_H
#include "base/settings.h"

TextList bundled_target_names(Arena *arena);

/* `name` is one of those. */
const Setting *bundled_target_settings(Arena *arena, const char *name, Diag *diag);
#endif
