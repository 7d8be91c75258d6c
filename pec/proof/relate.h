/* relate.h: proof by a relation between the two sides' states (Kundu, Tatlock and Lerner, 2009).
 *
 * Each pair of points that the sides can reach together gets an invariant. If the start states
 * meet the entry's, every move leads from one invariant to the next, and the exit's is equality,
 * then the sides agree. Neither side moves alone, so one ends exactly when the other does. */
#ifndef PEC_PROOF_RELATE_H
#define PEC_PROOF_RELATE_H
#include "pec/proof/argument.h"
#include "pec/proof/product.h"

/* `first_invariants` is by pair number; those of the entry, the exit and pairs out of step are
 * ignored. The solver must hold the rule's axioms. */
bool relate(const Product *product, const Terms *first_invariants, ProofArgument *argument);
#endif
