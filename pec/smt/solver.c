#include "pec/smt/solver.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "pec/smt/linear.h"

enum {
    QUERY_WORK_LIMIT = 400000, /* the library's hardest query takes a small part of this */
    SIMPLEX_SOLVER = 2,
};

/* qe2 rather than qe, which splits on every remainder and so stalls on a tile 32 wide. qe-light
 * only solves equations, which is safe on any formula and often enough. */
static const char linear_tactics[] = "simplify qe-light qe2 smt";
static const char general_tactics[] = "simplify qe-light smt";

static void set_limits(Smt *smt, Z3_solver solver)
{
    Z3_context z3 = smt->z3;
    double milliseconds = 1000 * (smt->deadline - clock_seconds());
    Z3_params limits = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, limits);
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "rlimit"), QUERY_WORK_LIMIT);
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "timeout"),
                       milliseconds > 1 ? (unsigned)milliseconds + 1 : 1);
    /* Axioms are used by their triggers alone: the search for a model of them need not end. */
    Z3_params_set_bool(z3, limits, Z3_mk_string_symbol(z3, "mbqi"), false);
    /* Z3's newer arithmetic solver can spend minutes on a product without counting any work. */
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "arith.solver"), SIMPLEX_SOLVER);
    Z3_solver_set_params(z3, solver, limits);
    Z3_params_dec_ref(z3, limits);
}

bool smt_load(Diag *diag)
{
    return library_load(Z3_SONAME, "Z3", diag);
}

Smt smt_open(Arena *arena, double seconds)
{
    if (!smt_load(&(Diag){0}))
        abort();
    Z3_config config = Z3_mk_config();
    Smt smt = {.arena = arena, .z3 = Z3_mk_context(config), .deadline = clock_seconds() + seconds};
    Z3_del_config(config);
    /* The default handler exits. A query that fails is undecided, like any other. */
    Z3_set_error_handler(smt.z3, NULL);
    smt.integers = Z3_mk_int_sort(smt.z3);
    smt.arrays = Z3_mk_array_sort(smt.z3, smt.integers, smt.integers);
    smt.solver = Z3_mk_simple_solver(smt.z3);
    Z3_solver_inc_ref(smt.z3, smt.solver);
    set_limits(&smt, smt.solver);
    smt.limits_set_at = clock_seconds();
    return smt;
}

static void forget_model(Smt *smt)
{
    if (smt->model != NULL)
        Z3_model_dec_ref(smt->z3, smt->model);
    smt->model = NULL;
}

void smt_close(Smt *smt)
{
    forget_model(smt);
    Z3_solver_dec_ref(smt->z3, smt->solver);
    Z3_del_context(smt->z3);
}

bool smt_out_of_time(const Smt *smt)
{
    return clock_seconds() >= smt->deadline;
}

/* A formula that outlived its scope could prove anything, so after such an error ask no more. */
static void stop_on_error(Smt *smt)
{
    if (Z3_get_error_code(smt->z3) != Z3_OK)
        smt->deadline = clock_seconds();
}

void smt_push(Smt *smt)
{
    Z3_solver_push(smt->z3, smt->solver);
    stop_on_error(smt);
}

void smt_add_axiom(Smt *smt, Z3_ast axiom)
{
    Z3_solver_assert(smt->z3, smt->solver, axiom);
}

void smt_pop(Smt *smt)
{
    Z3_solver_pop(smt->z3, smt->solver, 1);
    stop_on_error(smt);
}

static const char *answer_text(Z3_lbool answer)
{
    if (answer == Z3_L_UNDEF)
        return "unknown";
    return answer == Z3_L_TRUE ? "sat" : "unsat";
}

/* `command` is how a script would ask the same of that solver. */
static Z3_lbool check(Smt *smt, Z3_solver solver, const char *command, Z3_ast formula,
                      const char *purpose)
{
    Z3_context z3 = smt->z3;
    if (smt_out_of_time(smt)) {
        smt->abandoned_count++;
        return Z3_L_UNDEF;
    }
    /* Z3 times each query by itself, and changing its settings is too slow to do for each. */
    if (clock_seconds() > smt->limits_set_at + 1) {
        set_limits(smt, smt->solver);
        smt->limits_set_at = clock_seconds();
    }

    Z3_solver_assert(z3, solver, formula);
    Z3_lbool answer = Z3_solver_check(z3, solver);
    smt->query_count++;
    if (answer == Z3_L_UNDEF &&
        !text_ends_with(Z3_solver_get_reason_unknown(z3, solver), "(incomplete quantifiers)"))
        smt->abandoned_count++;

    if (smt->log != NULL && purpose != NULL) {
        const char *script =
            arena_format(smt->arena, "%s(%s)\n", Z3_solver_to_string(z3, solver), command);
        ARRAY_PUSH(smt->arena, smt->log, (SmtQuery){purpose, script, answer_text(answer)});
    }
    return answer;
}

