/* linear.h: puts a formula into linear arithmetic, outside which the elimination of quantifiers
 * need not end. */
#ifndef PEC_SMT_LINEAR_H
#define PEC_SMT_LINEAR_H
#include "pec/smt/solver.h"

/* Gives each other term a new constant, so that if the result is impossible the formula is too.
 * NULL if such a term depends on a bound variable. */
Z3_ast linear_abstraction(Smt *smt, Z3_ast formula);
#endif
