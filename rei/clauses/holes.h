/* holes.h: the best clause, or pair of clauses, for one place in a formula.
 *
 * The rest of the formula settles some examples whatever fills the hole. On the others the formula
 * says what the filling says, so the filling is a small problem of its own, solved exactly. */
#ifndef REI_CLAUSES_HOLES_H
#define REI_CLAUSES_HOLES_H
#include "rei/clauses/truth_table.h"

enum {
    TERM_HOLE = -3,
};

typedef struct {
    Formula formula;
    size_t errors;
} Fit;

typedef struct HoleFiller HoleFiller;

/* `effort` bounds the work spent on pairs, in 64-bit blocks visited. */
HoleFiller *hole_filler_new(Arena *arena, const TruthTable *table, uint64_t effort);

/* Whether the effort is spent, so that some pairs went untried. */
bool hole_filler_is_spent(const HoleFiller *filler);

/* `frame` has one TERM_HOLE. These replace *best if some filling makes fewer errors. */
void hole_fill_with_clause(HoleFiller *filler, const Formula *frame, Fit *best);
void hole_fill_with_pair(HoleFiller *filler, const Formula *frame, Fit *best);

/* The formula with `terms` in place of `removed` terms, from `start` on. */
Formula formula_splice(const Formula *formula, size_t start, size_t removed, const int *terms,
                       size_t count);
#endif
