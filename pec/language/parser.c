#include "pec/language/parser.h"

#define SIZE_HELP "split it into smaller files"
#define DEPTH_HELP "compute a part of it in a statement of its own"

static const Expr *parse_expression(CodeParser *parser, int least_precedence);

static void enter(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (++parser->depth > NESTING_LIMIT)
        scanner_fail(scanner, &scanner->token, DEPTH_HELP, "nested more than %d deep",
                     NESTING_LIMIT);
}

static bool at_name(const Scanner *scanner)
{
    return scanner->token.kind == TOKEN_WORD && !word_is_reserved(scanner->token.text);
}

Token parser_name(CodeParser *parser)
{
    if (!at_name(&parser->scanner))
        scanner_fail_expecting(&parser->scanner, "a name");
    return scanner_take(&parser->scanner);
}

static Symbol *placeholder(CodeParser *parser)
{
    Symbol *symbol = ARENA_NEW(parser->scanner.arena, Symbol, 1);
    symbol->name = "";
    return symbol;
}

Symbol *parser_declare(CodeParser *parser, const Token *name, SymbolKind kind)
{
    Scanner *scanner = &parser->scanner;
    if (symbols_find(parser->symbols, name->text) != NULL)
        scanner_fail(scanner, name, "remove one of the two, or rename it",
                     "'%s' is already declared", name->text);
    if (++parser->name_count > parser->name_limit)
        scanner_fail(scanner, name, SIZE_HELP, "more than %zu names", parser->name_limit);
    return scanner->failed ? placeholder(parser) : symbols_add(parser->symbols, name->text, kind);
}

static void reject_undeclared(CodeParser *parser, const Token *name)
{
    static const char help[] = "declare it with var, array, const, expr or stmt, ahead of 'before'";
    Scanner *scanner = &parser->scanner;
    if (!scanner_fail(scanner, name, help, "'%s' is not declared", name->text))
        return;

    ARRAY(const char *) declared = {0};
    for (size_t i = 0; i < parser->symbols->count; i++) {
        if (parser->symbols->items[i]->kind != SYMBOL_INDEX)
            ARRAY_PUSH(scanner->arena, &declared, parser->symbols->items[i]->name);
    }
    if (declared.count == 0)
        return;
    diag_suggest(scanner->diag, name->text, declared.items, declared.count);
    const char *suggestion = arena_string(scanner->arena, scanner->diag->help);
    diag_help(scanner->diag, "%s; or %s", help, suggestion);
}

Symbol *parser_look_up(CodeParser *parser, const Token *name)
{
    Symbol *symbol = symbols_find(parser->symbols, name->text);
    if (symbol != NULL && symbol->kind != SYMBOL_INDEX)
        return symbol;
    if (symbol != NULL && parser->indices != NULL && symbol_is_listed(parser->indices, symbol))
        return symbol;
    reject_undeclared(parser, name);
    return placeholder(parser);
}

const Expr *parser_apply(CodeParser *parser, const Token *name, Symbol *symbol,
                         const ExprList *operands)
{
    Scanner *scanner = &parser->scanner;
    bool takes_arguments = symbol->kind == SYMBOL_EXPR || symbol->kind == SYMBOL_STMT;
    if (takes_arguments && !symbol->used)
        symbol->arity = operands->count;
    symbol->used = true;

    if (operands->count > ARGUMENT_LIMIT)
        scanner_fail(scanner, name, "pass fewer: a parameter can read any variable without one",
                     "more than %d arguments", ARGUMENT_LIMIT);
    else if (operands->count == symbol->arity)
        return expr_apply(scanner->arena, symbol, operands->items, operands->count);
    else if (takes_arguments)
        scanner_fail(scanner, name, "give it as many everywhere",
                     "'%s' has %zu arguments here, but %zu where first used", symbol->name,
                     operands->count, symbol->arity);
    else if (symbol->kind == SYMBOL_ARRAY)
        scanner_fail(scanner, name, "name an element, as in a[i]",
                     "'%s' is an array, and takes one index", symbol->name);
    else
        scanner_fail(scanner, name, "drop the index, or give the array a name of its own",
                     "'%s' is not an array, and takes no index", symbol->name);
    return expr_name(scanner->arena, symbol);
}

