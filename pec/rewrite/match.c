/* Matching backtracks over how many statements each stmt parameter takes. It only proposes: a match
 * is offered if instantiating 'before' gives back the very code that was matched. */
#include "pec/rewrite/match.h"

#include "pec/rewrite/holes.h"

/* What is left to match: `pattern` against all of `code`, or at the top level against its start. */
typedef struct Goal Goal;
struct Goal {
    Statements pattern;
    Statements code;
    const Goal *next; /* NULL at the top level */
    bool after_call;  /* or at the start of the rule, which also leaves a call's start open */
};

typedef struct {
    Arena *arena;
    Arena scratch;
    Bindings bindings;
    const Expr **uses;
    bool *guessed;
    ARRAY(size_t) trail; /* the parameters bound, in order */
    SymbolList named;    /* the parameters of 'before' */
    ARRAY(Descent) descents;
    Statements block;
    size_t start;
    size_t effort;
    MatchRequest request;
} Matcher;

static bool has_given_up(const Matcher *matcher)
{
    return matcher->effort > matcher->request.effort_limit;
}

static void bind_parameter(Matcher *matcher, const Symbol *parameter, Binding binding,
                           const Expr *use)
{
    *binding_of(&matcher->bindings, parameter) = binding;
    matcher->uses[parameter->number] =
        parameter->kind != SYMBOL_ARRAY && parameter->arity > 0 ? use : NULL;
    ARRAY_PUSH(matcher->arena, &matcher->trail, parameter->number);
}

static void unbind_since(Matcher *matcher, size_t mark)
{
    while (matcher->trail.count > mark) {
        size_t parameter = matcher->trail.items[--matcher->trail.count];
        matcher->bindings.items[parameter] = (Binding){0};
        matcher->uses[parameter] = NULL;
        matcher->guessed[parameter] = false;
    }
}

static bool match_name(Matcher *matcher, const Expr *pattern, const Expr *expr)
{
    const Symbol *parameter = pattern->symbol;
    const Binding *earlier = binding_of(&matcher->bindings, parameter);
    Binding binding = binding_from_expr(parameter, expr);
    if (!binding.bound)
        return false;
    if (!earlier->bound) {
        bind_parameter(matcher, parameter, binding, pattern);
        return true;
    }
    if (symbol_is_storage(parameter))
        return earlier->symbol == binding.symbol;
    return parameter->arity > 0 || expr_equal(earlier->expr, expr);
}

static bool match_expr(Matcher *matcher, const Expr *pattern, const Expr *expr)
{
    if (pattern == NULL)
        return true;
    if (pattern->kind != EXPR_NAME) {
        if (pattern->kind != expr->kind || pattern->number != expr->number)
            return false;
    } else if (!match_name(matcher, pattern, expr)) {
        return false;
    } else if (pattern->symbol->kind == SYMBOL_EXPR) {
        return true;
    }
    for (size_t i = 0; i < pattern->operand_count; i++) {
        if (!match_expr(matcher, pattern->operands[i], expr->operands[i]))
            return false;
    }
    return true;
}

static bool offer(Matcher *matcher, Statements code)
{
    Arena *scratch = &matcher->scratch;
    arena_reset(scratch);
    Match match = {
        .site = {matcher->descents.items, matcher->descents.count, matcher->start,
                 matcher->start + code.count},
        .code = code,
        .bindings = bindings_copy(scratch, &matcher->bindings),
    };
    if (!holes_punch(scratch, &match.bindings, matcher->uses, matcher->guessed))
        return false;
    Statements before = match.bindings.rule->sides[SIDE_BEFORE];
    return code_equal(instantiate_code(scratch, &match.bindings, before, PASS_BY_TEXT), code) &&
           matcher->request.visit(matcher->request.context, &match);
}

/* A parameter that 'before' has only in arguments may be any part of the code. */
static bool guess_and_offer(Matcher *matcher, Statements code, const ExprList *parts)
{
    const Symbol *open = NULL;
    for (size_t i = 0; i < matcher->named.count && open == NULL; i++) {
        if (!binding_of(&matcher->bindings, matcher->named.items[i])->bound)
            open = matcher->named.items[i];
    }
    matcher->effort += parts->count + 1;
    if (open == NULL)
        return offer(matcher, code);
    if (open->kind == SYMBOL_EXPR && open->arity > 0)
        return false;

    size_t mark = matcher->trail.count;
    for (size_t i = 0; i < parts->count && !has_given_up(matcher); i++) {
        Binding binding = binding_from_expr(open, parts->items[i]);
        if (!binding.bound)
            continue;
        bind_parameter(matcher, open, binding, NULL);
        matcher->guessed[open->number] = true;
        if (guess_and_offer(matcher, code, parts))
            return true;
        unbind_since(matcher, mark);
    }
    return false;
}

