/* encoder.h: symbolic execution of rules and of concrete code.
 *
 * A state holds a term for each name, and one more for "the rest": whatever a parameter may touch
 * that the rule never names. An expr is an unknown function of its arguments and the state, and a
 * stmt is one such function for each part of the state that it may change. nouse takes away an
 * input, and nomod an output.
 *
 * The name of each constant and function is a readable stem, a dot, and a label that keeps it apart
 * from others and from the words of SMT-LIB. */
#ifndef PEC_SMT_ENCODER_H
#define PEC_SMT_ENCODER_H
#include "pec/language/rule.h"
#include "pec/smt/solver.h"

typedef struct {
    Z3_ast *cells; /* by symbol number, then the rest; NULL for expr and stmt parameters */
    Z3_ast known;  /* what else holds if control gets here */
} SymbolicState;

typedef struct {
    const Symbol *array;
    Z3_ast index;
} ArrayAccess;

typedef ARRAY(ArrayAccess) ArrayAccesses;

typedef struct {
    Smt *smt;
    const Symbols *symbols;
    const Rule *rule; /* NULL for concrete code */
    /* Loops, which must be concrete, are followed for runs of at most this many rounds. With 0,
     * all runs are covered instead, by forgetting what the loop may write. */
    size_t rounds;
    bool stays_linear;       /* tells the solver nothing about products of unknowns */
    ArrayAccesses *accesses; /* if not NULL, takes every element read or written */
} Encoder;

size_t encoder_cell_count(const Encoder *encoder);

/* Any state at all. Those with different labels share only the const parameters. */
SymbolicState encoder_state(const Encoder *encoder, const char *label);
SymbolicState encoder_copy(const Encoder *encoder, const SymbolicState *state);

Z3_ast encode_value(const Encoder *encoder, const SymbolicState *state, const Expr *expr);
Z3_ast encode_test(const Encoder *encoder, const SymbolicState *state, const Expr *expr);
void encode_code(const Encoder *encoder, SymbolicState *state, Statements code);
void encode_call(const Encoder *encoder, SymbolicState *state, const Expr *call);

/* Gives an unknown value to everything that concrete `code` may write. */
void encode_forgetting(const Encoder *encoder, SymbolicState *state, Statements code);
void encode_assumption(const Encoder *encoder, SymbolicState *state, const Expr *test, bool holds);

/* The two agree on every variable and array, and on the rest. */
Z3_ast encode_same_state(const Encoder *encoder, const SymbolicState *left,
                         const SymbolicState *right);
#endif
