/* permute.h: proof that one side makes the other's calls in another order (Kundu, Tatlock and
 * Lerner, 2009).
 *
 * An instance is one run of a call site, and it corresponds to the instance on the other side with
 * the same parameter and arguments. If that is one to one, and any two instances that change order
 * commute, then swaps of neighbours turn one side's sequence into the other's. */
#ifndef PEC_PROOF_PERMUTE_H
#define PEC_PROOF_PERMUTE_H
#include "pec/proof/argument.h"
#include "pec/smt/encoder.h"

bool permute(const Encoder *encoder, ProofArgument *argument);
#endif
