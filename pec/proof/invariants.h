/* invariants.h: first invariants for Relate, by pair number. Relate checks whatever it is given,
 * so a mistake here can lose a proof but never make a wrong one. */
#ifndef PEC_PROOF_INVARIANTS_H
#define PEC_PROOF_INVARIANTS_H
#include "pec/proof/product.h"

/* As the paper does, from the text: equal states, the outcomes of the latest tests, and the entry
 * facts that nothing disturbs. */
Terms *invariants_guess(const Product *product);

/* As Houdini does (Flanagan and Leino, 2001): of many candidates, all that the moves keep true. */
Terms *invariants_infer(const Product *product);
#endif
