/* infer.h: the inferencer's second algebra: rules about whole orderings, made of clauses joined by
 * AND and OR. A rule costs as many letters as it names. docs/explaining.md gives the method. */
#ifndef REI_RULES_INFER_H
#define REI_RULES_INFER_H
#include "rei/infer.h"
#include "rei/rules/rule.h"

enum {
    MAX_RULE_COST = 32,
    MAX_TERMS = 3,
};

/* Zero is the default of each field. Neither the backend nor the jobs change a result, given the
 * same work. */
typedef struct {
    InferBackend backend;
    size_t jobs;
    bool is_quick;      /* a narrower search, for about a tenth of the time */
    double work;        /* for the proof, in limbs handled; by default a GPU is given more */
    bool is_draft;      /* neither refined nor proved */
    bool limits_errors; /* choose the cheapest rule with at most `allowed_errors` */
    size_t allowed_errors;
    const Progress *progress;
} RuleOptions;

typedef struct {
    const OrderRule *rule;
    size_t cost;
    size_t errors;
} FoundRule;

/* Each rule misjudges fewer examples than any cheaper rule that was found. */
typedef struct {
    ARRAY(FoundRule) rules;
    const FoundRule *chosen; /* NULL if there is no rule, or none within the allowed errors */
    size_t exact_up_to;      /* no rule of at most this cost beats the rules that cost no more */
    InferBackend backend;
    const char *device;
} RuleFrontier;

/* The examples order the same capitals, and neither side is empty. No rule matches `baseline`,
 * unless that is NULL, and none matches all of the examples or none of them. */
bool infer_rules(Arena *arena, const Examples *examples, const char *baseline,
                 const RuleOptions *options, RuleFrontier *frontier, Diag *diag);

typedef struct {
    const OrderRule *rule;
    double effect; /* what matching it adds to the value; positive */
} RuleTerm;

typedef struct {
    double constant;
    RuleTerm terms[MAX_TERMS]; /* by falling effect */
    size_t count;
} TermModel;

/* Fits the words' values, by least squares, as a constant plus a few terms. */
bool infer_terms(Arena *arena, const char *const *words, const double *values, size_t count,
                 const RuleOptions *options, TermModel *model, Diag *diag);

double term_model_value(const TermModel *model, const char *word);
#endif
