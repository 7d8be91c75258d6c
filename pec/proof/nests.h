/* nests.h: recognizes code that is only counted loops, tests and stmt parameters, such that which
 * calls it makes, and in what order, is settled before it starts. */
#ifndef PEC_PROOF_NESTS_H
#define PEC_PROOF_NESTS_H
#include "pec/language/rule.h"

/* A loop or a branch around a call. */
typedef struct {
    const Expr *test;
    bool holds;
    const Stmt *start; /* of a loop, sets its counter; NULL for a branch */
    int64_t step;
} Scope;

typedef struct {
    const Stmt *call;
    const Scope *scopes; /* outermost first */
    size_t scope_count;
    size_t ordinal; /* how many sites before it on its side call the same parameter */
} CallSite;

typedef struct {
    ARRAY(CallSite) sites[SIDE_COUNT]; /* in the order of the text */
    SymbolList counters;
    bool at_entry;        /* no code comes before the nests */
    const char *obstacle; /* a condition that the rule lacks, or NULL */
} Nests;

/* Fails if the sides are not of this form, once the statements that both begin and end with are
 * set aside. The rule's names must be different variables. */
bool nests_find(Arena *arena, const Rule *rule, Nests *nests);
#endif
