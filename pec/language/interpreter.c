#include "pec/language/interpreter.h"

enum {
    STEPS_PER_ROUND = 200, /* allowed on average, so that nested loops end too */
};

static int64_t load(const Execution *execution, const Symbol *symbol, int64_t index)
{
    if (symbol->kind != SYMBOL_ARRAY)
        return execution->scalars[symbol->number];
    int64_t key[] = {(int64_t)symbol->number, index};
    size_t place = key_table_find(&execution->places, key, sizeof key);
    return place != KEY_ABSENT ? execution->elements.items[place].value : 0;
}

static void store(Execution *execution, Cell cell)
{
    if (cell.symbol->kind != SYMBOL_ARRAY) {
        execution->scalars[cell.symbol->number] = cell.value;
        return;
    }
    int64_t key[] = {(int64_t)cell.symbol->number, cell.index};
    size_t place = key_table_add(&execution->places, key, sizeof key);
    if (place < execution->elements.count)
        execution->elements.items[place] = cell;
    else
        ARRAY_PUSH(execution->arena, &execution->elements, cell);
}

Execution execution_start(Arena *arena, const Symbols *symbols, const Cells *start,
                          size_t round_limit)
{
    Execution execution = {
        .arena = arena,
        .symbols = symbols,
        .scalars = ARENA_NEW(arena, int64_t, symbols->count),
        .places.arena = arena,
        .round_limit = round_limit,
    };
    for (size_t i = 0; i < start->count; i++)
        store(&execution, start->items[i]);
    return execution;
}

static int64_t calculate(Execution *execution, ExprKind kind, int64_t left, int64_t right)
{
    int64_t result = 0;
    bool overflowed = false;
    if (kind == EXPR_MULTIPLY)
        overflowed = __builtin_mul_overflow(left, right, &result);
    else if (kind == EXPR_ADD)
        overflowed = __builtin_add_overflow(left, right, &result);
    else
        overflowed = __builtin_sub_overflow(left, right, &result);
    if (overflowed)
        execution->status = EXECUTION_ABANDONED;
    return result;
}

int64_t execution_evaluate(Execution *execution, const Expr *expr)
{
    int64_t left = expr->operand_count > 0 ? execution_evaluate(execution, expr->operands[0]) : 0;
    int64_t right = expr->operand_count > 1 ? execution_evaluate(execution, expr->operands[1]) : 0;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return expr->number;
    case EXPR_NAME:
        return load(execution, expr->symbol, left);
    case EXPR_NEGATE:
        return calculate(execution, EXPR_SUBTRACT, 0, left);
    case EXPR_NOT:
        return left == 0;
    case EXPR_LESS:
        return left < right;
    case EXPR_LESS_EQUAL:
        return left <= right;
    case EXPR_GREATER:
        return left > right;
    case EXPR_GREATER_EQUAL:
        return left >= right;
    case EXPR_EQUAL:
        return left == right;
    case EXPR_NOT_EQUAL:
        return left != right;
    case EXPR_AND:
        return left != 0 && right != 0;
    case EXPR_OR:
        return left != 0 || right != 0;
    default:
        return calculate(execution, expr->kind, left, right);
    }
}

static void run_assignment(Execution *execution, const Stmt *stmt)
{
    Cell cell = {stmt->target->symbol, 0, execution_evaluate(execution, stmt->value)};
    if (stmt->target->operand_count > 0)
        cell.index = execution_evaluate(execution, stmt->target->operands[0]);
    store(execution, cell);
}

static void run_loop(Execution *execution, const Stmt *loop)
{
    for (size_t round = 0; execution->status == EXECUTION_FINE; round++) {
        if (execution_evaluate(execution, loop->value) == 0 || execution->status != EXECUTION_FINE)
            return;
        if (round == execution->round_limit) {
            execution->status = EXECUTION_STILL_LOOPING;
            execution->loop = loop;
        } else if (++execution->steps > STEPS_PER_ROUND * execution->round_limit) {
            execution->status = EXECUTION_ABANDONED;
        } else {
            execution_run(execution, loop->body);
        }
    }
}

void execution_run(Execution *execution, Statements code)
{
    for (size_t i = 0; i < code.count && execution->status == EXECUTION_FINE; i++) {
        const Stmt *stmt = &code.items[i];
        execution->steps++;
        if (stmt->kind == STMT_ASSIGN)
            run_assignment(execution, stmt);
        else if (stmt->kind == STMT_WHILE)
            run_loop(execution, stmt);
        else if (execution_evaluate(execution, stmt->value) != 0)
            execution_run(execution, stmt->body);
        else
            execution_run(execution, stmt->otherwise);
    }
}

static bool differ_at(const Execution *first, const Execution *second, Cell cell,
                      Difference *difference)
{
    *difference = (Difference){
        cell.symbol,
        cell.index,
        {load(first, cell.symbol, cell.index), load(second, cell.symbol, cell.index)},
    };
    return difference->values[0] != difference->values[1];
}

bool executions_differ(const Execution *first, const Execution *second, const SymbolList *compared,
                       Difference *difference)
{
    for (size_t i = 0; i < compared->count; i++) {
        if (differ_at(first, second, (Cell){.symbol = compared->items[i]}, difference))
            return true;
    }
    const Cells *written[] = {&first->elements, &second->elements};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < written[side]->count; i++) {
            Cell cell = written[side]->items[i];
            if (symbol_is_listed(compared, cell.symbol) &&
                differ_at(first, second, cell, difference))
                return true;
        }
    }
    return false;
}
