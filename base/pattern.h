/* pattern.h: a PCRE2 regex, matched against the whole of a UTF-8 word. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H
#include "base/diag.h"

typedef struct Pattern Pattern;

/* `position` is where the regex was written, for the error. Back-references are refused. Returns
 * NULL on failure. */
Pattern *pattern_compile(const char *regex, SourcePosition position, Diag *diag);

/* Safe to call from several threads. A word that is not UTF-8 matches nothing. */
bool pattern_matches(const Pattern *pattern, const char *word);

/* Accepts NULL. */
void pattern_free(Pattern *pattern);
#endif
