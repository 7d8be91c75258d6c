/* name_pattern.h: a regular expression from a target file, which must match the whole of a name.
 * Unlike those of base/pattern.h, it lives in an arena and has groups. */
#ifndef INTEROP_LLVM_NAME_PATTERN_H
#define INTEROP_LLVM_NAME_PATTERN_H
#include "base/settings.h"

typedef struct NamePattern NamePattern;

/* Like the readers of settings.h, it leaves *out alone for a NULL node. */
bool name_pattern_read(Arena *arena, const Setting *node, const NamePattern **out, Diag *diag);

/* A NULL pattern matches nothing. Threads may share a pattern. */
bool name_pattern_matches(const NamePattern *pattern, const char *name);

/* `replacement` with the groups of the match for $1, $2 and so on; NULL if it names no such group.
 */
const char *name_pattern_expand(Arena *arena, const NamePattern *pattern, const char *name,
                                const char *replacement);
#endif
