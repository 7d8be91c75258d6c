/* world.h: the variables and numbers from which a rule's random instances are made. */
#ifndef PEC_REFUTE_WORLD_H
#define PEC_REFUTE_WORLD_H
#include "pec/language/rule.h"

typedef struct {
    const Rule *rule;
    const Symbols *symbols;
    /* By parameter number: a variable for a var or array, an unknown for a const or expr. */
    const Symbol **namesakes;
    SymbolList spares;     /* variables and arrays that the rule never names */
    const Symbol *clock;   /* the spare that counts rounds, so that loops can end */
    const Symbol *witness; /* the spare that records what ran */
    bool *tests_loop;      /* by parameter number: an expr that is a loop's test */
    bool needs_clock;
    SymbolList statements;    /* the stmt parameters */
    ARRAY(int64_t) landmarks; /* numbers in the rule, near which its behaviour may change */
} World;

World world_create(Arena *arena, const Rule *rule);
#endif
