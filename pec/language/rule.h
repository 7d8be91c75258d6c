/* rule.h: a rewrite rule, as read from a .pec file. docs/rules.md gives its grammar and meaning. */
#ifndef PEC_LANGUAGE_RULE_H
#define PEC_LANGUAGE_RULE_H
#include "base/diag.h"
#include "pec/language/syntax.h"

typedef enum {
    CONDITION_NOMOD,
    CONDITION_NOUSE,
    CONDITION_DISTINCT,
    CONDITION_DEAD,
    CONDITION_ENTRY,
    CONDITION_COMMUTES,
} ConditionKind;

/* Each says one thing: nomod(S, X, Y) is read as nomod(S, X) and nomod(S, Y), and likewise nouse,
 * distinct and dead. */
typedef struct {
    ConditionKind kind;
    const Symbol *subject; /* of nomod, nouse, distinct and dead */
    const Symbol *object;  /* of nomod, nouse and distinct */
    const Expr *test;      /* the entry fact, or the guard of commutes */
    const Expr *calls[2];  /* what commutes; their arguments are index names */
} Condition;

typedef enum {
    SIDE_BEFORE,
    SIDE_AFTER,
    SIDE_COUNT,
} Side;

typedef struct {
    const char *name;
    const Symbols *symbols;
    Statements sides[SIDE_COUNT];
    ARRAY(Condition) conditions;
} Rule;

/* These return NULL on failure. */
const Rule *rule_read(Arena *arena, const char *path, Diag *diag);
const Rule *rule_parse(Arena *arena, const char *path, const char *text, Diag *diag);

/* Whether the rule has this condition. For dead, `object` is NULL. */
bool rule_states(const Rule *rule, ConditionKind kind, const Symbol *subject, const Symbol *object);

/* Whether the conditions keep a statement parameter from changing `object`. */
bool rule_preserves(const Rule *rule, const Symbol *statement, const Symbol *object);

/* Every expression node of both sides and of the conditions. */
ExprList rule_list_nodes(Arena *arena, const Rule *rule);

const char *condition_keyword(ConditionKind kind);
const char *side_name(Side side);
#endif
