/* argument.h: what one method of proof has to show for itself, whether it succeeded or not. */
#ifndef PEC_PROOF_ARGUMENT_H
#define PEC_PROOF_ARGUMENT_H
#include <stdbool.h>

#include "base/arena.h"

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
    bool is_long_shot; /* the rule is not of the method's usual kind, so its failure says little */
} ProofArgument;
#endif
