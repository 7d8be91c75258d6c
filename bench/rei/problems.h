/* problems.h: the problems that both benchmarks of regex inference solve. */
#ifndef BENCH_REI_PROBLEMS_H
#define BENCH_REI_PROBLEMS_H
#include "rei/infer.h"

enum {
    MAX_FIELDS = 6,
};

/* A line of a tab-separated table that starts with a file's name and the costs. */
typedef struct {
    const char *fields[MAX_FIELDS];
} Row;

typedef ARRAY(Row) ProblemTable;

/* Leaves out the heading. A table that is not there has no rows. */
ProblemTable problem_table_read(Arena *arena, const char *path);

/* Prints the times of seeded problems by alphabet size, word length and example count. */
bool time_generated_problems(InferBackend backend, Diag *diag);
#endif
