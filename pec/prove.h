/* prove.h: the verdict on a rule, which depends on its meaning alone. */
#ifndef PEC_PROVE_H
#define PEC_PROVE_H
#include "pec/proof/proof.h"
#include "pec/refute/trial.h"

#define PROVER_DEFAULT_SECONDS 60.0

/* A prover that is this far past its time is stuck, and its process should be ended. */
#define PROVER_GRACE_SECONDS 2.0

typedef enum {
    RULE_PROVED,
    RULE_REFUTED,      /* by a counterexample that was run */
    RULE_UNKNOWN,      /* neither */
    RULE_INAPPLICABLE, /* nothing meets its conditions */
} RuleVerdict;

typedef struct {
    double seconds; /* 0 for the default */
    bool wants_steps;
    bool wants_queries;
} ProverOptions;

typedef struct {
    const Rule *rule;
    RuleVerdict verdict;
    Proof proof;
    const Counterexample *counterexample; /* if refuted */
    bool out_of_time;
    size_t query_count;
    double seconds;
} RuleJudgement;

/* Threads may prove at once, each with its own arena. */
RuleJudgement rule_prove(Arena *arena, const Rule *rule, ProverOptions options);

const char *rule_verdict_name(RuleVerdict verdict);
#endif
