/* rule.h: a rule about an ordering of capitals, as a tree, as a regex and in words. */
#ifndef REI_RULES_RULE_H
#define REI_RULES_RULE_H
#include "base/arena.h"
#include "base/ordering.h"

enum {
    PLACE_CLAUSE_COST = 3, /* a race costs as many letters as it names */
};

typedef enum {
    ORDER_RACE,     /* one of `firsts` comes before all of `seconds` */
    ORDER_WITHIN,   /* the one of `firsts` is in the first `places` */
    ORDER_ADJACENT, /* the one of `firsts` comes directly before the one of `seconds` */
    ORDER_AND,
    ORDER_OR,
} OrderRuleKind;

typedef struct OrderRule OrderRule;
struct OrderRule {
    OrderRuleKind kind;
    bool is_negated; /* only ever ORDER_WITHIN and ORDER_ADJACENT */
    uint32_t firsts; /* sets of letters, with A as bit 0 */
    uint32_t seconds;
    uint32_t places;
    const OrderRule *left;
    const OrderRule *right;
};

/* The word holds each of the rule's letters once. */
bool order_rule_matches(const OrderRule *rule, const char *word);

size_t order_rule_cost(const OrderRule *rule);
uint32_t order_rule_letters(const OrderRule *rule);
OrderingText order_letters_text(uint32_t set);
const OrderRule *order_rule_negated(Arena *arena, const OrderRule *rule);

/* The same rule with races merged, as "A before B, and A before C" is "A before B and C". */
const OrderRule *order_rule_merged(Arena *arena, const OrderRule *rule);

/* In PCRE2 syntax, for the whole ordering. */
char *order_rule_regex(Arena *arena, const OrderRule *rule);

/* One or two clauses make one line. More have a line each, indented where "and" and "or" nest.
 * `names` is by letter; it and any of its names may be NULL. */
char *order_rule_sentence(Arena *arena, const OrderRule *rule, const char *const *names);
#endif
