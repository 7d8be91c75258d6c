/* pattern.h: a PCRE2 regex, matched against the whole of a UTF-8 word. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H
#include "base/diag.h"

typedef struct Pattern Pattern;

/* `position` is where the regex was written, for the error. Refuses what could take exponential
 * time, such as a back-reference. Returns NULL on failure. */
Pattern *pattern_compile(const char *regex, SourcePosition position, Diag *diag);

/* Safe to call from several threads. A word that is not UTF-8 matches nothing. If PCRE2
 * runs out of room to decide, that ends the program as in memory.h: it is never "no match". */
bool pattern_matches(const Pattern *pattern, const char *word);

/* Accepts NULL. */
void pattern_free(Pattern *pattern);
#endif