bool smt_impossible(Smt *smt, Z3_ast formula, const char *purpose)
{
    smt_push(smt);
    Z3_lbool answer = check(smt, smt->solver, "check-sat", formula, purpose);
    smt_pop(smt);
    return answer == Z3_L_FALSE;
}

bool smt_implies(Smt *smt, Z3_ast premise, Z3_ast conclusion, const char *purpose)
{
    return smt_impossible(smt, smt_and(smt, premise, smt_not(smt, conclusion)), purpose);
}

/* `names` are separated by spaces. The caller releases the result. */
static Z3_tactic chain_tactics(Smt *smt, const char *names)
{
    Z3_context z3 = smt->z3;
    size_t length = strcspn(names, " ");
    Z3_tactic first = Z3_mk_tactic(z3, arena_substring(smt->arena, names, length));
    Z3_tactic_inc_ref(z3, first);
    if (names[length] == '\0')
        return first;
    Z3_tactic rest = chain_tactics(smt, names + length + 1);
    Z3_tactic chain = Z3_tactic_and_then(z3, first, rest);
    Z3_tactic_inc_ref(z3, chain);
    Z3_tactic_dec_ref(z3, first);
    Z3_tactic_dec_ref(z3, rest);
    return chain;
}

bool smt_implies_quantified(Smt *smt, Z3_ast premise, Z3_ast conclusion, const char *purpose)
{
    Z3_context z3 = smt->z3;
    Z3_ast formula = smt_and(smt, premise, smt_not(smt, conclusion));
    Z3_ast linear = linear_abstraction(smt, formula);
    const char *names = linear != NULL ? linear_tactics : general_tactics;
    const char *command = arena_format(smt->arena, "check-sat-using (then %s)", names);
    Z3_tactic tactic = chain_tactics(smt, names);
    Z3_solver solver = Z3_mk_solver_from_tactic(z3, tactic);
    Z3_solver_inc_ref(z3, solver);
    set_limits(smt, solver);
    Z3_lbool answer = check(smt, solver, command, linear != NULL ? linear : formula, purpose);
    Z3_solver_dec_ref(z3, solver);
    Z3_tactic_dec_ref(z3, tactic);
    return answer == Z3_L_FALSE;
}

ModelSearch smt_find_model(Smt *smt, Z3_ast formula)
{
    forget_model(smt);
    size_t abandoned_before = smt->abandoned_count;
    smt_push(smt);
    Z3_lbool answer = check(smt, smt->solver, "check-sat", formula, NULL);
    if (answer != Z3_L_FALSE && smt->abandoned_count == abandoned_before)
        smt->model = Z3_solver_get_model(smt->z3, smt->solver);
    if (smt->model != NULL)
        Z3_model_inc_ref(smt->z3, smt->model);
    smt_pop(smt);

    if (answer == Z3_L_FALSE)
        return MODEL_IMPOSSIBLE;
    return smt->model != NULL ? MODEL_FOUND : MODEL_UNDECIDED;
}

bool smt_model_denies(Smt *smt, Z3_ast formula)
{
    Z3_ast value = NULL;
    return Z3_model_eval(smt->z3, smt->model, formula, true, &value) &&
           Z3_get_bool_value(smt->z3, value) == Z3_L_FALSE;
}

bool smt_model_number(Smt *smt, Z3_ast term, int64_t *number)
{
    Z3_ast value = NULL;
    return Z3_model_eval(smt->z3, smt->model, term, true, &value) &&
           Z3_get_numeral_int64(smt->z3, value, number) && *number != INT64_MIN;
}

void terms_add_once(Smt *smt, Terms *terms, Z3_ast term)
{
    for (size_t i = 0; i < terms->count; i++) {
        if (terms->items[i] == term)
            return;
    }
    ARRAY_PUSH(smt->arena, terms, term);
}

