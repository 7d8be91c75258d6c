/* snippets.h: small random expressions and statements. */
#ifndef PEC_REFUTE_SNIPPETS_H
#define PEC_REFUTE_SNIPPETS_H
#include "base/random.h"
#include "pec/language/syntax.h"

typedef struct {
    Arena *arena;
    Random *random;
    int64_t landmark; /* many numbers fall near it, unless it is 0 */
    size_t spread;    /* the others are mostly below this */
    SymbolList holes;
    SymbolList readable; /* a name listed twice is twice as likely */
    SymbolList writable;
} SnippetMaker;

int64_t snippet_number(const SnippetMaker *maker);
const Expr *snippet_constant(const SnippetMaker *maker);
const Expr *snippet_expr(const SnippetMaker *maker);

/* A small sum of holes, with an offset. */
const Expr *snippet_index(const SnippetMaker *maker);

/* An assignment, sometimes under a test. Something must be writable. */
Stmt snippet_statement(const SnippetMaker *maker);

/* if (test) { stmt } */
Stmt snippet_guarded(Arena *arena, const Expr *test, Stmt stmt);
#endif
