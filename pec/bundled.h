/* bundled.h: finds the rules and example programs that ship with the program, by bare name. */
#ifndef PEC_BUNDLED_H
#define PEC_BUNDLED_H
#include "base/arena.h"
#include "base/diag.h"

/* A name with no slash or dot means the bundled file, if there is one; anything else is a path.
 * These return NULL if a bare name is neither. */
const char *rule_locate(Arena *arena, const char *name, Diag *diag);
const char *program_locate(Arena *arena, const char *name, Diag *diag);
#endif
