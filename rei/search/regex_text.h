/* regex_text.h: follows an answer's back-pointers, and writes it in PCRE2 syntax. */
#ifndef REI_SEARCH_REGEX_TEXT_H
#define REI_SEARCH_REGEX_TEXT_H
#include "rei/backend.h"

/* Returns NULL on failure. */
const char *regex_text(Arena *arena, const Problem *problem, Backend *backend, const Answer *answer,
                       Diag *diag);
#endif
