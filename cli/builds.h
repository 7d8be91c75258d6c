/* builds.h: measured builds, as `measure` and `nightly` print them. */
#ifndef CLI_BUILDS_H
#define CLI_BUILDS_H
#include "base/json.h"
#include "fitness/measure.h"

json_t *builds_json(Arena *arena, const MeasuredBuilds *builds);
void print_builds(Arena *arena, const MeasuredBuilds *builds);
#endif
