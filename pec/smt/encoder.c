#include "pec/smt/encoder.h"

#include "pec/language/effects.h"

enum {
    DEGREE_LIMIT = 6,
    DEGREE_EFFORT = 2000, /* subterms looked at */
};

static const char rest_name[] = "$rest";

static size_t rest_cell(const Encoder *encoder)
{
    return encoder->symbols->count;
}

size_t encoder_cell_count(const Encoder *encoder)
{
    return rest_cell(encoder) + 1;
}

static Z3_ast any_value(Smt *smt, const Symbol *symbol, const char *label)
{
    if (symbol->kind == SYMBOL_EXPR || symbol->kind == SYMBOL_STMT)
        return NULL;
    const char *name = arena_format(smt->arena, "%s.%s", symbol->name,
                                    symbol->kind == SYMBOL_CONST ? "const" : label);
    return smt_constant(smt, name, symbol->kind == SYMBOL_ARRAY ? smt->arrays : smt->integers);
}

SymbolicState encoder_state(const Encoder *encoder, const char *label)
{
    Smt *smt = encoder->smt;
    Z3_ast *cells = ARENA_NEW(smt->arena, Z3_ast, encoder_cell_count(encoder));
    for (size_t i = 0; i < encoder->symbols->count; i++)
        cells[i] = any_value(smt, encoder->symbols->items[i], label);
    Z3_sort rest = Z3_mk_uninterpreted_sort(smt->z3, Z3_mk_string_symbol(smt->z3, "Rest"));
    cells[rest_cell(encoder)] =
        smt_constant(smt, arena_format(smt->arena, "%s.%s", rest_name, label), rest);
    return (SymbolicState){cells, smt_truth(smt, true)};
}

SymbolicState encoder_copy(const Encoder *encoder, const SymbolicState *state)
{
    size_t count = encoder_cell_count(encoder);
    return (SymbolicState){arena_copy(encoder->smt->arena, state->cells, count, sizeof(Z3_ast)),
                           state->known};
}

/* The arguments of a parameter, then every part of the state that it may read. */
static Terms parameter_inputs(const Encoder *encoder, const SymbolicState *state, const Expr *use)
{
    Arena *arena = encoder->smt->arena;
    Terms inputs = {0};
    for (size_t i = 0; i < use->operand_count; i++)
        ARRAY_PUSH(arena, &inputs, encode_value(encoder, state, use->operands[i]));
    for (size_t i = 0; i < encoder->symbols->count; i++) {
        const Symbol *symbol = encoder->symbols->items[i];
        if (symbol_is_storage(symbol) &&
            !rule_states(encoder->rule, CONDITION_NOUSE, use->symbol, symbol))
            ARRAY_PUSH(arena, &inputs, state->cells[i]);
    }
    ARRAY_PUSH(arena, &inputs, state->cells[rest_cell(encoder)]);
    return inputs;
}

