/* search.h: looks for bindings and a start state on which a rule's two sides disagree. */
#ifndef PEC_REFUTE_SEARCH_H
#define PEC_REFUTE_SEARCH_H
#include "pec/proof/aliasing.h"
#include "pec/refute/trial.h"

typedef struct {
    uint64_t seed;
    size_t random_trials;
    size_t aimed_trials;     /* whose numbers the solver chooses */
    const Aliasing *suspect; /* may be NULL */
} RefutationPlan;

/* The result is in the solver's arena; NULL if there is none. */
const Counterexample *counterexample_search(Referee *referee, const Rule *rule,
                                            RefutationPlan plan);
#endif
