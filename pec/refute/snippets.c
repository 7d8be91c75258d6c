/* Each random choice is a statement of its own, because C leaves the order of arguments open and a
 * seed must give the same snippet with every compiler. */
#include "pec/refute/snippets.h"

#include "base/memory.h"

static bool chance(const SnippetMaker *maker, double probability)
{
    return random_chance(maker->random, probability);
}

static const Symbol *pick(const SnippetMaker *maker, const SymbolList *list)
{
    return list->items[random_below(maker->random, list->count)];
}

int64_t snippet_number(const SnippetMaker *maker)
{
    if (maker->landmark != 0 && chance(maker, 0.4)) {
        static const int64_t multiples[] = {1, 1, 1, 1, 1, 1, 2, -1};
        int64_t near =
            maker->landmark * multiples[random_below(maker->random, COUNT_OF(multiples))];
        return near + (int64_t)random_below(maker->random, 4) - 1;
    }
    if (chance(maker, 0.2))
        return 0;
    int64_t magnitude = (int64_t)random_below(maker->random, maker->spread);
    return chance(maker, 0.12) ? -magnitude : magnitude;
}

const Expr *snippet_constant(const SnippetMaker *maker)
{
    return expr_number(maker->arena, snippet_number(maker));
}

const Expr *snippet_index(const SnippetMaker *maker)
{
    const Expr *sum = NULL;
    for (size_t i = 0; i < maker->holes.count; i++) {
        if (chance(maker, maker->holes.count == 1 ? 0.1 : 0.3))
            continue;
        const Expr *term = expr_name(maker->arena, maker->holes.items[i]);
        if (chance(maker, 0.1))
            term = expr_binary(maker->arena, EXPR_MULTIPLY, expr_number(maker->arena, 2), term);
        ExprKind sign = chance(maker, 0.7) ? EXPR_ADD : EXPR_SUBTRACT;
        sum = sum != NULL ? expr_binary(maker->arena, sign, sum, term) : term;
    }
    if (sum == NULL) {
        const Symbol *symbol = chance(maker, 0.5) ? pick(maker, &maker->readable) : NULL;
        if (symbol == NULL || symbol->kind != SYMBOL_VAR)
            return snippet_constant(maker);
        sum = expr_name(maker->arena, symbol);
    }
    if (chance(maker, 0.6))
        return sum;
    ExprKind sign = chance(maker, 0.5) ? EXPR_ADD : EXPR_SUBTRACT;
    return expr_binary(maker->arena, sign, sum, snippet_constant(maker));
}

static const Expr *place(const SnippetMaker *maker, const Symbol *symbol)
{
    if (symbol->kind != SYMBOL_ARRAY)
        return expr_name(maker->arena, symbol);
    const Expr *index = snippet_index(maker);
    return expr_apply(maker->arena, symbol, &index, 1);
}

static const Expr *variable_part(const SnippetMaker *maker)
{
    bool takes_hole = maker->holes.count > 0 && chance(maker, 0.5);
    return place(maker, pick(maker, takes_hole ? &maker->holes : &maker->readable));
}

static const Expr *operation(const SnippetMaker *maker, const ExprKind *kinds, size_t count)
{
    ExprKind kind = kinds[random_below(maker->random, count)];
    const Expr *left = variable_part(maker);
    const Expr *right = chance(maker, 0.6) ? snippet_constant(maker) : variable_part(maker);
    if (chance(maker, 0.3))
        return expr_binary(maker->arena, kind, right, left);
    return expr_binary(maker->arena, kind, left, right);
}

static const Expr *comparison(const SnippetMaker *maker)
{
    static const ExprKind kinds[] = {EXPR_LESS, EXPR_LESS, EXPR_EQUAL, EXPR_EQUAL, EXPR_NOT_EQUAL};
    return operation(maker, kinds, COUNT_OF(kinds));
}

const Expr *snippet_expr(const SnippetMaker *maker)
{
    static const ExprKind kinds[] = {EXPR_ADD, EXPR_ADD, EXPR_SUBTRACT, EXPR_SUBTRACT,
                                     EXPR_MULTIPLY};
    double form = random_fraction(maker->random);
    if (form < 0.15)
        return snippet_constant(maker);
    if (form < 0.5)
        return variable_part(maker);
    if (form < 0.8)
        return operation(maker, kinds, COUNT_OF(kinds));
    if (form < 0.93)
        return comparison(maker);
    const Expr *left = snippet_expr(maker);
    return expr_binary(maker->arena, EXPR_ADD, left, snippet_expr(maker));
}

static Stmt assignment(const SnippetMaker *maker)
{
    Arena *arena = maker->arena;
    const Expr *target = place(maker, pick(maker, &maker->writable));
    double form = random_fraction(maker->random);
    if (form < 0.3)
        return stmt_step(arena, target, form < 0.24 ? EXPR_ADD : EXPR_SUBTRACT);
    if (form < 0.45)
        return stmt_assign(target, snippet_constant(maker));

    const Expr *value = snippet_expr(maker);
    if (form < 0.8)
        return stmt_assign(target, value);
    /* Sums commute with each other; with the doubling they do not. */
    const Expr *old =
        form < 0.9 ? target : expr_binary(arena, EXPR_MULTIPLY, expr_number(arena, 2), target);
    return stmt_assign(target, expr_binary(arena, EXPR_ADD, old, value));
}

Stmt snippet_guarded(Arena *arena, const Expr *test, Stmt stmt)
{
    return (Stmt){
        .kind = STMT_IF, .value = test, .body = {arena_copy(arena, &stmt, 1, sizeof stmt), 1}};
}

Stmt snippet_statement(const SnippetMaker *maker)
{
    Stmt stmt = assignment(maker);
    return chance(maker, 0.12) ? snippet_guarded(maker->arena, comparison(maker), stmt) : stmt;
}