static Z3_ast apply_unknown(Smt *smt, const char *name, const Terms *inputs, Z3_sort result)
{
    Z3_sort *sorts = ARENA_NEW(smt->arena, Z3_sort, inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        sorts[i] = Z3_get_sort(smt->z3, inputs->items[i]);
    unsigned count = (unsigned)inputs->count;
    Z3_func_decl function =
        Z3_mk_func_decl(smt->z3, Z3_mk_string_symbol(smt->z3, name), count, sorts, result);
    return Z3_mk_app(smt->z3, function, count, inputs->items);
}

static Z3_ast encode_index(const Encoder *encoder, const SymbolicState *state, const Expr *element)
{
    Z3_ast index = encode_value(encoder, state, element->operands[0]);
    if (encoder->accesses != NULL)
        ARRAY_PUSH(encoder->smt->arena, encoder->accesses, (ArrayAccess){element->symbol, index});
    return index;
}

static Z3_ast encode_name(const Encoder *encoder, const SymbolicState *state, const Expr *name)
{
    Smt *smt = encoder->smt;
    const Symbol *symbol = name->symbol;
    if (symbol->kind == SYMBOL_EXPR) {
        Terms inputs = parameter_inputs(encoder, state, name);
        return apply_unknown(smt, arena_format(smt->arena, "%s.expr", symbol->name), &inputs,
                             smt->integers);
    }
    Z3_ast cell = state->cells[symbol->number];
    if (symbol->kind == SYMBOL_ARRAY)
        return Z3_mk_select(smt->z3, cell, encode_index(encoder, state, name));
    return cell;
}

/* Of a term as a polynomial; over the limit if `effort` runs out first. */
static size_t degree_of(Z3_context z3, Z3_ast term, size_t *effort)
{
    if (*effort == 0)
        return DEGREE_LIMIT + 1;
    --*effort;
    Z3_app app = Z3_to_app(z3, term);
    Z3_decl_kind kind = Z3_get_decl_kind(z3, Z3_get_app_decl(z3, app));
    if (kind == Z3_OP_UNINTERPRETED)
        return 1;

    size_t degree = 0;
    for (unsigned i = 0; i < Z3_get_app_num_args(z3, app) && degree <= DEGREE_LIMIT; i++) {
        size_t part = degree_of(z3, Z3_get_app_arg(z3, app, i), effort);
        if (kind == Z3_OP_MUL)
            degree += part;
        else if (part > degree)
            degree = part;
    }
    return degree;
}

/* Z3 multiplies polynomials out, heedless of its limits, so thirty squarings would exhaust memory.
 * Past a modest degree, all that it is told is that a product depends on its factors. */
static Z3_ast encode_product(const Encoder *encoder, Z3_ast left, Z3_ast right)
{
    Smt *smt = encoder->smt;
    Z3_ast product = smt_multiply(smt, left, right);
    size_t effort = DEGREE_EFFORT;
    if (Z3_is_numeral_ast(smt->z3, left) || Z3_is_numeral_ast(smt->z3, right) ||
        degree_of(smt->z3, product, &effort) <= (encoder->stays_linear ? 1 : DEGREE_LIMIT))
        return product;
    Z3_ast factors[] = {left, right};
    return apply_unknown(smt, "$product.opaque", &(Terms){.items = factors, .count = 2},
                         smt->integers);
}

static Z3_ast encode_binary(const Encoder *encoder, const SymbolicState *state, const Expr *expr)
{
    Smt *smt = encoder->smt;
    Z3_ast left = encode_value(encoder, state, expr->operands[0]);
    Z3_ast right = encode_value(encoder, state, expr->operands[1]);
    switch (expr->kind) {
    case EXPR_MULTIPLY:
        return encode_product(encoder, left, right);
    case EXPR_ADD:
        return smt_add(smt, left, right);
    case EXPR_SUBTRACT:
        return smt_subtract(smt, left, right);
    case EXPR_LESS:
        return Z3_mk_lt(smt->z3, left, right);
    case EXPR_LESS_EQUAL:
        return Z3_mk_le(smt->z3, left, right);
    case EXPR_GREATER:
        return Z3_mk_gt(smt->z3, left, right);
    case EXPR_GREATER_EQUAL:
        return Z3_mk_ge(smt->z3, left, right);
    case EXPR_EQUAL:
        return smt_equal(smt, left, right);
    default:
        return smt_not(smt, smt_equal(smt, left, right));
    }
}

Z3_ast encode_value(const Encoder *encoder, const SymbolicState *state, const Expr *expr)
{
    Smt *smt = encoder->smt;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return smt_number(smt, expr->number);
    case EXPR_NAME:
        return encode_name(encoder, state, expr);
    case EXPR_NEGATE:
        return Z3_mk_unary_minus(smt->z3, encode_value(encoder, state, expr->operands[0]));
    case EXPR_MULTIPLY:
    case EXPR_ADD:
    case EXPR_SUBTRACT:
        return encode_binary(encoder, state, expr);
    default:
        return smt_choose(smt, encode_test(encoder, state, expr), smt_number(smt, 1),
                          smt_number(smt, 0));
    }
}

Z3_ast encode_test(const Encoder *encoder, const SymbolicState *state, const Expr *expr)
{
    Smt *smt = encoder->smt;
    if (expr->kind == EXPR_NOT)
        return smt_not(smt, encode_test(encoder, state, expr->operands[0]));
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        Z3_ast left = encode_test(encoder, state, expr->operands[0]);
        Z3_ast right = encode_test(encoder, state, expr->operands[1]);
        return expr->kind == EXPR_AND ? smt_and(smt, left, right) : smt_or(smt, left, right);
    }
    if (expr->kind >= EXPR_LESS && expr->kind <= EXPR_NOT_EQUAL)
        return encode_binary(encoder, state, expr);
    return smt_not(smt, smt_equal(smt, encode_value(encoder, state, expr), smt_number(smt, 0)));
}

