/* solver.h: Z3, under limits. Each query is bounded by Z3's count of its own work, so that answers
 * do not depend on the machine; a deadline for all of them is the backstop. */
#ifndef PEC_SMT_SOLVER_H
#define PEC_SMT_SOLVER_H
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "pec/smt/z3.h"

typedef ARRAY(Z3_ast) Terms;

/* A query as an SMT-LIB script, and what Z3 said. */
typedef struct {
    const char *purpose;
    const char *script;
    const char *answer;
} SmtQuery;

typedef ARRAY(SmtQuery) SmtQueries;

typedef struct {
    Arena *arena;
    Z3_context z3; /* its terms last until it is closed */
    Z3_solver solver;
    Z3_model model; /* of the last smt_find_model */
    Z3_sort integers;
    Z3_sort arrays;
    double deadline;
    double limits_set_at;
    size_t query_count;
    size_t abandoned_count; /* queries that ran into a limit */
    SmtQueries *log;        /* if not NULL, takes each query that has a purpose */
} Smt;

/* Call it first, to learn if Z3 is missing: smt_open can only end the program. */
bool smt_load(Diag *diag);

Smt smt_open(Arena *arena, double seconds);
void smt_close(Smt *smt);
bool smt_out_of_time(const Smt *smt);

/* Axioms hold in every query up to the matching smt_pop. */
void smt_push(Smt *smt);
void smt_add_axiom(Smt *smt, Z3_ast axiom);
void smt_pop(Smt *smt);

/* True only if Z3 proves it. `purpose` may be NULL. */
bool smt_impossible(Smt *smt, Z3_ast formula, const char *purpose);
bool smt_implies(Smt *smt, Z3_ast premise, Z3_ast conclusion, const char *purpose);

/* Likewise for a conclusion with quantifiers, which are eliminated first. Ignores the axioms. */
bool smt_implies_quantified(Smt *smt, Z3_ast premise, Z3_ast conclusion, const char *purpose);

typedef enum {
    MODEL_IMPOSSIBLE,
    MODEL_FOUND, /* under axioms, only a candidate */
    MODEL_UNDECIDED,
} ModelSearch;

ModelSearch smt_find_model(Smt *smt, Z3_ast formula);
bool smt_model_denies(Smt *smt, Z3_ast formula);

/* Fails if the value needs more than 63 bits. */
bool smt_model_number(Smt *smt, Z3_ast term, int64_t *number);

void terms_add_once(Smt *smt, Terms *terms, Z3_ast term);

Z3_ast smt_number(Smt *smt, int64_t number);
Z3_ast smt_truth(Smt *smt, bool truth);
Z3_ast smt_constant(Smt *smt, const char *name, Z3_sort sort);
Z3_ast smt_and(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_or(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_not(Smt *smt, Z3_ast formula);
Z3_ast smt_equal(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_choose(Smt *smt, Z3_ast test, Z3_ast if_true, Z3_ast if_false);
Z3_ast smt_add(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_subtract(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_multiply(Smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_has_remainder(Smt *smt, Z3_ast term, int64_t divisor, int64_t remainder);
Z3_ast smt_all(Smt *smt, const Terms *formulas);
Z3_ast smt_exists(Smt *smt, const Terms *constants, Z3_ast formula);

/* The axiom is used on terms that look like one of the triggers. */
Z3_ast smt_for_all(Smt *smt, const Terms *constants, const Terms *triggers, Z3_ast formula);
#endif