static bool finish(Matcher *matcher, Statements unmatched)
{
    Statements code =
        code_slice(matcher->block, matcher->start, matcher->block.count - unmatched.count);
    Arena arena = {0};
    ExprList parts = {0};
    code_list_nodes(&arena, code, &parts);
    bool done = code.count > 0 && guess_and_offer(matcher, code, &parts);
    arena_free(&arena);
    return done;
}

static bool solve(Matcher *matcher, const Goal *goal);

static Goal advance(const Goal *goal, size_t taken)
{
    return (Goal){
        .pattern = code_slice(goal->pattern, 1, goal->pattern.count),
        .code = code_slice(goal->code, taken, goal->code.count),
        .next = goal->next,
        .after_call = goal->pattern.items[0].kind == STMT_CALL,
    };
}

static bool solve_call_taking(Matcher *matcher, const Goal *goal, size_t length)
{
    const Expr *call = goal->pattern.items[0].target;
    const Binding *earlier = binding_of(&matcher->bindings, call->symbol);
    Statements code = code_slice(goal->code, 0, length);
    size_t mark = matcher->trail.count;
    if (!earlier->bound)
        bind_parameter(matcher, call->symbol, (Binding){.bound = true, .code = code}, call);
    else if (earlier->code.count != length ||
             (call->operand_count == 0 && !code_equal(earlier->code, code)))
        return false;

    Goal rest = advance(goal, length);
    bool done = solve(matcher, &rest);
    unbind_since(matcher, mark);
    return done;
}

/* A parameter may match nothing only between fixed code. Otherwise a rule whose conditions fail
 * for the intended match would "apply" with one of its statements left out. */
static bool may_be_empty(const Goal *goal)
{
    if (goal->after_call)
        return false;
    if (goal->pattern.count > 1)
        return goal->pattern.items[1].kind != STMT_CALL;
    return goal->next != NULL;
}

static bool solve_call(Matcher *matcher, const Goal *goal)
{
    for (size_t length = 1; length <= goal->code.count; length++) {
        if (solve_call_taking(matcher, goal, length))
            return true;
    }
    return may_be_empty(goal) && solve_call_taking(matcher, goal, 0);
}

/* Returns true when the search is to end. */
static bool solve(Matcher *matcher, const Goal *goal)
{
    matcher->effort++;
    if (has_given_up(matcher))
        return true;
    if (goal->pattern.count == 0 && goal->next == NULL)
        return finish(matcher, goal->code);
    if (goal->pattern.count == 0)
        return goal->code.count == 0 && solve(matcher, goal->next);

    const Stmt *pattern = &goal->pattern.items[0];
    if (pattern->kind == STMT_CALL)
        return solve_call(matcher, goal);
    if (goal->code.count == 0 || goal->code.items[0].kind != pattern->kind)
        return false;

    const Stmt *stmt = &goal->code.items[0];
    Goal rest = advance(goal, 1);
    Goal otherwise = {.pattern = pattern->otherwise, .code = stmt->otherwise, .next = &rest};
    Goal body = {.pattern = pattern->body, .code = stmt->body, .next = &otherwise};
    size_t mark = matcher->trail.count;
    bool done = match_expr(matcher, pattern->target, stmt->target) &&
                match_expr(matcher, pattern->value, stmt->value) && solve(matcher, &body);
    unbind_since(matcher, mark);
    return done;
}

static bool search_block(Matcher *matcher, Statements block);

static bool search_below(Matcher *matcher, Descent descent, Statements block)
{
    ARRAY_PUSH(matcher->arena, &matcher->descents, descent);
    bool done = search_block(matcher, block);
    matcher->descents.count--;
    return done;
}

static bool search_block(Matcher *matcher, Statements block)
{
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = &block.items[i];
        Goal goal = {
            .pattern = matcher->bindings.rule->sides[SIDE_BEFORE],
            .code = code_slice(block, i, block.count),
            .after_call = true,
        };
        matcher->block = block;
        matcher->start = i;
        size_t line = matcher->request.line;
        if ((line == 0 || line == stmt->line) && solve(matcher, &goal))
            return true;
        if (search_below(matcher, (Descent){i, false}, stmt->body) ||
            search_below(matcher, (Descent){i, true}, stmt->otherwise))
            return true;
    }
    return false;
}

bool match_program(Arena *arena, const Bindings *given, Statements program, MatchRequest request)
{
    const Rule *rule = given->rule;
    Matcher matcher = {
        .arena = arena,
        .bindings = bindings_copy(arena, given),
        .uses = ARENA_NEW(arena, const Expr *, rule->symbols->count),
        .guessed = ARENA_NEW(arena, bool, rule->symbols->count),
        .named = code_list_symbols(arena, rule->sides[SIDE_BEFORE]),
        .request = request,
    };
    search_block(&matcher, program);
    arena_free(&matcher.scratch);
    return !has_given_up(&matcher);
}
