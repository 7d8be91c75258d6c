/* syntax.h: the syntax tree that rules and programs share. Trees are immutable and live in an
 * arena, so they share subtrees freely. */
#ifndef PEC_LANGUAGE_SYNTAX_H
#define PEC_LANGUAGE_SYNTAX_H
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/key_table.h"

enum {
    ARGUMENT_LIMIT = 8, /* of one expr or stmt parameter */
};

typedef enum {
    SYMBOL_VAR,
    SYMBOL_ARRAY,
    SYMBOL_CONST,
    SYMBOL_EXPR,
    SYMBOL_STMT,
    SYMBOL_INDEX, /* bound by a commutes condition */
    SYMBOL_HOLE,  /* $1, $2...: an argument, in the code that a parameter stands for */
} SymbolKind;

typedef struct {
    const char *name;
    SymbolKind kind;
    size_t number; /* its place in its table */
    size_t arity;
    bool used; /* the first use fixes the arity */
} Symbol;

typedef ARRAY(const Symbol *) SymbolList;

typedef struct {
    Symbol **items;
    size_t count;
    size_t capacity;
    KeyTable names;
} Symbols;

typedef enum {
    EXPR_NUMBER, /* never negative */
    EXPR_NAME,   /* its operands are an index or arguments */
    EXPR_NEGATE,
    EXPR_NOT,
    EXPR_MULTIPLY,
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_AND,
    EXPR_OR,
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind;
    int64_t number;
    const Symbol *symbol; /* NULL but for a name */
    const Expr *const *operands;
    size_t operand_count;
    size_t height;
};

typedef ARRAY(const Expr *) ExprList;

typedef struct Stmt Stmt;

/* Statements in sequence. */
typedef struct {
    const Stmt *items;
    size_t count;
} Statements;

typedef enum {
    STMT_ASSIGN,
    STMT_CALL, /* of a statement parameter */
    STMT_IF,
    STMT_WHILE,
} StmtKind;

/* `for` and `++` are expanded when read. These marks only let the printer put them back. */
typedef enum {
    FOR_NONE,
    FOR_START,
    FOR_STEP,
} ForPart;

struct Stmt {
    StmtKind kind;
    size_t line;
    const Expr *target; /* what is assigned or called */
    const Expr *value;  /* what is stored or tested */
    Statements body;
    Statements otherwise;
    ForPart for_part;
    bool abbreviated;
};

typedef ARRAY(Stmt) CodeBuilder;
typedef ARRAY(const Stmt *) StmtList;

bool word_is_reserved(const char *word);

Symbols *symbols_create(Arena *arena);

/* The same symbols, in a table that can grow on its own. */
Symbols *symbols_copy(Arena *arena, const Symbols *symbols);
Symbol *symbols_find(const Symbols *symbols, const char *name);
Symbol *symbols_add(Symbols *symbols, const char *name, SymbolKind kind);

/* Adds `name` in lower case, with a number after it if that is taken or reserved. */
Symbol *symbols_add_fresh(Symbols *symbols, const char *name, SymbolKind kind);

/* A variable or an array: a part of the state. */
bool symbol_is_storage(const Symbol *symbol);
bool symbol_is_listed(const SymbolList *list, const Symbol *symbol);

const char *operator_text(ExprKind kind);
int operator_precedence(ExprKind kind); /* higher binds tighter */

const Expr *expr_number(Arena *arena, int64_t number); /* not INT64_MIN */
const Expr *expr_name(Arena *arena, const Symbol *symbol);
const Expr *expr_apply(Arena *arena, const Symbol *symbol, const Expr *const *operands,
                       size_t count);
const Expr *expr_unary(Arena *arena, ExprKind kind, const Expr *operand);
const Expr *expr_binary(Arena *arena, ExprKind kind, const Expr *left, const Expr *right);

/* A copy of `expr` with as many other operands. */
const Expr *expr_with_operands(Arena *arena, const Expr *expr, const Expr *const *operands);

Stmt stmt_assign(const Expr *target, const Expr *value);
Stmt stmt_step(Arena *arena, const Expr *target, ExprKind direction); /* ++ or -- */

Statements code_slice(Statements code, size_t start, size_t end);
Statements code_built(const CodeBuilder *builder);
void code_append(Arena *arena, CodeBuilder *builder, Statements code);

/* `code` with `replacement` in place of the statements from `start` to `end`. */
Statements code_splice(Arena *arena, Statements code, size_t start, size_t end,
                       Statements replacement);

/* Equal but for lines and spelling. */
bool expr_equal(const Expr *left, const Expr *right);
bool code_equal(Statements left, Statements right);

/* Copy a whole tree, putting each replacement that is not NULL in place of its subtree. Of an
 * assignment's target, only the index is offered. */
typedef const Expr *ExprReplacer(void *context, const Expr *expr);
const Expr *expr_replace(Arena *arena, const Expr *expr, ExprReplacer *replacer, void *context);
Statements code_replace(Arena *arena, Statements code, ExprReplacer *replacer, void *context);

/* Append every node at any depth, parents first. */
void expr_list_nodes(Arena *arena, const Expr *expr, ExprList *nodes);
void code_list_nodes(Arena *arena, Statements code, ExprList *nodes);
void code_list_statements(Arena *arena, Statements code, StmtList *statements);

/* Each symbol that the code names, once. */
SymbolList code_list_symbols(Arena *arena, Statements code);

bool expr_mentions(const Expr *expr, const Symbol *symbol);
bool expr_is_constant(const Expr *expr); /* it has no names */
bool code_contains(Statements code, StmtKind kind);
#endif