Z3_ast smt_number(Smt *smt, int64_t number)
{
    return Z3_mk_int64(smt->z3, number, smt->integers);
}

Z3_ast smt_truth(Smt *smt, bool truth)
{
    return truth ? Z3_mk_true(smt->z3) : Z3_mk_false(smt->z3);
}

Z3_ast smt_constant(Smt *smt, const char *name, Z3_sort sort)
{
    return Z3_mk_const(smt->z3, Z3_mk_string_symbol(smt->z3, name), sort);
}

/* Z3 makes each term once, so equal terms are equal pointers. Leaving out what says nothing keeps
 * the proofs that we print short. */
Z3_ast smt_and(Smt *smt, Z3_ast left, Z3_ast right)
{
    if (left == smt_truth(smt, true) || left == right)
        return right;
    if (right == smt_truth(smt, true))
        return left;
    return Z3_mk_and(smt->z3, 2, (Z3_ast[]){left, right});
}

Z3_ast smt_or(Smt *smt, Z3_ast left, Z3_ast right)
{
    if (left == smt_truth(smt, false) || right == smt_truth(smt, true) || left == right)
        return right;
    if (right == smt_truth(smt, false) || left == smt_truth(smt, true))
        return left;
    return Z3_mk_or(smt->z3, 2, (Z3_ast[]){left, right});
}

Z3_ast smt_not(Smt *smt, Z3_ast formula)
{
    return Z3_mk_not(smt->z3, formula);
}

Z3_ast smt_equal(Smt *smt, Z3_ast left, Z3_ast right)
{
    return left == right ? smt_truth(smt, true) : Z3_mk_eq(smt->z3, left, right);
}

Z3_ast smt_choose(Smt *smt, Z3_ast test, Z3_ast if_true, Z3_ast if_false)
{
    return if_true == if_false ? if_true : Z3_mk_ite(smt->z3, test, if_true, if_false);
}

Z3_ast smt_add(Smt *smt, Z3_ast left, Z3_ast right)
{
    return Z3_mk_add(smt->z3, 2, (Z3_ast[]){left, right});
}

Z3_ast smt_subtract(Smt *smt, Z3_ast left, Z3_ast right)
{
    return Z3_mk_sub(smt->z3, 2, (Z3_ast[]){left, right});
}

Z3_ast smt_multiply(Smt *smt, Z3_ast left, Z3_ast right)
{
    return Z3_mk_mul(smt->z3, 2, (Z3_ast[]){left, right});
}

Z3_ast smt_has_remainder(Smt *smt, Z3_ast term, int64_t divisor, int64_t remainder)
{
    Z3_ast left_over = Z3_mk_mod(smt->z3, term, smt_number(smt, divisor));
    return smt_equal(smt, left_over, smt_number(smt, remainder));
}

Z3_ast smt_all(Smt *smt, const Terms *formulas)
{
    if (formulas->count < 2)
        return formulas->count == 0 ? smt_truth(smt, true) : formulas->items[0];
    return Z3_mk_and(smt->z3, (unsigned)formulas->count, formulas->items);
}

static Z3_ast quantify(Smt *smt, bool universal, const Terms *constants, const Terms *triggers,
                       Z3_ast formula)
{
    if (constants->count == 0)
        return formula;
    Z3_app *bound = ARENA_NEW(smt->arena, Z3_app, constants->count);
    for (size_t i = 0; i < constants->count; i++)
        bound[i] = Z3_to_app(smt->z3, constants->items[i]);
    Z3_pattern *patterns = ARENA_NEW(smt->arena, Z3_pattern, triggers->count);
    for (size_t i = 0; i < triggers->count; i++)
        patterns[i] = Z3_mk_pattern(smt->z3, 1, &triggers->items[i]);
    return Z3_mk_quantifier_const(smt->z3, universal, 1, (unsigned)constants->count, bound,
                                  (unsigned)triggers->count, patterns, formula);
}

Z3_ast smt_exists(Smt *smt, const Terms *constants, Z3_ast formula)
{
    return quantify(smt, false, constants, &(Terms){0}, formula);
}

Z3_ast smt_for_all(Smt *smt, const Terms *constants, const Terms *triggers, Z3_ast formula)
{
    return quantify(smt, true, constants, triggers, formula);
}
