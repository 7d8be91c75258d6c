#include "pec/language/effects.h"

void effects_mark_reads(const Expr *expr, bool *reads)
{
    if (expr == NULL)
        return;
    if (expr->kind == EXPR_NAME)
        reads[expr->symbol->number] = true;
    for (size_t i = 0; i < expr->operand_count; i++)
        effects_mark_reads(expr->operands[i], reads);
}

static void mark_code(const Effects *effects, Statements code)
{
    for (size_t i = 0; i < code.count; i++) {
        const Stmt *stmt = &code.items[i];
        if (stmt->kind == STMT_ASSIGN)
            effects->writes[stmt->target->symbol->number] = true;
        for (size_t j = 0; stmt->target != NULL && j < stmt->target->operand_count; j++)
            effects_mark_reads(stmt->target->operands[j], effects->reads);
        effects_mark_reads(stmt->value, effects->reads);
        mark_code(effects, stmt->body);
        mark_code(effects, stmt->otherwise);
    }
}

Effects effects_of(Arena *arena, const Symbols *symbols, const Expr *expr, Statements code)
{
    Effects effects = {
        .symbols = symbols,
        .reads = ARENA_NEW(arena, bool, symbols->count),
        .writes = ARENA_NEW(arena, bool, symbols->count),
    };
    effects_mark_reads(expr, effects.reads);
    mark_code(&effects, code);
    return effects;
}

static const Symbol *first_in_both(const Symbols *symbols, const bool *left, const bool *right)
{
    for (size_t i = 0; i < symbols->count; i++) {
        if (left[i] && right[i])
            return symbols->items[i];
    }
    return NULL;
}

const Symbol *effects_flow(const Effects *writer, const Effects *reader)
{
    return first_in_both(writer->symbols, writer->writes, reader->reads);
}

bool effects_independent(const Effects *left, const Effects *right)
{
    return effects_flow(left, right) == NULL && effects_flow(right, left) == NULL &&
           first_in_both(left->symbols, left->writes, right->writes) == NULL;
}
