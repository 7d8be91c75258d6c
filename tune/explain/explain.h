/* explain.h: regexes that tell winning orderings from losing ones. docs/explaining.md gives the
 * method. */
#ifndef TUNE_EXPLAIN_EXPLAIN_H
#define TUNE_EXPLAIN_EXPLAIN_H
#include "db/explanations.h"
#include "ga/ablation.h"
#include "ga/search.h"
#include "rei/rules/infer.h"

enum {
    EXPLAIN_MAX_ORDERINGS = 100000,
};

/* Zero is the default of each field. */
typedef struct {
    size_t samples;  /* orderings to fit to and to test on */
    double margin;   /* the share of the baseline's fitness that a winner must save */
    bool is_thrifty; /* a small search gets a small explanation */
    RuleOptions inference;
} ExplainOptions;

typedef struct {
    /* No gene is searched. The seeds are the best orderings known, the best first. */
    SearchProblem problem;
    const double *seed_fitness;
    size_t searched; /* how many orderings it took to find them */

    const char *const *names; /* by letter; it and any of them may be NULL */
    Ordering baseline;
    double baseline_fitness;
    const Constraints *constraints;
    FitnessOracle oracle;
    bool is_dear; /* each evaluation runs a program */
    uint64_t seed;
} Experiment;

/* If there is nothing to explain, the summary says why and there are no rules. */
bool explain_by_experiment(Arena *arena, const Experiment *experiment, ExplainOptions options,
                           Explanation *out, Diag *diag);

/* The same for a run, with which the result is stored in a transaction of its own. */
struct Run;
bool explain_run(Arena *arena, struct Run *run, ExplainOptions options, Explanation *out,
                 Diag *diag);

/* The positive words are the winners. */
bool explain_examples(Arena *arena, const Examples *examples, const RuleOptions *options,
                      Explanation *out, Diag *diag);
#endif