void encode_call(const Encoder *encoder, SymbolicState *state, const Expr *call)
{
    Smt *smt = encoder->smt;
    Terms inputs = parameter_inputs(encoder, state, call);
    for (size_t i = 0; i < encoder_cell_count(encoder); i++) {
        const Symbol *part = i != rest_cell(encoder) ? encoder->symbols->items[i] : NULL;
        if (part != NULL &&
            (!symbol_is_storage(part) || rule_preserves(encoder->rule, call->symbol, part)))
            continue;
        const char *name = arena_format(smt->arena, "%s.%s.stmt", call->symbol->name,
                                        part != NULL ? part->name : rest_name);
        state->cells[i] = apply_unknown(smt, name, &inputs, Z3_get_sort(smt->z3, state->cells[i]));
    }
}

static void encode_assignment(const Encoder *encoder, SymbolicState *state, const Stmt *stmt)
{
    const Expr *target = stmt->target;
    Z3_ast *cell = &state->cells[target->symbol->number];
    Z3_ast value = encode_value(encoder, state, stmt->value);
    if (target->symbol->kind == SYMBOL_ARRAY)
        value = Z3_mk_store(encoder->smt->z3, *cell, encode_index(encoder, state, target), value);
    *cell = value;
}

static void encode_branch(const Encoder *encoder, SymbolicState *state, const Stmt *stmt)
{
    Smt *smt = encoder->smt;
    Z3_ast test = encode_test(encoder, state, stmt->value);
    SymbolicState taken = encoder_copy(encoder, state);
    encode_code(encoder, &taken, stmt->body);
    encode_code(encoder, state, stmt->otherwise);
    for (size_t i = 0; i < encoder_cell_count(encoder); i++)
        state->cells[i] = smt_choose(smt, test, taken.cells[i], state->cells[i]);
    state->known = smt_choose(smt, test, taken.known, state->known);
}

void encode_forgetting(const Encoder *encoder, SymbolicState *state, Statements code)
{
    Smt *smt = encoder->smt;
    Effects effects = effects_of(smt->arena, encoder->symbols, NULL, code);
    for (size_t i = 0; i < encoder->symbols->count; i++) {
        if (effects.writes[i])
            state->cells[i] = Z3_mk_fresh_const(smt->z3, encoder->symbols->items[i]->name,
                                                Z3_get_sort(smt->z3, state->cells[i]));
    }
}

void encode_assumption(const Encoder *encoder, SymbolicState *state, const Expr *test, bool holds)
{
    Smt *smt = encoder->smt;
    Z3_ast formula = encode_test(encoder, state, test);
    state->known = smt_and(smt, state->known, holds ? formula : smt_not(smt, formula));
}

static void encode_loop(const Encoder *encoder, SymbolicState *state, const Stmt *loop)
{
    if (encoder->rounds == 0)
        encode_forgetting(encoder, state, loop->body);
    /* A loop has no else branch, so as a branch it is one round or none. */
    for (size_t round = 0; round < encoder->rounds; round++)
        encode_branch(encoder, state, loop);
    encode_assumption(encoder, state, loop->value, false);
}

void encode_code(const Encoder *encoder, SymbolicState *state, Statements code)
{
    for (size_t i = 0; i < code.count; i++) {
        const Stmt *stmt = &code.items[i];
        if (stmt->kind == STMT_ASSIGN)
            encode_assignment(encoder, state, stmt);
        else if (stmt->kind == STMT_CALL)
            encode_call(encoder, state, stmt->target);
        else if (stmt->kind == STMT_IF)
            encode_branch(encoder, state, stmt);
        else
            encode_loop(encoder, state, stmt);
    }
}

Z3_ast encode_same_state(const Encoder *encoder, const SymbolicState *left,
                         const SymbolicState *right)
{
    Smt *smt = encoder->smt;
    Z3_ast same = smt_truth(smt, true);
    for (size_t i = 0; i < encoder_cell_count(encoder); i++) {
        if (i == rest_cell(encoder) || symbol_is_storage(encoder->symbols->items[i]))
            same = smt_and(smt, same, smt_equal(smt, left->cells[i], right->cells[i]));
    }
    return same;
}
