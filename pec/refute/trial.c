#include "pec/refute/trial.h"

#include "base/random.h"
#include "pec/smt/conditions.h"
#include "pec/smt/loops.h"

enum {
    PATIENCE = 8, /* times more rounds for a side that is still looping when the other has ended */
    COMMUTING_SAMPLES = 48,
};

SymbolList trial_outputs(Arena *arena, const Bindings *bindings)
{
    const Rule *rule = bindings->rule;
    bool *dead = ARENA_NEW(arena, bool, bindings->symbols->count);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_DEAD)
            dead[binding_of(bindings, condition->subject)->symbol->number] = true;
    }
    SymbolList outputs = {0};
    for (size_t i = 0; i < bindings->symbols->count; i++) {
        if (symbol_is_storage(bindings->symbols->items[i]) && !dead[i])
            ARRAY_PUSH(arena, &outputs, bindings->symbols->items[i]);
    }
    return outputs;
}

bool commutes_covers(Arena *arena, const Bindings *bindings, const Condition *condition,
                     const ConcreteCall *first, const ConcreteCall *second)
{
    const Symbols *names = bindings->rule->symbols;
    const ConcreteCall *calls[] = {first, second};
    Execution guard = execution_start(arena, names, &(Cells){0}, 0);
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i]->kind == SYMBOL_CONST)
            guard.scalars[i] = execution_evaluate(&guard, bindings->items[i].expr);
    }

    bool *assigned = ARENA_NEW(arena, bool, names->count);
    for (size_t turn = 0; turn < 2; turn++) {
        const Expr *pattern = condition->calls[turn];
        if (pattern->symbol != calls[turn]->parameter)
            return false;
        for (size_t i = 0; i < pattern->operand_count; i++) {
            size_t index = pattern->operands[i]->symbol->number;
            if (assigned[index] && guard.scalars[index] != calls[turn]->arguments[i])
                return false;
            assigned[index] = true;
            guard.scalars[index] = calls[turn]->arguments[i];
        }
    }
    return execution_evaluate(&guard, condition->test) != 0;
}

static void run_call(Execution *execution, const Bindings *bindings, const ConcreteCall *call)
{
    for (size_t i = 0; i < ARGUMENT_LIMIT; i++)
        execution->scalars[i] = call->arguments[i];
    execution_run(execution, binding_of(bindings, call->parameter)->code);
}

static bool order_matters(Arena *arena, const RuleTrial *trial, const ConcreteCall *calls)
{
    const Symbols *symbols = trial->bindings.symbols;
    Execution runs[2];
    for (size_t order = 0; order < 2; order++) {
        runs[order] = execution_start(arena, symbols, &trial->start, 0);
        run_call(&runs[order], &trial->bindings, &calls[order]);
        run_call(&runs[order], &trial->bindings, &calls[1 - order]);
    }
    SymbolList places = {0};
    for (size_t i = ARGUMENT_LIMIT; i < symbols->count; i++)
        ARRAY_PUSH(arena, &places, symbols->items[i]);
    Difference difference;
    return executions_differ(&runs[0], &runs[1], &places, &difference);
}

/* Most random statements fail to commute in plain sight, and that is far cheaper to see by running
 * them than by asking the solver. */
static bool visibly_breaks(Arena *arena, const RuleTrial *trial, const Condition *commutes)
{
    Random random = {0};
    for (size_t sample = 0; sample < COMMUTING_SAMPLES; sample++) {
        ConcreteCall calls[2] = {{.parameter = commutes->calls[0]->symbol},
                                 {.parameter = commutes->calls[1]->symbol}};
        for (size_t turn = 0; turn < 2; turn++) {
            for (size_t i = 0; i < calls[turn].parameter->arity; i++)
                calls[turn].arguments[i] = (int64_t)random_below(&random, 3 + sample / 8) - 1;
        }
        if (commutes_covers(arena, &trial->bindings, commutes, &calls[0], &calls[1]) &&
            order_matters(arena, trial, calls))
            return true;
    }
    return false;
}

static bool meets_entry(Arena *arena, const RuleTrial *trial)
{
    const Rule *rule = trial->bindings.rule;
    Execution start = execution_start(arena, trial->bindings.symbols, &trial->start, 0);
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind != CONDITION_ENTRY)
            continue;
        const Expr *fact = instantiate_expr(arena, &trial->bindings, condition->test);
        if (execution_evaluate(&start, fact) == 0)
            return false;
    }
    return start.status == EXECUTION_FINE;
}

static bool meets_other_conditions(Referee *referee, Arena *arena, const RuleTrial *trial)
{
    const Rule *rule = trial->bindings.rule;
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition->kind == CONDITION_COMMUTES && visibly_breaks(arena, trial, condition))
            return false;
    }
    for (size_t i = 0; i < rule->conditions.count; i++) {
        const Condition *condition = &rule->conditions.items[i];
        if (condition_objection(referee->smt, &trial->bindings, condition) != NULL) {
            referee->dismissals++;
            return false;
        }
    }
    return true;
}

static Execution run_side(Referee *referee, Arena *arena, const RuleTrial *trial, Side side,
                          size_t round_limit)
{
    const Bindings *bindings = &trial->bindings;
    Execution execution = execution_start(arena, bindings->symbols, &trial->start, round_limit);
    execution_run(&execution,
                  instantiate_code(arena, bindings, bindings->rule->sides[side], PASS_BY_VALUE));
    referee->steps += execution.steps;
    return execution;
}

bool trial_refutes(Referee *referee, Arena *arena, const RuleTrial *trial, Counterexample *found)
{
    if (!meets_entry(arena, trial))
        return false;
    Execution runs[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        runs[side] = run_side(referee, arena, trial, side, trial->round_limit);

    Side slower = runs[SIDE_BEFORE].status != EXECUTION_FINE ? SIDE_BEFORE : SIDE_AFTER;
    if (runs[1 - slower].status != EXECUTION_FINE)
        return false;
    if (runs[slower].status == EXECUTION_STILL_LOOPING)
        runs[slower] = run_side(referee, arena, trial, slower, PATIENCE * trial->round_limit);
    if (runs[slower].status == EXECUTION_ABANDONED)
        return false;

    *found = (Counterexample){.trial = *trial, .endless = slower};
    if (runs[slower].status == EXECUTION_FINE) {
        SymbolList outputs = trial_outputs(arena, &trial->bindings);
        found->endless = SIDE_COUNT;
        if (!executions_differ(&runs[0], &runs[1], &outputs, &found->difference)) {
            referee->agreements++;
            return false;
        }
    } else if (!execution_never_ends(referee->smt, &runs[slower])) {
        referee->dismissals++;
        return false;
    }
    return meets_other_conditions(referee, arena, trial);
}
