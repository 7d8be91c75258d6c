#include "pec/proof/assumptions.h"

/* A trigger must mention all that its axiom is quantified over, so take them from the trigger. */
static void collect_constants(Smt *smt, Z3_ast term, Terms *constants)
{
    Z3_app app = Z3_to_app(smt->z3, term);
    unsigned count = Z3_get_app_num_args(smt->z3, app);
    if (count == 0)
        terms_add_once(smt, constants, term);
    for (unsigned i = 0; i < count; i++)
        collect_constants(smt, Z3_get_app_arg(smt->z3, app, i), constants);
}

static void add_axiom(Smt *smt, const Terms *triggers, Z3_ast formula)
{
    Terms constants = {0};
    collect_constants(smt, triggers->items[0], &constants);
    smt_add_axiom(smt, smt_for_all(smt, &constants, triggers, formula));
}

/* Adds an index name for each argument, to stand for any value. */
static const Expr *use_with_any_arguments(Arena *arena, Symbols *symbols, const Symbol *parameter)
{
    const Expr *arguments[ARGUMENT_LIMIT] = {0};
    for (size_t i = 0; i < parameter->arity; i++)
        arguments[i] = expr_name(arena, symbols_add_fresh(symbols, "$argument", SYMBOL_INDEX));
    return expr_apply(arena, parameter, arguments, parameter->arity);
}

static void assume_preserved(const Encoder *of_rule, const Condition *condition)
{
    Smt *smt = of_rule->smt;
    Symbols *symbols = symbols_copy(smt->arena, of_rule->symbols);
    const Expr *call = use_with_any_arguments(smt->arena, symbols, condition->subject);
    const Expr *value = use_with_any_arguments(smt->arena, symbols, condition->object);

    Encoder encoder = {.smt = smt, .symbols = symbols, .rule = of_rule->rule};
    SymbolicState state = encoder_state(&encoder, "any");
    Z3_ast earlier = encode_value(&encoder, &state, value);
    encode_call(&encoder, &state, call);
    Z3_ast later = encode_value(&encoder, &state, value);
    add_axiom(smt, &(Terms){.items = &later, .count = 1}, smt_equal(smt, later, earlier));
}

static void assume_commuting(const Encoder *encoder, const Condition *condition)
{
    Smt *smt = encoder->smt;
    SymbolicState start = encoder_state(encoder, "any");
    SymbolicState ends[2];
    Terms triggers = {0};
    for (size_t order = 0; order < 2; order++) {
        ends[order] = encoder_copy(encoder, &start);
        encode_call(encoder, &ends[order], condition->calls[order]);
        encode_call(encoder, &ends[order], condition->calls[1 - order]);
        /* Every statement may change the rest, so its term nests both calls. */
        terms_add_once(smt, &triggers, ends[order].cells[encoder_cell_count(encoder) - 1]);
    }
    Z3_ast guard = encode_test(encoder, &start, condition->test);
    Z3_ast same = encode_same_state(encoder, &ends[0], &ends[1]);
    add_axiom(smt, &triggers, Z3_mk_implies(smt->z3, guard, same));
}

void assume_axioms(const Encoder *encoder)
{
    for (size_t i = 0; i < encoder->rule->conditions.count; i++) {
        const Condition *condition = &encoder->rule->conditions.items[i];
        if (condition->kind == CONDITION_COMMUTES)
            assume_commuting(encoder, condition);
        else if (condition->kind == CONDITION_NOMOD && condition->object->kind == SYMBOL_EXPR)
            assume_preserved(encoder, condition);
    }
}

Terms entry_facts(const Encoder *encoder, const SymbolicState *state)
{
    Terms facts = {0};
    for (size_t i = 0; i < encoder->rule->conditions.count; i++) {
        const Condition *condition = &encoder->rule->conditions.items[i];
        if (condition->kind == CONDITION_ENTRY)
            ARRAY_PUSH(encoder->smt->arena, &facts, encode_test(encoder, state, condition->test));
    }
    return facts;
}
