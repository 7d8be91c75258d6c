/* explain.h: regexes that tell winning orderings from losing ones. docs/explain.md gives the
 * method. */
#ifndef TUNE_EXPLAIN_EXPLAIN_H
#define TUNE_EXPLAIN_EXPLAIN_H
#include "db/explanations.h"
#include "tune/tune.h"

enum {
    EXPLAIN_MAX_ORDERINGS = 100000,
};

/* Zero is the default of each field. */
typedef struct {
    size_t samples; /* orderings to score, fresh ones included */
    double margin;  /* the share of the baseline's fitness that a winner must save */
} ExplainOptions;

/* Explains the run by experiment, and stores the result in a transaction of its own. If
 * there is nothing to explain, the summary says why and there are no rules. */
bool explain_run(Arena *arena, Run *run, ExplainOptions options, Explanation *out, Diag *diag);

/* Explains a file of examples whose positive words are the winners. */
bool explain_examples(Arena *arena, const char *path, Explanation *out, Diag *diag);
#endif
