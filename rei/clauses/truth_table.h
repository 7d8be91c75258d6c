/* truth_table.h: every clause, as a bit vector over the examples. */
#ifndef REI_CLAUSES_TRUTH_TABLE_H
#define REI_CLAUSES_TRUTH_TABLE_H
#include "rei/clauses/formula.h"
#include "rei/examples.h"

/* Of clauses that agree on all examples only the plainest is listed, and none that always or never
 * holds. Bits past the last example are zero. */
typedef struct {
    ARRAY(Clause) clauses;
    ARRAY(const uint64_t *) rows; /* by clause */
    uint64_t *labels;             /* the positive examples */
    uint64_t *all;
    size_t width; /* of a vector, in 64-bit blocks */
} TruthTable;

TruthTable truth_table_build(Arena *arena, const Examples *examples);
#endif
