/* sample.h: weighted orderings as tables of bits, and the atoms of rules about them. */
#ifndef REI_RULES_SAMPLE_H
#define REI_RULES_SAMPLE_H
#include "base/ordering.h"
#include "rei/examples.h"
#include "rei/rules/backend.h"

/* Up to 64 orderings of one weight, which share a limb. */
typedef struct {
    const char *const *words;
    size_t count;
    int32_t weight;
} WeightedWords;

typedef struct {
    RuleTables tables;
    OrderingText alphabet; /* the tables number its letters from 0 */
    Ordering reference;
    bool has_baseline; /* the reference is one, which no rule may match */
} RuleSample;

/* All words order the same capitals. `baseline` may be NULL. */
RuleSample rule_sample(Arena *arena, const WeightedWords *limbs, size_t count,
                       const char *baseline);

/* The positive examples weigh 1, and the negative ones -1. */
RuleSample labelled_sample(Arena *arena, const Examples *examples, const char *baseline);

/* Lists the atoms of one cost that do not match the reference. Start from the first two fields. */
typedef struct {
    const RuleSample *sample;
    uint32_t cost;
    uint32_t letters; /* the last set whose races were listed */
} AtomLister;

typedef ARRAY(Recipe) Recipes;

/* Appends about `wanted` more. Returns false if there were none left. */
bool atoms_next(AtomLister *lister, size_t wanted, Arena *arena, Recipes *atoms);

/* About how many there are. */
double atoms_count(const RuleSample *sample, uint32_t cost);
#endif
