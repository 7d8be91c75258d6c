/* skipped.h: shows the methods or files that a command had to leave out, each with its reason. */
#ifndef CLI_SKIPPED_H
#define CLI_SKIPPED_H
#include <jansson.h>

#include "ir/corpus.h"

json_t *skipped_to_json(const SkippedMethod *methods, size_t count);

/* One a line or, if there are many, counted by reason. */
void skipped_print(const SkippedMethod *methods, size_t count);
#endif