static const Expr *parse_reference(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    Token name = parser_name(parser);
    if (parser->in_program && symbols_find(parser->symbols, name.text) == NULL)
        parser_declare(parser, &name, scanner_at(scanner, "[") ? SYMBOL_ARRAY : SYMBOL_VAR);
    Symbol *symbol = parser_look_up(parser, &name);

    ExprList operands = {0};
    if (scanner_accept(scanner, "[")) {
        do {
            const Expr *operand = parser_expression(parser);
            ARRAY_PUSH(scanner->arena, &operands, operand);
        } while (scanner_accept(scanner, ","));
        scanner_expect(scanner, "]");
    }
    return parser_apply(parser, &name, symbol, &operands);
}

static const Expr *parse_named_value(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    Token name = scanner->token;
    const Expr *value = parse_reference(parser);
    SymbolKind kind = value->symbol->kind;
    if (kind == SYMBOL_STMT)
        scanner_fail(scanner, &name, "declare it with expr instead",
                     "'%s' is a stmt, and has no value", name.text);
    if (parser->indices != NULL && kind != SYMBOL_CONST && kind != SYMBOL_INDEX)
        scanner_fail(scanner, &name, "state a fact about the start state with entry",
                     "a guard reads only index names and constants, not '%s'", name.text);
    return value;
}

const Expr *parser_expression(CodeParser *parser)
{
    return parse_expression(parser, 0);
}

const Expr *parser_parenthesized(CodeParser *parser)
{
    scanner_expect(&parser->scanner, "(");
    const Expr *expr = parser_expression(parser);
    scanner_expect(&parser->scanner, ")");
    return expr;
}

static const Expr *parse_operand(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (++parser->operand_count > OPERAND_LIMIT)
        scanner_fail(scanner, &scanner->token, SIZE_HELP, "more than %d operands", OPERAND_LIMIT);
    for (ExprKind kind = EXPR_NEGATE; kind <= EXPR_NOT; kind++) {
        if (scanner_accept(scanner, operator_text(kind)))
            return expr_unary(scanner->arena, kind,
                              parse_expression(parser, operator_precedence(kind)));
    }
    if (scanner_at(scanner, "("))
        return parser_parenthesized(parser);
    if (at_name(scanner))
        return parse_named_value(parser);
    if (scanner->token.kind != TOKEN_NUMBER)
        scanner_fail_expecting(scanner, "an expression");
    return expr_number(scanner->arena, scanner_take(scanner).number);
}

static bool accept_operator(Scanner *scanner, int least_precedence, ExprKind *accepted)
{
    for (ExprKind kind = EXPR_MULTIPLY; kind <= EXPR_OR; kind++) {
        *accepted = kind;
        if (operator_precedence(kind) >= least_precedence &&
            scanner_accept(scanner, operator_text(kind)))
            return true;
    }
    return false;
}

static const Expr *parse_expression(CodeParser *parser, int least_precedence)
{
    Scanner *scanner = &parser->scanner;
    enter(parser);
    const Expr *left = parse_operand(parser);
    ExprKind kind = EXPR_OR;
    while (accept_operator(scanner, least_precedence, &kind)) {
        const Expr *right = parse_expression(parser, operator_precedence(kind) + 1);
        left = expr_binary(scanner->arena, kind, left, right);
        if (left->height > EXPRESSION_HEIGHT_LIMIT)
            scanner_fail(scanner, &scanner->token, DEPTH_HELP, "more than %d operators in a row",
                         EXPRESSION_HEIGHT_LIMIT);
    }
    parser->depth--;
    return left;
}

