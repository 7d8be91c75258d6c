/* options.h: the allocator's switches. A Candidate's toggles say which differ from RyuJIT. */
#ifndef LSRA_OPTIONS_H
#define LSRA_OPTIONS_H
#include "base/arena.h"
#include "base/ordering.h"

typedef enum {
    OPTION_RESOLUTION_CLEANUP,
    OPTION_LOOP_AWARENESS,
    OPTION_SPILL_AT_DEFINITION,
    OPTION_COUNT,
} Option;

const char *option_name(Option option);
bool option_is_on(const Candidate *candidate, Option option);
void option_set(Candidate *candidate, Option option, bool on);

bool option_find(const char *name, SourcePosition position, Option *out, Diag *diag);

/* Applies each "NAME=on" or "NAME=off", and refuses a name that is repeated. */
bool option_parse_each(TextList settings, Candidate *candidate, Diag *diag);

/* Applies each of a list with commas between, which it cuts up. NULL is the empty list. */
bool option_parse_list(char *list, SourcePosition position, Candidate *candidate, Diag *diag);
#endif
