/* assumptions.h: what a proof may take from a rule's conditions, beyond what the encoder does. */
#ifndef PEC_PROOF_ASSUMPTIONS_H
#define PEC_PROOF_ASSUMPTIONS_H
#include "pec/smt/encoder.h"

/* Gives the solver an axiom for each commutes, and for each nomod of an expr. */
void assume_axioms(const Encoder *encoder);

/* Each entry condition, said of `state`. */
Terms entry_facts(const Encoder *encoder, const SymbolicState *state);
#endif
