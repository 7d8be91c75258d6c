/* parser.h: the expressions and statements of rules and programs, by recursive descent.
 * After an error these return well-formed trees that mean nothing. */
#ifndef PEC_LANGUAGE_PARSER_H
#define PEC_LANGUAGE_PARSER_H
#include "pec/language/scanner.h"
#include "pec/language/syntax.h"

enum {
    SOURCE_BYTE_LIMIT = 1 << 20,
    OPERAND_LIMIT = 100000, /* in a file: Z3 takes some kilobytes for each */
    NESTING_LIMIT = 200,
    EXPRESSION_HEIGHT_LIMIT = 1000,
};

typedef struct {
    Scanner scanner;
    Symbols *symbols;
    bool in_program;           /* names need no declaration, and none is a parameter */
    const SymbolList *indices; /* not NULL in a guard, which reads only these and constants */
    size_t name_limit;
    size_t name_count;
    size_t statement_limit;
    size_t statement_count;
    size_t operand_count;
    size_t depth;
} CodeParser;

/* Takes a word that is not reserved. */
Token parser_name(CodeParser *parser);

Symbol *parser_declare(CodeParser *parser, const Token *name, SymbolKind kind);
Symbol *parser_look_up(CodeParser *parser, const Token *name);

/* Checks a use of `symbol` with these operands against its kind and its other uses. */
const Expr *parser_apply(CodeParser *parser, const Token *name, Symbol *symbol,
                         const ExprList *operands);

const Expr *parser_expression(CodeParser *parser);
const Expr *parser_parenthesized(CodeParser *parser);
Statements parser_block(CodeParser *parser);

/* Up to a closing brace or the end. */
Statements parser_statements(CodeParser *parser);
#endif
