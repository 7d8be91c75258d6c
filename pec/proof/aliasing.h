/* aliasing.h: the ways in which a rule's var and array parameters may be the same variable. */
#ifndef PEC_PROOF_ALIASING_H
#define PEC_PROOF_ALIASING_H
#include "pec/language/rule.h"

typedef struct {
    const Rule *rule;
    size_t *leaders; /* by parameter number: the first parameter that is the same variable */
} Aliasing;

/* Starts with every parameter its own variable. */
Aliasing aliasing_first(Arena *arena, const Rule *rule);

/* Moves to the next way that `distinct` permits; false after the last. */
bool aliasing_next(Aliasing *aliasing);

/* Whether `parameter` may join `leader`, given what the parameters before it have joined. */
bool aliasing_may_join(const Aliasing *aliasing, size_t parameter, size_t leader);

/* The rule with each parameter replaced by its leader. Its names are all different variables. */
const Rule *aliasing_apply(Arena *arena, const Aliasing *aliasing);

/* Such as "Y is X, Z is X"; NULL if no two are the same. */
const char *aliasing_text(Arena *arena, const Aliasing *aliasing);
#endif
