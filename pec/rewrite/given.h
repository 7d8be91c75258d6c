/* given.h: the bindings that a rewrite starts from, for what no match can bind. */
#ifndef PEC_REWRITE_GIVEN_H
#define PEC_REWRITE_GIVEN_H
#include "pec/language/bindings.h"

/* Reads a user's "NAME=EXPRESSION". `symbols` is the bindings' table, and takes any new names. */
bool given_parse(Arena *arena, const char *text, Symbols *symbols, Bindings *bindings, Diag *diag);

/* Gives a new variable to each var and array that 'before' lacks. Returns a parameter that is still
 * needed and that neither a match nor the entry conditions will settle, or NULL. */
const Symbol *given_complete(Arena *arena, Symbols *symbols, Bindings *bindings);
#endif
