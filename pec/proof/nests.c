#include "pec/proof/nests.h"

typedef struct {
    Arena *arena;
    const Rule *rule;
    Nests *nests;
    SymbolList statements; /* the stmt parameters called in the nests */
    ARRAY(Scope) scopes;   /* around the code being read */
} NestReader;

static bool is_variable(const Expr *expr, const Symbol *variable)
{
    return expr->kind == EXPR_NAME && expr->symbol == variable;
}

/* 0 unless the statement moves the counter by a number. */
static int64_t step_of(const Stmt *stmt, const Symbol *counter)
{
    if (stmt->kind != STMT_ASSIGN || !is_variable(stmt->target, counter))
        return 0;
    const Expr *value = stmt->value;
    if (value->kind != EXPR_ADD && value->kind != EXPR_SUBTRACT)
        return 0;
    /* Only a number has a `number` that is not 0. */
    if (is_variable(value->operands[0], counter))
        return value->kind == EXPR_ADD ? value->operands[1]->number : -value->operands[1]->number;
    bool commuted = value->kind == EXPR_ADD && is_variable(value->operands[1], counter);
    return commuted ? value->operands[0]->number : 0;
}

/* The step of the loop that `code` starts with, in the form of a `for`; otherwise 0. */
static int64_t leading_loop_step(Statements code)
{
    if (code.count < 2 || code.items[0].kind != STMT_ASSIGN || code.items[1].kind != STMT_WHILE)
        return 0;
    const Symbol *counter = code.items[0].target->symbol;
    Statements body = code.items[1].body;
    if (counter->kind != SYMBOL_VAR || body.count == 0)
        return 0;
    return step_of(&body.items[body.count - 1], counter);
}

static void require(NestReader *reader, bool met, const char *condition, const Symbol *subject,
                    const Symbol *object)
{
    if (met || reader->nests->obstacle != NULL)
        return;
    reader->nests->obstacle =
        object != NULL
            ? arena_format(reader->arena, "%s(%s, %s)", condition, subject->name, object->name)
            : arena_format(reader->arena, "%s(%s)", condition, subject->name);
}

static void require_blind_to_counters(NestReader *reader, const Symbol *parameter)
{
    const SymbolList *counters = &reader->nests->counters;
    for (size_t i = 0; i < counters->count; i++)
        require(reader, rule_states(reader->rule, CONDITION_NOUSE, parameter, counters->items[i]),
                "nouse", parameter, counters->items[i]);
}

static bool counts_enclosing_loop(const NestReader *reader, const Symbol *variable)
{
    for (size_t i = 0; i < reader->scopes.count; i++) {
        const Stmt *start = reader->scopes.items[i].start;
        if (start != NULL && start->target->symbol == variable)
            return true;
    }
    return false;
}

/* Whether `expr` depends only on enclosing counters and on what never changes in the nests. */
static bool read_steady(NestReader *reader, const Expr *expr)
{
    for (size_t i = 0; i < expr->operand_count; i++) {
        if (!read_steady(reader, expr->operands[i]))
            return false;
    }
    const Symbol *symbol = expr->symbol;
    if (symbol == NULL || symbol->kind == SYMBOL_CONST)
        return true;
    if (symbol_is_listed(&reader->nests->counters, symbol))
        return counts_enclosing_loop(reader, symbol);

    if (symbol->kind == SYMBOL_EXPR)
        require_blind_to_counters(reader, symbol);
    for (size_t i = 0; i < reader->statements.count; i++) {
        const Symbol *statement = reader->statements.items[i];
        require(reader, rule_preserves(reader->rule, statement, symbol), "nomod", statement,
                symbol);
    }
    return true;
}

/* Whether the test only sets steady limits on the side that the counter moves to. Such a test
 * fails in the end, and then for every later value too. */
static bool read_limits(NestReader *reader, const Expr *test, const Symbol *counter, bool ascending)
{
    if (test->kind == EXPR_AND)
        return read_limits(reader, test->operands[0], counter, ascending) &&
               read_limits(reader, test->operands[1], counter, ascending);
    if (test->kind < EXPR_LESS || test->kind > EXPR_GREATER_EQUAL)
        return false;

    bool is_less = test->kind == EXPR_LESS || test->kind == EXPR_LESS_EQUAL;
    size_t moving = is_less == ascending ? 0 : 1;
    const Expr *term = test->operands[moving];
    while ((term->kind == EXPR_ADD || term->kind == EXPR_SUBTRACT) &&
           read_steady(reader, term->operands[1]))
        term = term->operands[0];
    return is_variable(term, counter) && read_steady(reader, test->operands[1 - moving]);
}

static bool read_code(NestReader *reader, Side side, Statements code);

static bool read_within(NestReader *reader, Side side, Scope scope, Statements code)
{
    ARRAY_PUSH(reader->arena, &reader->scopes, scope);
    bool fits = read_code(reader, side, code);
    reader->scopes.count--;
    return fits;
}

static bool read_loop(NestReader *reader, Side side, const Stmt *start, const Stmt *loop,
                      int64_t step)
{
    const Symbol *counter = start->target->symbol;
    return !counts_enclosing_loop(reader, counter) && read_steady(reader, start->value) &&
           read_limits(reader, loop->value, counter, step > 0) &&
           read_within(reader, side, (Scope){loop->value, true, start, step},
                       code_slice(loop->body, 0, loop->body.count - 1));
}