static Stmt parse_update(CodeParser *parser, const Expr *target)
{
    Scanner *scanner = &parser->scanner;
    if (scanner_accept(scanner, "++"))
        return stmt_step(scanner->arena, target, EXPR_ADD);
    if (scanner_accept(scanner, "--"))
        return stmt_step(scanner->arena, target, EXPR_SUBTRACT);
    if (!scanner_accept(scanner, "="))
        scanner_fail_expecting(scanner, "'=', '++' or '--'");
    return stmt_assign(target, parser_expression(parser));
}

/* An assignment or, outside the header of a `for`, a call. */
static Stmt parse_simple_statement(CodeParser *parser, ForPart part)
{
    Scanner *scanner = &parser->scanner;
    Token name = scanner->token;
    if (!at_name(scanner))
        scanner_fail_expecting(scanner, part == FOR_NONE ? "a statement" : "an assignment");
    const Expr *target = parse_reference(parser);
    if (target->symbol->kind == SYMBOL_STMT && part == FOR_NONE)
        return (Stmt){.kind = STMT_CALL, .line = name.position.line, .target = target};
    if (!symbol_is_storage(target->symbol))
        scanner_fail(scanner, &name, "declare it with var or array instead",
                     "'%s' is not a var or an array, so it cannot be assigned", name.text);

    Stmt assignment = parse_update(parser, target);
    assignment.line = name.position.line;
    assignment.for_part = part;
    return assignment;
}

/* Adds the first assignment to `code`, and returns the loop. */
static Stmt parse_for(CodeParser *parser, CodeBuilder *code)
{
    Scanner *scanner = &parser->scanner;
    scanner_expect(scanner, "(");
    Stmt start = parse_simple_statement(parser, FOR_START);
    ARRAY_PUSH(scanner->arena, code, start);
    scanner_expect(scanner, ";");
    const Expr *test = parser_expression(parser);
    scanner_expect(scanner, ";");
    Stmt step = parse_simple_statement(parser, FOR_STEP);
    scanner_expect(scanner, ")");

    Statements body = parser_block(parser);
    body = code_splice(scanner->arena, body, body.count, body.count, (Statements){&step, 1});
    return (Stmt){.kind = STMT_WHILE, .value = test, .body = body};
}

static Stmt parse_tested_block(CodeParser *parser, StmtKind kind)
{
    Stmt stmt = {.kind = kind, .value = parser_parenthesized(parser)};
    stmt.body = parser_block(parser);
    if (kind == STMT_IF && scanner_accept(&parser->scanner, "else"))
        stmt.otherwise = parser_block(parser);
    return stmt;
}

static void parse_statement(CodeParser *parser, CodeBuilder *code)
{
    Scanner *scanner = &parser->scanner;
    if (++parser->statement_count > parser->statement_limit)
        scanner_fail(scanner, &scanner->token, SIZE_HELP, "more than %zu statements",
                     parser->statement_limit);

    size_t line = scanner->token.position.line;
    Stmt stmt;
    if (scanner_accept(scanner, "if")) {
        stmt = parse_tested_block(parser, STMT_IF);
    } else if (scanner_accept(scanner, "while")) {
        stmt = parse_tested_block(parser, STMT_WHILE);
    } else if (scanner_accept(scanner, "for")) {
        stmt = parse_for(parser, code);
    } else {
        stmt = parse_simple_statement(parser, FOR_NONE);
        scanner_expect(scanner, ";");
    }
    stmt.line = line;
    ARRAY_PUSH(scanner->arena, code, stmt);
}

Statements parser_statements(CodeParser *parser)
{
    CodeBuilder code = {0};
    enter(parser);
    while (parser->scanner.token.kind != TOKEN_END && !scanner_at(&parser->scanner, "}"))
        parse_statement(parser, &code);
    parser->depth--;
    return code_built(&code);
}

Statements parser_block(CodeParser *parser)
{
    scanner_expect(&parser->scanner, "{");
    Statements code = parser_statements(parser);
    scanner_expect(&parser->scanner, "}");
    return code;
}
