/* effects.h: what code may read and write, going by its text. */
#ifndef PEC_LANGUAGE_EFFECTS_H
#define PEC_LANGUAGE_EFFECTS_H
#include "pec/language/syntax.h"

/* An array counts as one place. Both lists are by symbol number. */
typedef struct {
    const Symbols *symbols;
    bool *reads;
    bool *writes;
} Effects;

/* Either `expr` or `code` may be empty. */
Effects effects_of(Arena *arena, const Symbols *symbols, const Expr *expr, Statements code);

/* Sets the flag of each name in `expr`. */
void effects_mark_reads(const Expr *expr, bool *reads);

/* Something that `writer` writes and `reader` reads, or NULL. */
const Symbol *effects_flow(const Effects *writer, const Effects *reader);

/* Neither writes what the other reads or writes. */
bool effects_independent(const Effects *left, const Effects *right);
#endif