static bool read_statement(NestReader *reader, Side side, const Stmt *stmt)
{
    if (stmt->kind == STMT_IF)
        return read_steady(reader, stmt->value) &&
               read_within(reader, side, (Scope){.test = stmt->value, .holds = true}, stmt->body) &&
               read_within(reader, side, (Scope){.test = stmt->value}, stmt->otherwise);
    if (stmt->kind != STMT_CALL)
        return false;

    for (size_t i = 0; i < stmt->target->operand_count; i++) {
        if (!read_steady(reader, stmt->target->operands[i]))
            return false;
    }
    size_t depth = reader->scopes.count;
    const Scope *scopes = arena_copy(reader->arena, reader->scopes.items, depth, sizeof *scopes);
    CallSite site = {.call = stmt, .scopes = scopes, .scope_count = depth};
    for (size_t i = 0; i < reader->nests->sites[side].count; i++)
        site.ordinal +=
            reader->nests->sites[side].items[i].call->target->symbol == stmt->target->symbol;
    ARRAY_PUSH(reader->arena, &reader->nests->sites[side], site);
    return true;
}

static bool read_code(NestReader *reader, Side side, Statements code)
{
    for (size_t i = 0; i < code.count;) {
        int64_t step = leading_loop_step(code_slice(code, i, code.count));
        bool fits = step != 0 ? read_loop(reader, side, &code.items[i], &code.items[i + 1], step)
                              : read_statement(reader, side, &code.items[i]);
        if (!fits)
            return false;
        i += step != 0 ? 2 : 1;
    }
    return true;
}

/* In code of the right form, whatever is assigned is a counter. */
static void list_names(NestReader *reader, Statements code)
{
    StmtList statements = {0};
    code_list_statements(reader->arena, code, &statements);
    for (size_t i = 0; i < statements.count; i++) {
        const Stmt *stmt = statements.items[i];
        SymbolList *list = stmt->kind == STMT_CALL ? &reader->statements : &reader->nests->counters;
        if (stmt->target != NULL && !symbol_is_listed(list, stmt->target->symbol))
            ARRAY_PUSH(reader->arena, list, stmt->target->symbol);
    }
}

/* The sides leave different values in the counters, so what follows must not look at them. */
static bool read_ending(NestReader *reader, Statements ending)
{
    ExprList nodes = {0};
    code_list_nodes(reader->arena, ending, &nodes);
    for (size_t i = 0; i < nodes.count; i++) {
        const Symbol *symbol = nodes.items[i]->symbol;
        if (symbol_is_listed(&reader->nests->counters, symbol))
            return false;
        if (symbol != NULL && (symbol->kind == SYMBOL_EXPR || symbol->kind == SYMBOL_STMT))
            require_blind_to_counters(reader, symbol);
    }
    return true;
}

static bool read_between(Arena *arena, const Rule *rule, size_t beginning, size_t ending,
                         Nests *nests)
{
    *nests = (Nests){.at_entry = beginning == 0};
    NestReader reader = {.arena = arena, .rule = rule, .nests = nests};
    Statements middles[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        middles[side] = code_slice(rule->sides[side], beginning, rule->sides[side].count - ending);
        list_names(&reader, middles[side]);
    }
    for (size_t i = 0; i < nests->counters.count; i++) {
        const Symbol *counter = nests->counters.items[i];
        require(&reader, rule_states(rule, CONDITION_DEAD, counter, NULL), "dead", counter, NULL);
    }
    for (size_t i = 0; i < reader.statements.count; i++)
        require_blind_to_counters(&reader, reader.statements.items[i]);

    Statements before = rule->sides[SIDE_BEFORE];
    return read_code(&reader, SIDE_BEFORE, middles[SIDE_BEFORE]) &&
           read_code(&reader, SIDE_AFTER, middles[SIDE_AFTER]) &&
           read_ending(&reader, code_slice(before, before.count - ending, before.count));
}

static bool same_statement(Statements left, size_t left_index, Statements right, size_t right_index)
{
    return code_equal((Statements){&left.items[left_index], 1},
                      (Statements){&right.items[right_index], 1});
}

bool nests_find(Arena *arena, const Rule *rule, Nests *nests)
{
    bool whole = read_between(arena, rule, 0, 0, nests);
    if (whole && nests->obstacle == NULL)
        return true;

    Statements before = rule->sides[SIDE_BEFORE];
    Statements after = rule->sides[SIDE_AFTER];
    size_t shorter = before.count < after.count ? before.count : after.count;
    size_t beginning = 0;
    while (beginning < shorter && same_statement(before, beginning, after, beginning))
        beginning++;
    /* A loop keeps the assignment that starts it. */
    if (beginning > 0 && (leading_loop_step(code_slice(before, beginning - 1, before.count)) != 0 ||
                          leading_loop_step(code_slice(after, beginning - 1, after.count)) != 0))
        beginning--;
    size_t ending = 0;
    while (beginning + ending < shorter &&
           same_statement(before, before.count - 1 - ending, after, after.count - 1 - ending))
        ending++;

    Nests middle;
    if (!read_between(arena, rule, beginning, ending, &middle))
        return whole;
    *nests = middle;
    return true;
}
