/* planted.h: orderings labelled by a known rule, for testing and timing `explain`. */
#ifndef TESTS_SUPPORT_PLANTED_H
#define TESTS_SUPPORT_PLANTED_H
#include "base/pattern.h"
#include "base/random.h"
#include "rei/rules/rule.h"

/* The clauses are joined from the left. */
typedef struct {
    OrderRule clauses[3];
    bool is_and[3]; /* by the clause that is joined on */
    size_t clause_count;
} PlantedRule;

/* One to three clauses over six of 17 letters, such that neither side is vanishingly rare. */
PlantedRule planted_rule(size_t clause_count, Random *random);

/* The text of an example file: half winners, half losers, and 2% of labels flipped. */
char *planted_examples(Arena *arena, const PlantedRule *rule, size_t count, Random *random);

/* The pattern's accuracy on new orderings, half winners and half losers. */
double planted_accuracy(const PlantedRule *rule, const Pattern *pattern, size_t count,
                        Random *random);
#endif
