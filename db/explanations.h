/* explanations.h: the regexes that explain a run, and their evidence. Rows follow the conventions
 * of runs.h. */
#ifndef DB_EXPLANATIONS_H
#define DB_EXPLANATIONS_H
#include <math.h>

#include "base/text.h"
#include "db/database.h"

#define RULE_WINNERS "winners"
#define RULE_LOSERS "losers"
#define RULE_PLAIN "plain"

typedef struct {
    RunId run;
    const char *summary;
    const char *grammar;
    double threshold;
    double margin;
    size_t winners;
    size_t losers;
    size_t near_misses;
    size_t fresh;

    /* NULL, zero or NAN in what version 1 stored. */
    const char *backend;
    const char *device;
    size_t exact_up_to;
    double baseline;
    double r_squared;
    size_t drawn;
    double drawn_winners;
    double drawn_median;
    double drawn_worst;
} ExplanationRow;

typedef struct {
    RunId run;
    const char *kind;
    size_t position; /* among those of its kind, the simplest first */
    bool chosen;
    const char *regex;
    const char *sentence;
    size_t cost;
    bool is_minimal;
    double fitted_accuracy;
    double accuracy;
    double precision;
    double recall;
    double majority;
    size_t matched;
    size_t unmatched;
    double difference;
    double difference_low;
    double difference_high;
    double effect;
} RuleRow;

typedef struct {
    ExplanationRow head;  /* its summary is NULL if the run has not been explained */
    ARRAY(RuleRow) rules; /* for winners, then losers, then plain */
} Explanation;

/* Replaces the explanation of `explanation->head.run`. */
bool db_put_explanation(Database *db, const Explanation *explanation, Diag *diag);
bool db_read_explanation(Database *db, Arena *arena, RunId run, Explanation *out, Diag *diag);

/* The first chosen rule of a kind, or NULL if there is none. */
static inline const RuleRow *explanation_rule(const Explanation *explanation, const char *kind)
{
    for (size_t i = 0; i < explanation->rules.count; i++) {
        const RuleRow *rule = &explanation->rules.items[i];
        if (rule->chosen && text_equals(rule->kind, kind))
            return rule;
    }
    return NULL;
}

/* A fitness as the share by which it is worse than the baseline's. */
static inline double explanation_change(const ExplanationRow *head, double fitness)
{
    return (fitness - head->baseline) / fabs(head->baseline);
}
#endif
