#include "pec/language/syntax.h"

#include <ctype.h>

#include "base/memory.h"
#include "base/text.h"

static const struct {
    const char *text;
    int precedence;
} operators[] = {
    [EXPR_NUMBER] = {"", 8},
    [EXPR_NAME] = {"", 8},
    [EXPR_NEGATE] = {"-", 7},
    [EXPR_NOT] = {"!", 7},
    [EXPR_MULTIPLY] = {"*", 6},
    [EXPR_ADD] = {"+", 5},
    [EXPR_SUBTRACT] = {"-", 5},
    [EXPR_LESS] = {"<", 4},
    [EXPR_LESS_EQUAL] = {"<=", 4},
    [EXPR_GREATER] = {">", 4},
    [EXPR_GREATER_EQUAL] = {">=", 4},
    [EXPR_EQUAL] = {"==", 3},
    [EXPR_NOT_EQUAL] = {"!=", 3},
    [EXPR_AND] = {"&&", 2},
    [EXPR_OR] = {"||", 1},
};

bool word_is_reserved(const char *word)
{
    static const char *const reserved_words[] = {"if", "else", "while", "for"};
    for (size_t i = 0; i < COUNT_OF(reserved_words); i++) {
        if (text_equals(word, reserved_words[i]))
            return true;
    }
    return false;
}

Symbols *symbols_create(Arena *arena)
{
    Symbols *symbols = ARENA_NEW(arena, Symbols, 1);
    symbols->names.arena = arena;
    return symbols;
}

Symbols *symbols_copy(Arena *arena, const Symbols *symbols)
{
    Symbols *copy = symbols_create(arena);
    for (size_t i = 0; i < symbols->count; i++) {
        key_table_add_string(&copy->names, symbols->items[i]->name);
        ARRAY_PUSH(arena, copy, symbols->items[i]);
    }
    return copy;
}

Symbol *symbols_find(const Symbols *symbols, const char *name)
{
    size_t number = key_table_find_string(&symbols->names, name);
    return number != KEY_ABSENT ? symbols->items[number] : NULL;
}

Symbol *symbols_add(Symbols *symbols, const char *name, SymbolKind kind)
{
    Arena *arena = symbols->names.arena;
    Symbol *symbol = ARENA_NEW(arena, Symbol, 1);
    *symbol = (Symbol){
        .name = arena_string(arena, name),
        .kind = kind,
        .number = key_table_add_string(&symbols->names, name),
        .arity = kind == SYMBOL_ARRAY ? 1 : 0,
    };
    ARRAY_PUSH(arena, symbols, symbol);
    return symbol;
}

Symbol *symbols_add_fresh(Symbols *symbols, const char *name, SymbolKind kind)
{
    Arena *arena = symbols->names.arena;
    char *stem = arena_string(arena, name);
    for (char *letter = stem; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);

    const char *fresh = stem;
    for (size_t suffix = 2; symbols_find(symbols, fresh) != NULL || word_is_reserved(fresh);
         suffix++)
        fresh = arena_format(arena, "%s_%zu", stem, suffix);
    return symbols_add(symbols, fresh, kind);
}

bool symbol_is_storage(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VAR || symbol->kind == SYMBOL_ARRAY;
}

bool symbol_is_listed(const SymbolList *list, const Symbol *symbol)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == symbol)
            return true;
    }
    return false;
}

const char *operator_text(ExprKind kind)
{
    return operators[kind].text;
}

int operator_precedence(ExprKind kind)
{
    return operators[kind].precedence;
}

const Expr *expr_with_operands(Arena *arena, const Expr *expr, const Expr *const *operands)
{
    Expr *copy = arena_copy(arena, expr, 1, sizeof *expr);
    copy->height = 0;
    if (expr->operand_count == 0)
        return copy;

    copy->operands = arena_copy(arena, operands, expr->operand_count, sizeof *operands);
    for (size_t i = 0; i < expr->operand_count; i++) {
        if (operands[i]->height >= copy->height)
            copy->height = operands[i]->height + 1;
    }
    return copy;
}

const Expr *expr_number(Arena *arena, int64_t number)
{
    if (number < 0)
        return expr_unary(arena, EXPR_NEGATE, expr_number(arena, -number));
    return expr_with_operands(arena, &(Expr){.kind = EXPR_NUMBER, .number = number}, NULL);
}

const Expr *expr_name(Arena *arena, const Symbol *symbol)
{
    return expr_apply(arena, symbol, NULL, 0);
}

const Expr *expr_apply(Arena *arena, const Symbol *symbol, const Expr *const *operands,
                       size_t count)
{
    Expr name = {.kind = EXPR_NAME, .symbol = symbol, .operand_count = count};
    return expr_with_operands(arena, &name, operands);
}

const Expr *expr_unary(Arena *arena, ExprKind kind, const Expr *operand)
{
    return expr_with_operands(arena, &(Expr){.kind = kind, .operand_count = 1}, &operand);
}

const Expr *expr_binary(Arena *arena, ExprKind kind, const Expr *left, const Expr *right)
{
    const Expr *operands[] = {left, right};
    return expr_with_operands(arena, &(Expr){.kind = kind, .operand_count = 2}, operands);
}

Stmt stmt_assign(const Expr *target, const Expr *value)
{
    return (Stmt){.kind = STMT_ASSIGN, .target = target, .value = value};
}

Stmt stmt_step(Arena *arena, const Expr *target, ExprKind direction)
{
    Stmt step = stmt_assign(target, expr_binary(arena, direction, target, expr_number(arena, 1)));
    step.abbreviated = true;
    return step;
}

