/* proof.h: tries each method on each way that a rule's variables may coincide. */
#ifndef PEC_PROOF_PROOF_H
#define PEC_PROOF_PROOF_H
#include "pec/proof/aliasing.h"
#include "pec/proof/argument.h"
#include "pec/smt/solver.h"

typedef enum {
    PROOF_QUICK,    /* Permute, and Relate with guessed invariants */
    PROOF_THOROUGH, /* then Relate with inferred ones */
} ProofEffort;

typedef enum {
    PROOF_NOT_FOUND,
    PROOF_FOUND,
    PROOF_VACUOUS, /* nothing meets the conditions */
} ProofStatus;

/* One aliasing. */
typedef struct {
    const char *aliases; /* NULL if no two parameters are the same variable */
    ProofArgument argument;
    SmtQueries queries;
} ProofCase;

typedef struct {
    ProofStatus status;
    ARRAY(ProofCase) cases; /* if no proof was found, the last is the one that failed */
    Aliasing aliasing;      /* of that last case */
    const char *contradiction;
} Proof;

typedef struct {
    ProofEffort effort;
    bool wants_steps;
    bool wants_queries;
} ProofRequest;

Proof proof_search(Smt *smt, const Rule *rule, ProofRequest request);
#endif
