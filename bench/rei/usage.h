/* usage.h: the time and memory that a whole process takes. */
#ifndef BENCH_REI_USAGE_H
#define BENCH_REI_USAGE_H
#include "base/diag.h"

typedef struct {
    double wall_seconds;
    double cpu_seconds;
    double peak_bytes;
    char output[8192]; /* its end, if it is longer */
} Usage;

/* `arguments` end with NULL. Standard error is dropped. */
bool usage_of(const char *const *arguments, Usage *usage, Diag *diag);

/* The number that follows the label in the output, or 0. */
double usage_printed(const Usage *usage, const char *label);
#endif
