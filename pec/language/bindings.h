/* bindings.h: what a rule's parameters stand for, and the code that results. */
#ifndef PEC_LANGUAGE_BINDINGS_H
#define PEC_LANGUAGE_BINDINGS_H
#include "pec/language/rule.h"

typedef struct {
    bool bound;
    const Symbol *symbol; /* a var or array; or, for any parameter, just another name */
    const Expr *expr;     /* a const or expr, with holes for its arguments */
    Statements code;      /* a stmt, likewise */
} Binding;

typedef struct {
    const Rule *rule;
    const Symbols *symbols; /* of the code that is bound */
    Binding *items;         /* by parameter number */
} Bindings;

/* How a statement gets its arguments. The two differ if it writes what an argument reads. */
typedef enum {
    PASS_BY_VALUE, /* the holes are assigned first, like variables */
    PASS_BY_TEXT,  /* the holes are replaced */
} Passing;

Bindings bindings_create(Arena *arena, const Rule *rule, const Symbols *symbols);
Bindings bindings_copy(Arena *arena, const Bindings *bindings);
Binding *binding_of(const Bindings *bindings, const Symbol *parameter);

/* What a parameter other than a stmt would be if it stood for `expr`, or an array for the array of
 * that element. It is not bound if their kinds differ. */
Binding binding_from_expr(const Symbol *parameter, const Expr *expr);

/* Every parameter in the pattern must be bound. */
const Expr *instantiate_expr(Arena *arena, const Bindings *bindings, const Expr *pattern);
Statements instantiate_code(Arena *arena, const Bindings *bindings, Statements pattern,
                            Passing passing);

const char *binding_text(Arena *arena, const Binding *binding);
#endif
