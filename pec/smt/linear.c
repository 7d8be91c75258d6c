#include "pec/smt/linear.h"

#include "base/key_table.h"

typedef struct {
    Terms opaque; /* other integer terms, which name no bound variable and so can be set aside */
    bool is_linear;
    KeyTable studied;        /* terms share subterms, so a plain walk could take exponential time */
    ARRAY(bool) names_bound; /* by number in that table */
} Arithmetic;

static bool is_linear_operation(Z3_context z3, Z3_app app)
{
    Z3_decl_kind kind = Z3_get_decl_kind(z3, Z3_get_app_decl(z3, app));
    if (kind == Z3_OP_MUL)
        return Z3_is_numeral_ast(z3, Z3_simplify(z3, Z3_get_app_arg(z3, app, 0))) ||
               Z3_is_numeral_ast(z3, Z3_simplify(z3, Z3_get_app_arg(z3, app, 1)));
    return kind != Z3_OP_SELECT &&
           (kind != Z3_OP_UNINTERPRETED || Z3_get_app_num_args(z3, app) == 0);
}

static bool study_arithmetic(Smt *smt, Z3_ast term, Arithmetic *arithmetic);

static bool study_new_term(Smt *smt, Z3_ast term, Arithmetic *arithmetic)
{
    Z3_context z3 = smt->z3;
    if (Z3_get_ast_kind(z3, term) == Z3_QUANTIFIER_AST)
        return study_arithmetic(smt, Z3_get_quantifier_body(z3, term), arithmetic);
    if (!Z3_is_app(z3, term))
        return true;

    Z3_app app = Z3_to_app(z3, term);
    bool bound = false;
    for (unsigned i = 0; i < Z3_get_app_num_args(z3, app); i++)
        bound |= study_arithmetic(smt, Z3_get_app_arg(z3, app, i), arithmetic);
    if (is_linear_operation(z3, app))
        return bound;
    if (bound)
        arithmetic->is_linear = false;
    else
        ARRAY_PUSH(smt->arena, &arithmetic->opaque, term);
    return bound;
}

/* Returns whether the term names a bound variable. */
static bool study_arithmetic(Smt *smt, Z3_ast term, Arithmetic *arithmetic)
{
    unsigned id = Z3_get_ast_id(smt->z3, term);
    size_t number = key_table_find(&arithmetic->studied, &id, sizeof id);
    if (number < arithmetic->names_bound.count)
        return arithmetic->names_bound.items[number];
    bool bound = study_new_term(smt, term, arithmetic);
    key_table_add(&arithmetic->studied, &id, sizeof id);
    ARRAY_PUSH(smt->arena, &arithmetic->names_bound, bound);
    return bound;
}

Z3_ast linear_abstraction(Smt *smt, Z3_ast formula)
{
    Arithmetic arithmetic = {.is_linear = true, .studied.arena = smt->arena};
    study_arithmetic(smt, formula, &arithmetic);
    if (!arithmetic.is_linear)
        return NULL;
    Terms unknowns = {0};
    for (size_t i = 0; i < arithmetic.opaque.count; i++)
        ARRAY_PUSH(smt->arena, &unknowns, Z3_mk_fresh_const(smt->z3, "value", smt->integers));
    return Z3_substitute(smt->z3, formula, (unsigned)unknowns.count, arithmetic.opaque.items,
                         unknowns.items);
}
