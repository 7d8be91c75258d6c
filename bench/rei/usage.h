/* usage.h: the time and memory that a whole process takes. */
#ifndef BENCH_REI_USAGE_H
#define BENCH_REI_USAGE_H
#include "base/diag.h"

typedef struct {
    double wall_seconds;
    double cpu_seconds;
    double peak_bytes;
    long cost; /* the number after `cost_label` in its output, or 0 */
} Usage;

/* `arguments` end with NULL. Standard error is dropped. */
bool usage_of(const char *const *arguments, const char *cost_label, Usage *usage, Diag *diag);
#endif
