/* holes.h: turns the code that S[I] or E[I] matched into code with holes for its arguments. */
#ifndef PEC_REWRITE_HOLES_H
#define PEC_REWRITE_HOLES_H
#include "pec/language/bindings.h"

/* `uses` is by parameter number: the first use of each that has arguments and is bound to plain
 * code, or NULL. `guessed` marks parameters that were bound by trial; an argument with one of
 * those must occur in the code. Fails if it does not, or if an argument cannot be worked out. */
bool holes_punch(Arena *arena, Bindings *bindings, const Expr *const *uses, const bool *guessed);
#endif
