/* term_text.h: a solver term, written much like the rule language. */
#ifndef PEC_SMT_TERM_TEXT_H
#define PEC_SMT_TERM_TEXT_H
#include "pec/smt/solver.h"

/* Names lose their labels, and those of the 'after' side gain a prime. A long term is cut short. */
const char *term_text(Smt *smt, Z3_ast term);
#endif
