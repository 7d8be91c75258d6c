/* ladder.h: formulas that tell positive words from negative ones, from simplest to most accurate.
 * Examples may be mislabelled: each formula is the one found to make fewest errors for its size. */
#ifndef REI_CLAUSES_LADDER_H
#define REI_CLAUSES_LADDER_H
#include "rei/clauses/formula.h"
#include "rei/examples.h"

typedef struct {
    Formula formula;
    size_t errors;
    bool is_minimal; /* it is proved that every formula of fewer clauses makes more errors */
} Rung;

typedef struct {
    Rung rungs[FORMULA_MAX_CLAUSES]; /* each is longer than the last, and makes fewer errors */
    size_t count;                    /* 0 if no clause tells any two examples apart */
    size_t chosen;                   /* the rung past which clauses no longer earn their place */
} Ladder;

/* Formulas of up to three clauses are searched in full, unless that takes more than a fixed amount
 * of work, a few seconds' worth. Longer ones are grown from shorter ones. */
Ladder ladder_infer(Arena *arena, const Examples *examples);
#endif
