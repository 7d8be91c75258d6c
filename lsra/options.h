/* options.h: the allocator's mechanisms: switches, which are a candidate's toggles, and their
 * thresholds, which are its first numbers. All zeros is RyuJIT's behaviour. */
#ifndef LSRA_OPTIONS_H
#define LSRA_OPTIONS_H
#include "base/ordering.h"
#include "base/settings.h"

typedef enum {
    OPTION_RESOLUTION_CLEANUP,
    OPTION_LOOP_AWARENESS,
    OPTION_SPILL_AT_DEFINITION,
    OPTION_MOVE_INSTEAD_OF_SPILL,
    OPTION_STORE_PLACEMENT,
    OPTION_COUNT,
} Option;

typedef enum {
    THRESHOLD_COLD_SHARE,
    THRESHOLD_MOVE_COST,
    THRESHOLD_MOVE_OPENING,
    THRESHOLD_MOVE_CONFLICT,
    THRESHOLD_COUNT,
} Threshold;

enum {
    MAX_THRESHOLDS = 8, /* the numbers that a candidate sets aside for them */
};

const char *option_name(Option option);
const char *option_summary(Option option);
bool option_is_on(const Candidate *candidate, Option option);
void option_set(Candidate *candidate, Option option, bool on);

bool option_find(const char *name, SourcePosition position, Option *out, Diag *diag);

const char *threshold_name(Threshold threshold);
Option threshold_option(Threshold threshold);
float threshold_value(const Number *numbers, Threshold threshold);

/* Sets the option or the threshold that the node's key names. */
bool option_read(const Setting *node, Candidate *candidate, Diag *diag);
#endif
