/* features.h: what a JIT knows of a method before it allocates registers. */
#ifndef IR_FEATURES_H
#define IR_FEATURES_H
#include "ir/method.h"

typedef enum {
    FEATURE_INSTRUCTIONS,
    FEATURE_BLOCKS,
    FEATURE_LOOPS,
    FEATURE_CALLS,
    FEATURE_CALLS_IN_LOOPS,
    FEATURE_PARAMETERS,
    FEATURE_HANDLERS,
    FEATURE_PRESSURE,
    FEATURE_FLOAT_PRESSURE,
    FEATURE_COUNT,
} Feature;

typedef struct {
    uint32_t value[FEATURE_COUNT];
} Features;

Features features_of(const Method *method);

/* A C identifier, such as "calls_in_loops". Databases and exports hold it. */
const char *feature_name(Feature feature);

/* What it counts, as a phrase. */
const char *feature_meaning(Feature feature);

bool feature_find(const char *name, Feature *out);
#endif
