#include "pec/language/bindings.h"

#include "pec/language/print.h"

typedef struct {
    const Expr *items[ARGUMENT_LIMIT];
} Operands;

Bindings bindings_create(Arena *arena, const Rule *rule, const Symbols *symbols)
{
    return (Bindings){rule, symbols, ARENA_NEW(arena, Binding, rule->symbols->count)};
}

Bindings bindings_copy(Arena *arena, const Bindings *bindings)
{
    Bindings copy = *bindings;
    copy.items = arena_copy(arena, copy.items, copy.rule->symbols->count, sizeof *copy.items);
    return copy;
}

Binding *binding_of(const Bindings *bindings, const Symbol *parameter)
{
    return &bindings->items[parameter->number];
}

Binding binding_from_expr(const Symbol *parameter, const Expr *expr)
{
    if (symbol_is_storage(parameter)) {
        bool fits = expr->kind == EXPR_NAME && expr->symbol->kind == parameter->kind;
        return (Binding){.bound = fits, .symbol = expr->symbol};
    }
    return (Binding){.bound = parameter->kind == SYMBOL_EXPR || expr_is_constant(expr),
                     .expr = expr};
}

static const Expr *fill_hole(void *context, const Expr *expr)
{
    const Operands *arguments = context;
    bool is_hole = expr->kind == EXPR_NAME && expr->symbol->kind == SYMBOL_HOLE;
    return is_hole ? arguments->items[expr->symbol->number] : NULL;
}

static Operands instantiate_operands(Arena *arena, const Bindings *bindings, const Expr *pattern)
{
    Operands operands = {0};
    for (size_t i = 0; i < pattern->operand_count; i++)
        operands.items[i] = instantiate_expr(arena, bindings, pattern->operands[i]);
    return operands;
}

const Expr *instantiate_expr(Arena *arena, const Bindings *bindings, const Expr *pattern)
{
    if (pattern == NULL || pattern->kind == EXPR_NUMBER)
        return pattern;
    Operands operands = instantiate_operands(arena, bindings, pattern);
    if (pattern->kind != EXPR_NAME)
        return expr_with_operands(arena, pattern, operands.items);

    const Binding *binding = binding_of(bindings, pattern->symbol);
    if (binding->symbol != NULL)
        return expr_apply(arena, binding->symbol, operands.items, pattern->operand_count);
    if (pattern->operand_count == 0)
        return binding->expr;
    return expr_replace(arena, binding->expr, fill_hole, &operands);
}

static void expand_call(Arena *arena, const Bindings *bindings, const Expr *call, Passing passing,
                        CodeBuilder *code)
{
    Operands arguments = instantiate_operands(arena, bindings, call);
    Statements body = binding_of(bindings, call->symbol)->code;
    if (passing == PASS_BY_TEXT && call->operand_count > 0)
        body = code_replace(arena, body, fill_hole, &arguments);
    for (size_t i = 0; passing == PASS_BY_VALUE && i < call->operand_count; i++) {
        const Expr *hole = expr_name(arena, bindings->symbols->items[i]);
        ARRAY_PUSH(arena, code, stmt_assign(hole, arguments.items[i]));
    }
    code_append(arena, code, body);
}

Statements instantiate_code(Arena *arena, const Bindings *bindings, Statements pattern,
                            Passing passing)
{
    CodeBuilder code = {0};
    for (size_t i = 0; i < pattern.count; i++) {
        Stmt stmt = pattern.items[i];
        if (stmt.kind == STMT_CALL && binding_of(bindings, stmt.target->symbol)->symbol == NULL) {
            expand_call(arena, bindings, stmt.target, passing, &code);
            continue;
        }
        stmt.target = instantiate_expr(arena, bindings, stmt.target);
        stmt.value = instantiate_expr(arena, bindings, stmt.value);
        stmt.body = instantiate_code(arena, bindings, stmt.body, passing);
        stmt.otherwise = instantiate_code(arena, bindings, stmt.otherwise, passing);
        ARRAY_PUSH(arena, &code, stmt);
    }
    return code_built(&code);
}

const char *binding_text(Arena *arena, const Binding *binding)
{
    if (binding->symbol != NULL)
        return binding->symbol->name;
    return binding->expr != NULL ? expr_text(arena, binding->expr)
                                 : code_text(arena, binding->code);
}
