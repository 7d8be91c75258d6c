#include "pec/refute/shrink.h"

enum {
    ATTEMPT_LIMIT = 1500,
    STEP_LIMIT = 5000000,
};

typedef ARRAY(Statements) Codes;

typedef struct {
    Referee *referee;
    const World *world;
    Arena *arena;
    Arena scratch;
    Counterexample *best;
    size_t attempts;
    size_t first_step;
} Shrinker;

static ExprList simpler_exprs(Arena *arena, const Expr *expr);

static ExprList with_simpler_operand(Arena *arena, const Expr *expr)
{
    ExprList simpler = {0};
    for (size_t i = 0; i < expr->operand_count; i++) {
        ExprList choices = simpler_exprs(arena, expr->operands[i]);
        const Expr **operands =
            arena_copy(arena, expr->operands, expr->operand_count, sizeof *operands);
        for (size_t j = 0; j < choices.count; j++) {
            operands[i] = choices.items[j];
            ARRAY_PUSH(arena, &simpler, expr_with_operands(arena, expr, operands));
        }
    }
    return simpler;
}

static ExprList simpler_exprs(Arena *arena, const Expr *expr)
{
    ExprList simpler = {0};
    for (int64_t number = 0; number <= 2; number++) {
        if (expr->kind != EXPR_NUMBER || expr->number > number)
            ARRAY_PUSH(arena, &simpler, expr_number(arena, number));
    }
    if (expr->number > 3) {
        ARRAY_PUSH(arena, &simpler, expr_number(arena, expr->number / 2));
        ARRAY_PUSH(arena, &simpler, expr_number(arena, expr->number - 1));
    }
    for (size_t i = 0; i < expr->operand_count; i++)
        ARRAY_PUSH(arena, &simpler, expr->operands[i]);
    ExprList deeper = with_simpler_operand(arena, expr);
    for (size_t i = 0; i < deeper.count; i++)
        ARRAY_PUSH(arena, &simpler, deeper.items[i]);
    return simpler;
}

static void offer_statement(Arena *arena, Codes *simpler, Statements code, size_t index, Stmt stmt)
{
    ARRAY_PUSH(arena, simpler, code_splice(arena, code, index, index + 1, (Statements){&stmt, 1}));
}

static Codes simpler_codes(Arena *arena, Statements code)
{
    Codes simpler = {0};
    for (size_t i = 0; i < code.count; i++) {
        const Stmt *stmt = &code.items[i];
        ARRAY_PUSH(arena, &simpler, code_splice(arena, code, i, i + 1, stmt->body));

        Stmt changed = *stmt;
        ExprList values = simpler_exprs(arena, stmt->value);
        for (size_t j = 0; j < values.count; j++) {
            changed.value = values.items[j];
            offer_statement(arena, &simpler, code, i, changed);
        }
        changed = *stmt;
        ExprList targets =
            stmt->target != NULL ? with_simpler_operand(arena, stmt->target) : (ExprList){0};
        for (size_t j = 0; j < targets.count; j++) {
            changed.target = targets.items[j];
            offer_statement(arena, &simpler, code, i, changed);
        }
        changed = *stmt;
        Codes bodies = simpler_codes(arena, stmt->body);
        for (size_t j = 0; j < bodies.count; j++) {
            changed.body = bodies.items[j];
            offer_statement(arena, &simpler, code, i, changed);
        }
    }
    return simpler;
}

static bool try_trial(Shrinker *shrinker, const RuleTrial *trial)
{
    if (++shrinker->attempts > ATTEMPT_LIMIT ||
        shrinker->referee->steps - shrinker->first_step > STEP_LIMIT)
        return false;
    Counterexample found;
    arena_reset(&shrinker->scratch);
    if (!trial_refutes(shrinker->referee, &shrinker->scratch, trial, &found))
        return false;
    /* Two different values say more than a loop that never ends. */
    if (found.endless != SIDE_COUNT && shrinker->best->endless == SIDE_COUNT)
        return false;
    *shrinker->best = found;
    return true;
}

static bool try_binding(Shrinker *shrinker, size_t parameter, Binding binding)
{
    RuleTrial trial = shrinker->best->trial;
    trial.bindings = bindings_copy(shrinker->arena, &trial.bindings);
    binding.bound = true;
    trial.bindings.items[parameter] = binding;
    return try_trial(shrinker, &trial);
}

static bool shrink_binding(Shrinker *shrinker, size_t parameter)
{
    Binding binding = shrinker->best->trial.bindings.items[parameter];
    const Symbol *namesake = shrinker->world->namesakes[parameter];
    if (binding.symbol != NULL)
        return binding.symbol != namesake &&
               try_binding(shrinker, parameter, (Binding){.symbol = namesake});

    ExprList exprs =
        binding.expr != NULL ? simpler_exprs(shrinker->arena, binding.expr) : (ExprList){0};
    for (size_t i = 0; i < exprs.count; i++) {
        if (try_binding(shrinker, parameter, (Binding){.expr = exprs.items[i]}))
            return true;
    }
    Codes codes = simpler_codes(shrinker->arena, binding.code);
    for (size_t i = 0; i < codes.count; i++) {
        if (try_binding(shrinker, parameter, (Binding){.code = codes.items[i]}))
            return true;
    }
    return false;
}

static bool try_start_value(Shrinker *shrinker, size_t index, int64_t value)
{
    RuleTrial trial = shrinker->best->trial;
    Cells *start = &trial.start;
    start->items = arena_copy(shrinker->arena, start->items, start->count, sizeof *start->items);
    start->items[index].value = value;
    return try_trial(shrinker, &trial);
}

static bool shrink_start_value(Shrinker *shrinker, size_t index)
{
    int64_t value = shrinker->best->trial.start.items[index].value;
    return value != 0 && (try_start_value(shrinker, index, 0) ||
                          (value != 1 && try_start_value(shrinker, index, 1)) ||
                          (value / 2 > 1 && try_start_value(shrinker, index, value / 2)));
}

/* Leaves one entry for each cell that is not 0. */
static void tidy_start(Arena *arena, RuleTrial *trial)
{
    const Symbols *symbols = trial->bindings.symbols;
    Execution start = execution_start(arena, symbols, &trial->start, 0);
    trial->start = (Cells){0};
    for (size_t i = 0; i < symbols->count; i++) {
        if (start.scalars[i] != 0)
            ARRAY_PUSH(arena, &trial->start, (Cell){symbols->items[i], 0, start.scalars[i]});
    }
    for (size_t i = 0; i < start.elements.count; i++) {
        if (start.elements.items[i].value != 0)
            ARRAY_PUSH(arena, &trial->start, start.elements.items[i]);
    }
}

void counterexample_shrink(Referee *referee, const World *world, Counterexample *found)
{
    Shrinker shrinker = {
        .referee = referee,
        .world = world,
        .arena = referee->smt->arena,
        .best = found,
        .first_step = referee->steps,
    };
    for (bool shrank = true; shrank;) {
        shrank = false;
        tidy_start(shrinker.arena, &found->trial);
        for (size_t i = 0; i < found->trial.start.count; i++)
            shrank |= shrink_start_value(&shrinker, i);
        for (size_t i = 0; i < world->rule->symbols->count; i++)
            shrank |= shrink_binding(&shrinker, i);
    }
    arena_free(&shrinker.scratch);
}