Statements code_slice(Statements code, size_t start, size_t end)
{
    return start < end ? (Statements){code.items + start, end - start} : (Statements){0};
}

Statements code_built(const CodeBuilder *builder)
{
    return (Statements){builder->items, builder->count};
}

void code_append(Arena *arena, CodeBuilder *builder, Statements code)
{
    for (size_t i = 0; i < code.count; i++)
        ARRAY_PUSH(arena, builder, code.items[i]);
}

Statements code_splice(Arena *arena, Statements code, size_t start, size_t end,
                       Statements replacement)
{
    CodeBuilder spliced = {0};
    code_append(arena, &spliced, code_slice(code, 0, start));
    code_append(arena, &spliced, replacement);
    code_append(arena, &spliced, code_slice(code, end, code.count));
    return code_built(&spliced);
}

bool expr_equal(const Expr *left, const Expr *right)
{
    if (left == NULL || right == NULL)
        return left == right;
    if (left->kind != right->kind || left->number != right->number ||
        left->symbol != right->symbol || left->operand_count != right->operand_count)
        return false;
    for (size_t i = 0; i < left->operand_count; i++) {
        if (!expr_equal(left->operands[i], right->operands[i]))
            return false;
    }
    return true;
}

static bool stmt_equal(const Stmt *left, const Stmt *right)
{
    return left->kind == right->kind && expr_equal(left->target, right->target) &&
           expr_equal(left->value, right->value) && code_equal(left->body, right->body) &&
           code_equal(left->otherwise, right->otherwise);
}

bool code_equal(Statements left, Statements right)
{
    if (left.count != right.count)
        return false;
    for (size_t i = 0; i < left.count; i++) {
        if (!stmt_equal(&left.items[i], &right.items[i]))
            return false;
    }
    return true;
}

static const Expr *replace_in_operands(Arena *arena, const Expr *expr, ExprReplacer *replacer,
                                       void *context)
{
    const Expr *operands[ARGUMENT_LIMIT] = {0};
    for (size_t i = 0; i < expr->operand_count; i++)
        operands[i] = expr_replace(arena, expr->operands[i], replacer, context);
    return expr_with_operands(arena, expr, operands);
}

const Expr *expr_replace(Arena *arena, const Expr *expr, ExprReplacer *replacer, void *context)
{
    const Expr *replacement = replacer(context, expr);
    return replacement != NULL ? replacement : replace_in_operands(arena, expr, replacer, context);
}

Statements code_replace(Arena *arena, Statements code, ExprReplacer *replacer, void *context)
{
    Stmt *copies = arena_copy(arena, code.items, code.count, sizeof *copies);
    for (size_t i = 0; i < code.count; i++) {
        Stmt *copy = &copies[i];
        if (copy->target != NULL)
            copy->target = replace_in_operands(arena, copy->target, replacer, context);
        if (copy->value != NULL)
            copy->value = expr_replace(arena, copy->value, replacer, context);
        copy->body = code_replace(arena, copy->body, replacer, context);
        copy->otherwise = code_replace(arena, copy->otherwise, replacer, context);
    }
    return (Statements){copies, code.count};
}

void expr_list_nodes(Arena *arena, const Expr *expr, ExprList *nodes)
{
    if (expr == NULL)
        return;
    ARRAY_PUSH(arena, nodes, expr);
    for (size_t i = 0; i < expr->operand_count; i++)
        expr_list_nodes(arena, expr->operands[i], nodes);
}

void code_list_nodes(Arena *arena, Statements code, ExprList *nodes)
{
    for (size_t i = 0; i < code.count; i++) {
        expr_list_nodes(arena, code.items[i].target, nodes);
        expr_list_nodes(arena, code.items[i].value, nodes);
        code_list_nodes(arena, code.items[i].body, nodes);
        code_list_nodes(arena, code.items[i].otherwise, nodes);
    }
}

void code_list_statements(Arena *arena, Statements code, StmtList *statements)
{
    for (size_t i = 0; i < code.count; i++) {
        ARRAY_PUSH(arena, statements, &code.items[i]);
        code_list_statements(arena, code.items[i].body, statements);
        code_list_statements(arena, code.items[i].otherwise, statements);
    }
}

SymbolList code_list_symbols(Arena *arena, Statements code)
{
    ExprList nodes = {0};
    code_list_nodes(arena, code, &nodes);
    SymbolList symbols = {0};
    for (size_t i = 0; i < nodes.count; i++) {
        const Symbol *symbol = nodes.items[i]->symbol;
        if (symbol != NULL && !symbol_is_listed(&symbols, symbol))
            ARRAY_PUSH(arena, &symbols, symbol);
    }
    return symbols;
}

bool expr_mentions(const Expr *expr, const Symbol *symbol)
{
    for (size_t i = 0; i < expr->operand_count; i++) {
        if (expr_mentions(expr->operands[i], symbol))
            return true;
    }
    return expr->symbol == symbol;
}

bool expr_is_constant(const Expr *expr)
{
    for (size_t i = 0; i < expr->operand_count; i++) {
        if (!expr_is_constant(expr->operands[i]))
            return false;
    }
    return expr->kind != EXPR_NAME;
}

bool code_contains(Statements code, StmtKind kind)
{
    for (size_t i = 0; i < code.count; i++) {
        const Stmt *stmt = &code.items[i];
        if (stmt->kind == kind || code_contains(stmt->body, kind) ||
            code_contains(stmt->otherwise, kind))
            return true;
    }
    return false;
}
