#include "pec/rewrite/establish.h"

#include "pec/language/effects.h"
#include "pec/language/print.h"
#include "pec/smt/conditions.h"
#include "pec/smt/loops.h"

void establish_constants(Smt *smt, const Program *program, Match *match)
{
    const Rule *rule = match->bindings.rule;
    Symbols *symbols = symbols_copy(smt->arena, program->symbols);
    Bindings open = bindings_copy(smt->arena, &match->bindings);
    for (size_t i = 0; i < rule->symbols->count; i++) {
        if (!open.items[i].bound && rule->symbols->items[i]->kind == SYMBOL_CONST)
            open.items[i].expr =
                expr_name(smt->arena, symbols_add_fresh(symbols, "$", SYMBOL_CONST));
    }
    if (symbols->count == program->symbols->count)
        return;

    Encoder encoder = {.smt = smt, .symbols = symbols};
    SymbolicState state = site_entry_state(&encoder, program->code, match->site);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_ENTRY)
            encode_assumption(&encoder, &state,
                              instantiate_expr(smt->arena, &open, condition->test), true);
    }

    /* These are only proposals: the conditions are checked afterwards like any others. */
    ModelSearch search = smt_find_model(smt, state.known);
    bool found = search == MODEL_FOUND;
    match->lacks_constants = search == MODEL_IMPOSSIBLE;
    for (size_t i = 0; i < rule->symbols->count; i++) {
        int64_t value = 0;
        if (open.items[i].bound || open.items[i].expr == NULL)
            continue;
        if (!found ||
            !smt_model_number(smt, encode_value(&encoder, &state, open.items[i].expr), &value))
            value = 0;
        match->bindings.items[i] = (Binding){.bound = true, .expr = expr_number(smt->arena, value)};
    }
}

/* The proof passed arguments by value, and the rewrite puts their text into the statement. */
static const char *object_to_call(Smt *smt, const Bindings *bindings, const Expr *call)
{
    Statements code = binding_of(bindings, call->symbol)->code;
    Effects statement = effects_of(smt->arena, bindings->symbols, NULL, code);
    for (size_t i = 0; i < call->operand_count; i++) {
        const Expr *value = instantiate_expr(smt->arena, bindings, call->operands[i]);
        Effects argument = effects_of(smt->arena, bindings->symbols, value, (Statements){0});
        const Symbol *written = effects_flow(&statement, &argument);
        if (written != NULL)
            return arena_format(smt->arena, "%s writes %s, which its argument reads",
                                expr_text(smt->arena, call), written->name);
    }
    return NULL;
}

static const char *object_to_statements(Smt *smt, const Bindings *bindings)
{
    const Rule *rule = bindings->rule;
    ExprList nodes = rule_list_nodes(smt->arena, rule);
    for (size_t i = 0; i < nodes.count; i++) {
        const Expr *node = nodes.items[i];
        bool is_call = node->kind == EXPR_NAME && node->symbol->kind == SYMBOL_STMT;
        const char *objection = is_call ? object_to_call(smt, bindings, node) : NULL;
        if (objection != NULL)
            return objection;
    }
    for (size_t i = 0; i < rule->symbols->count; i++) {
        if (!code_terminates(smt, bindings->symbols, bindings->items[i].code))
            return arena_format(smt->arena, "%s must terminate, and has a loop that may not",
                                rule->symbols->items[i]->name);
    }
    return NULL;
}

/* Inside a loop the site is reached again after 'after' has run, so the facts must hold in the
 * rewritten program, whose dead variables may differ from the original's. */
static const char *object_to_entry(Smt *smt, const Match *match, Statements rewritten,
                                   const Expr *test)
{
    Encoder encoder = {.smt = smt, .symbols = match->bindings.symbols};
    SymbolicState state = site_entry_state(&encoder, rewritten, match->site);
    const Expr *fact = instantiate_expr(smt->arena, &match->bindings, test);
    if (smt_implies(smt, state.known, encode_test(&encoder, &state, fact), NULL))
        return NULL;
    if (match->lacks_constants)
        return "no choice of constants meets the entry conditions here";
    return arena_format(smt->arena, "%s may be false here", expr_text(smt->arena, fact));
}

static const char *object_to_dead(Smt *smt, const Program *program, const Match *match,
                                  const Symbol *parameter)
{
    const Symbol *place = binding_of(&match->bindings, parameter)->symbol;
    if (!site_live_after(smt->arena, program, match->site)[place->number])
        return NULL;
    return arena_format(smt->arena, "%s is %s", place->name,
                        symbol_is_listed(&program->outputs, place)
                            ? "an output (a first line such as 'live a, b;' lists them)"
                            : "read later");
}

Objection establish_conditions(Smt *smt, const Program *program, const Match *match,
                               Statements rewritten)
{
    const Rule *rule = match->bindings.rule;
    const char *reason = object_to_statements(smt, &match->bindings);
    if (reason != NULL)
        return (Objection){reason, 0};

    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_ENTRY)
            reason = object_to_entry(smt, match, rewritten, condition->test);
        else if (condition->kind == CONDITION_DEAD)
            reason = object_to_dead(smt, program, match, condition->subject);
        else
            reason = condition_objection(smt, &match->bindings, condition);
        if (reason != NULL)
            return (Objection){arena_format(smt->arena, "condition %s failed: %s",
                                            condition_text(smt->arena, condition), reason),
                               i + 1};
    }
    return (Objection){0};
}
