/* argument.h: what one method of proof has to show for itself, whether it succeeded or not. */
#ifndef PEC_PROOF_ARGUMENT_H
#define PEC_PROOF_ARGUMENT_H
#include <stdbool.h>

#include "base/arena.h"

/* How much a method's failure says about the rule. */
typedef enum {
    FAILURE_TELLING,
    FAILURE_IDLE,     /* the rule is not of the method's usual kind */
    FAILURE_DECISIVE, /* a longer search for invariants would be wasted */
} FailureWeight;

/* A heading, with the formulas that belong under it. */
typedef struct {
    const char *title;
    ARRAY(const char *) lines;
} ProofStep;

typedef struct {
    bool wants_steps;
    const char *method;
    ARRAY(ProofStep) steps;
    ProofStep failure; /* the obligation that failed; no title if the method did not apply */
    FailureWeight weight;
} ProofArgument;
#endif
