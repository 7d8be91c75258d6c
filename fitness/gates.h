/* gates.h: what a candidate must meet to replace the incumbent. The search ranks candidates by
 * gates_fitness, and its winner is judged by gates_verdict. docs/tuning.md gives the rules. */
#ifndef FITNESS_GATES_H
#define FITNESS_GATES_H
#include "fitness/bootstrap.h"

/* On ratios to the incumbent. NAN turns a gate off. */
typedef struct {
    double mean;
    double total;
    double p99;
    double hot;
    double worst_target;
} GateBounds;

typedef struct {
    Aggregation aggregation;
    double regression_penalty; /* times the mean regression from the incumbent */
    double regression_cap;     /* the worst ratio to the incumbent that a method may have, or NAN */
} Objective;

/* Lower is better, and the default has 1. */
typedef struct {
    double fitness; /* the objective, with only the gain that is likely to pass the gates */
    double objective;
    double train;  /* the plain geometric mean; NAN if no method has a score */
    size_t failed; /* methods */
} Rating;

/* One for each row of the table. */
const Rating *gates_fitness(Arena *arena, const Scores *training, const Objective *objective,
                            const GateBounds *bounds, size_t jobs);

/* From the best to the worst. */
typedef enum {
    VERDICT_CANDIDATE,
    VERDICT_INCONCLUSIVE,
    VERDICT_KEEP,
    VERDICT_COUNT,
} Verdict;

typedef enum {
    GATE_FAILURES,
    GATE_MEAN,
    GATE_TOTAL,
    GATE_P99,
    GATE_TOTAL_OVERALL, /* these two are over seen methods as well */
    GATE_P99_OVERALL,
    GATE_HOT,
    GATE_WORST_TARGET,
    GATE_KIND_COUNT,
} GateKind;

/* As the database and JSON spell them. A gate's outcome is the best verdict that it allows. */
extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const gate_outcome_names[VERDICT_COUNT];
extern const char *const gate_names[GATE_KIND_COUNT];

typedef struct {
    GateKind kind;
    Verdict outcome;
    double value; /* what is held against the bound: of an interval, its high end */
    double bound;
    Estimate estimate;   /* of the mean and the total */
    const char *culprit; /* the method or config most to blame, or NULL */
    size_t changed_groups;
    bool has_few_changes;
    size_t look;
} Gate;

/* The other config on which a candidate does worst, or NULL, and its ratio there. */
typedef struct {
    const char *config;
    double ratio;
    const char *failed_config; /* NULL, or one on which it could not be tried */
} WorstTarget;

/* What a verdict depends on, beyond the scores. */
typedef struct {
    GateBounds bounds;
    MethodTest *is_unseen; /* the methods that had no say in choosing the candidate */
    WorstTarget worst;
    size_t look; /* this is the nth candidate that the unseen methods judge, from 1 */
} VerdictTerms;

typedef struct {
    Verdict verdict;
    Summary summary; /* these two are of the unseen methods */
    Intervals intervals;
    Gate gates[GATE_KIND_COUNT]; /* those that are on, and have something to judge */
    size_t gate_count;
    size_t deciding; /* the first of them with the worst outcome */
} CorpusVerdict;

CorpusVerdict gates_verdict(const Scores *scores, size_t row, size_t corpus,
                            const VerdictTerms *terms);
#endif
