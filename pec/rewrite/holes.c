#include "pec/rewrite/holes.h"

typedef struct {
    Arena *arena;
    const Symbols *symbols;
    const Expr *arguments[ARGUMENT_LIMIT];
    bool found[ARGUMENT_LIMIT];
} Punch;

static const Expr *hole_for_argument(void *context, const Expr *expr)
{
    Punch *punch = context;
    for (size_t i = 0; i < ARGUMENT_LIMIT; i++) {
        if (expr_equal(punch->arguments[i], expr)) {
            punch->found[i] = true;
            return expr_name(punch->arena, punch->symbols->items[i]);
        }
    }
    return NULL;
}

static bool mentions_any(const Expr *expr, const bool *marked)
{
    for (size_t i = 0; i < expr->operand_count; i++) {
        if (mentions_any(expr->operands[i], marked))
            return true;
    }
    return expr->symbol != NULL && marked[expr->symbol->number];
}

static bool punch_one(Arena *arena, Bindings *bindings, const Expr *use, const bool *guessed)
{
    Punch punch = {.arena = arena, .symbols = bindings->symbols};
    for (size_t i = 0; i < use->operand_count; i++)
        punch.arguments[i] = instantiate_expr(arena, bindings, use->operands[i]);

    Binding *binding = binding_of(bindings, use->symbol);
    if (binding->expr != NULL)
        binding->expr = expr_replace(arena, binding->expr, hole_for_argument, &punch);
    binding->code = code_replace(arena, binding->code, hole_for_argument, &punch);
    for (size_t i = 0; i < use->operand_count; i++) {
        if (!punch.found[i] && mentions_any(use->operands[i], guessed))
            return false;
    }
    return true;
}

static bool has_arguments_ready(const Expr *use, const bool *unready)
{
    for (size_t i = 0; i < use->operand_count; i++) {
        if (mentions_any(use->operands[i], unready))
            return false;
    }
    return true;
}

bool holes_punch(Arena *arena, Bindings *bindings, const Expr *const *uses, const bool *guessed)
{
    size_t count = bindings->rule->symbols->count;
    bool *unready = ARENA_NEW(arena, bool, count);
    size_t waiting = 0;
    for (size_t i = 0; i < count; i++) {
        unready[i] = uses[i] != NULL || !bindings->items[i].bound;
        waiting += uses[i] != NULL;
    }

    /* An argument may use a parameter that has arguments of its own, which must come first. */
    for (size_t pass = 0; pass < count && waiting > 0; pass++) {
        for (size_t i = 0; i < count; i++) {
            if (uses[i] == NULL || !unready[i] || !has_arguments_ready(uses[i], unready))
                continue;
            if (!punch_one(arena, bindings, uses[i], guessed))
                return false;
            unready[i] = false;
            waiting--;
        }
    }
    return waiting == 0;
}
