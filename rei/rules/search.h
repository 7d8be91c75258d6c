/* search.h: the searches for the best rule of each cost: two quick, and one that proves. */
#ifndef REI_RULES_SEARCH_H
#define REI_RULES_SEARCH_H
#include "rei/rules/infer.h"
#include "rei/rules/store.h"

/* Rules that match none or all of the sample are never considered. */
typedef struct {
    const OrderRule *rule; /* NULL if none has been found */
    double merit;
} BestRule;

typedef struct {
    Arena *arena; /* for the rules */
    const RuleSample *sample;
    InferBackend backend; /* the one in use, and so never INFER_AUTO */
    const char *device;
    size_t jobs;
    const Progress *progress;

    /* Merit is the sum of the weights that a rule matches. For a term, whose weights add up to
     * nothing, that is divided by the deviation of matching, and so measures correlation. */
    bool is_term;
    BestRule best[MAX_RULE_COST + 1]; /* by cost */
} RuleSearch;

RuleSearch rule_search(Arena *arena, const RuleSample *sample, const RuleOptions *options);

/* Keeps the rule, with its races merged, if it is then the best of its cost and not too dear. */
void rule_search_offer(RuleSearch *search, const OrderRule *rule, double merit, uint32_t most_cost);

typedef struct {
    uint32_t most_cost;
    uint32_t patience;     /* costs to go on for, after the last that was worth its letters */
    uint32_t dearest_atom; /* of those that are kept as operands; one more is tried alone */
    uint32_t band_size;

    /* What a rule is charged for its letters and its faults; the less the better. */
    double (*charge)(const void *context, uint32_t cost, double merit);
    const void *context;
    double enough_merit;
} Beam;

uint32_t dearest_atom(const RuleOptions *options, const RuleSample *sample);

/* Joins only the best few languages of each cost. */
bool rules_grow(RuleSearch *search, const Beam *beam, Diag *diag);

/* Tries small changes to one rule, for a search whose sample is these examples. */
bool rules_refine(RuleSearch *search, const OrderRule *rule, const Examples *examples,
                  const char *baseline, const Beam *beam, Diag *diag);

typedef struct {
    uint32_t most_cost;
    double work;     /* the most that the CPU may do */
    double gpu_work; /* or a GPU */
    bool may_move;   /* to a GPU, if there is one */
    InferBackend gpu;
} ProofLimits;

/* For weights of 1 and -1. Makes the best rules exact, cost by cost, as far as the work allows. */
bool rules_prove(RuleSearch *search, const ProofLimits *limits, uint32_t *exact_up_to, Diag *diag);
#endif
