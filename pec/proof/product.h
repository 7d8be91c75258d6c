/* product.h: the two sides of a rule, stepping together from one pair of points to the next. */
#ifndef PEC_PROOF_PRODUCT_H
#define PEC_PROOF_PRODUCT_H
#include "pec/proof/segments.h"

typedef struct {
    const Encoder *encoder;
    Segmented sides[SIDE_COUNT];
    size_t first_query; /* the solver's counts when work on it began */
    size_t first_abandoned;
} Product;

/* Pairs are numbered by their two points. */
enum {
    ENTRY_PAIR = 0,
};

/* One segment of each side. */
typedef struct {
    const Segment *segments[SIDE_COUNT];
    Z3_ast condition;
    size_t target; /* a pair */
} JointMove;

typedef ARRAY(JointMove) Moves;

bool product_build(const Encoder *encoder, Cutting cutting, Product *product);

/* Whether so much work has gone into it that a proof is not worth waiting for. */
bool product_exhausted(const Product *product);

size_t product_pair_count(const Product *product);
size_t product_exit_pair(const Product *product);
const CutPoint *product_point(const Product *product, size_t pair, Side side);
const char *product_pair_text(const Product *product, size_t pair);

/* Whether the sides are about to do the same kind of thing there: run one parameter, go round a
 * loop, or end. A proof must show that no other pair is reached. */
bool product_in_step(const Product *product, size_t pair);

Moves product_moves(const Product *product, size_t pair);

/* What must hold before the move for `formula` to hold after it. */
Z3_ast product_precondition(const Product *product, const JointMove *move, Z3_ast formula);

/* The sides agree on a cell of the state. NULL for a cell that is no part of it. */
Z3_ast product_agreement(const Product *product, size_t cell);

/* What is given at the entry: equal states, and the entry conditions. */
Terms product_entry_facts(const Product *product);
#endif
