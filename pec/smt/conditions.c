#include "pec/smt/conditions.h"

#include "pec/language/effects.h"
#include "pec/smt/encoder.h"

static Effects effects_of_parameter(Arena *arena, const Bindings *bindings, const Symbol *parameter)
{
    const Binding *binding = binding_of(bindings, parameter);
    const Expr *expr = binding->symbol != NULL ? expr_name(arena, binding->symbol) : binding->expr;
    return effects_of(arena, bindings->symbols, expr, binding->code);
}

static const char *object_to_nouse(Smt *smt, const Bindings *bindings, const Condition *condition)
{
    Effects effects = effects_of_parameter(smt->arena, bindings, condition->subject);
    const Symbol *place = binding_of(bindings, condition->object)->symbol;
    if (!effects.reads[place->number] && !effects.writes[place->number])
        return NULL;
    return arena_format(smt->arena, "%s %s %s", condition->subject->name,
                        effects.writes[place->number] ? "writes" : "reads", place->name);
}

/* Runs `code` with the holes as they are in `arguments`, and then puts the holes back. */
static void run_with_arguments(const Encoder *encoder, SymbolicState *state, Statements code,
                               const SymbolicState *arguments)
{
    SymbolicState saved = encoder_copy(encoder, state);
    for (size_t i = 0; i < ARGUMENT_LIMIT; i++)
        state->cells[i] = arguments->cells[i];
    encode_code(encoder, state, code);
    for (size_t i = 0; i < ARGUMENT_LIMIT; i++)
        state->cells[i] = saved.cells[i];
}

static const char *object_to_nomod(Smt *smt, const Bindings *bindings, const Condition *condition)
{
    Effects writer = effects_of_parameter(smt->arena, bindings, condition->subject);
    Effects reader = effects_of_parameter(smt->arena, bindings, condition->object);
    const Symbol *written = effects_flow(&writer, &reader);
    if (written == NULL)
        return NULL;

    /* The value may survive all the same, as a[0] does a store to a[1]. */
    Encoder encoder = {.smt = smt, .symbols = bindings->symbols};
    SymbolicState start = encoder_state(&encoder, "start");
    SymbolicState arguments = encoder_state(&encoder, "argument");
    SymbolicState end = encoder_copy(&encoder, &start);
    run_with_arguments(&encoder, &end, binding_of(bindings, condition->subject)->code, &arguments);

    const Expr *value = binding_of(bindings, condition->object)->expr;
    Z3_ast same = value != NULL
                      ? smt_equal(smt, encode_value(&encoder, &start, value),
                                  encode_value(&encoder, &end, value))
                      : smt_equal(smt, start.cells[written->number], end.cells[written->number]);
    if (smt_implies(smt, end.known, same, NULL))
        return NULL;
    return arena_format(smt->arena, "%s writes %s", condition->subject->name, written->name);
}

/* A state of the rule's own names, in which the index names are free and the constants bound. */
static SymbolicState guard_state(const Encoder *of_rule, const Encoder *of_code,
                                 const Bindings *bindings, const SymbolicState *state)
{
    SymbolicState indices = encoder_state(of_rule, "index");
    for (size_t i = 0; i < of_rule->symbols->count; i++) {
        if (of_rule->symbols->items[i]->kind == SYMBOL_CONST && bindings->items[i].bound)
            indices.cells[i] = encode_value(of_code, state, bindings->items[i].expr);
    }
    return indices;
}

static bool orders_agree(Smt *smt, const Bindings *bindings, const Condition *condition)
{
    Encoder encoder = {.smt = smt, .symbols = bindings->symbols};
    Encoder of_rule = {.smt = smt, .symbols = bindings->rule->symbols};
    SymbolicState start = encoder_state(&encoder, "start");
    SymbolicState indices = guard_state(&of_rule, &encoder, bindings, &start);

    Z3_ast premise = encode_test(&of_rule, &indices, condition->test);
    SymbolicState ends[2];
    for (size_t order = 0; order < 2; order++) {
        ends[order] = encoder_copy(&encoder, &start);
        for (size_t turn = 0; turn < 2; turn++) {
            const Expr *call = condition->calls[order ^ turn];
            SymbolicState arguments = encoder_copy(&encoder, &start);
            for (size_t i = 0; i < call->operand_count; i++)
                arguments.cells[i] = encode_value(&of_rule, &indices, call->operands[i]);
            run_with_arguments(&encoder, &ends[order], binding_of(bindings, call->symbol)->code,
                               &arguments);
        }
        premise = smt_and(smt, premise, ends[order].known);
    }
    return smt_implies(smt, premise, encode_same_state(&encoder, &ends[0], &ends[1]), NULL);
}

static const char *object_to_commutes(Smt *smt, const Bindings *bindings,
                                      const Condition *condition)
{
    Effects first = effects_of_parameter(smt->arena, bindings, condition->calls[0]->symbol);
    Effects second = effects_of_parameter(smt->arena, bindings, condition->calls[1]->symbol);
    if (effects_independent(&first, &second) || orders_agree(smt, bindings, condition))
        return NULL;
    return "the two orders may end in different states";
}

const char *condition_objection(Smt *smt, const Bindings *bindings, const Condition *condition)
{
    if (condition->kind == CONDITION_NOUSE)
        return object_to_nouse(smt, bindings, condition);
    if (condition->kind == CONDITION_NOMOD)
        return object_to_nomod(smt, bindings, condition);
    if (condition->kind == CONDITION_COMMUTES)
        return object_to_commutes(smt, bindings, condition);
    if (condition->kind != CONDITION_DISTINCT)
        return NULL;

    const Symbol *place = binding_of(bindings, condition->subject)->symbol;
    if (place != binding_of(bindings, condition->object)->symbol)
        return NULL;
    return arena_format(smt->arena, "both are %s", place->name);
}
