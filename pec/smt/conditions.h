/* conditions.h: establishes a rule's conditions for concrete bindings. */
#ifndef PEC_SMT_CONDITIONS_H
#define PEC_SMT_CONDITIONS_H
#include "pec/language/bindings.h"
#include "pec/smt/solver.h"

/* NULL if the condition holds in all states, and otherwise why it may not. The statements bound
 * must terminate. entry and dead speak of the code around a match, and are the caller's. */
const char *condition_objection(Smt *smt, const Bindings *bindings, const Condition *condition);
#endif
