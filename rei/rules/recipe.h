/* recipe.h: rules about whole orderings as bits, and how they are made. CUDA code includes this.
 *
 * A language is a row with one bit for each ordering of the sample. The complement of a rule is a
 * rule of the same cost, so only one of each such pair is ever made: the one that does not match a
 * reference ordering. Two of those have four joins that do not match it either, and the size of
 * their overlap tells the tallies of all four. */
#ifndef REI_RULES_RECIPE_H
#define REI_RULES_RECIPE_H
#include "rei/language.h"

enum {
    TALLY_COUNT_BITS = 20,
    MAX_LIMB_WEIGHT = 2000, /* so that a limb's tally of one ordering fits in 32 bits */
    RULE_VECTOR_LIMBS = 4,  /* divides the width of every row */
    JOIN_KINDS = 4,
};

/* For a join, bit 0 says that the right operand is negated, and bit 1 the left. */
typedef enum {
    RECIPE_BOTH,
    RECIPE_LEFT_ONLY,
    RECIPE_RIGHT_ONLY,
    RECIPE_EITHER, /* the complement of neither */

    RECIPE_RACE,     /* one of the set `left` comes before all of the set `right` */
    RECIPE_WITHIN,   /* the letter `left` is in the first `right` places */
    RECIPE_BEYOND,   /* it is not */
    RECIPE_ADJACENT, /* the letter `left` comes directly before the letter `right` */
    RECIPE_APART,    /* it does not */
} RecipeKind;

/* The operands of a join are numbers of rows. */
typedef struct {
    RecipeKind kind;
    uint32_t left;
    uint32_t right;
} Recipe;

/* How many orderings a language holds, and above those bits the sum of their weights. Tallies can
 * be added and subtracted as they are. */
typedef int64_t RuleTally;

typedef struct {
    Recipe recipe;
    RuleTally tally;
} RuleHit;

/* A tally passes if its sum is outside the window for its count. */
typedef struct {
    int32_t low;
    int32_t high;
} SumWindow;

typedef struct {
    uint32_t letter_count;
    uint32_t width;
    uint32_t count;                /* of orderings */
    RuleTally total;               /* of them all */
    const RuleTally *limb_tallies; /* of one ordering of each limb */
    const uint64_t *before;        /* a row for each two letters */
    const uint64_t *within;        /* a row for each letter and each number of places, from 0 */
} RuleTables;

/* Asks for the joins of each right row with each left row that pass, in that order. */
typedef struct {
    const uint32_t *lefts;
    const uint32_t *rights;
    uint32_t left_count;
    uint32_t right_count;
    const SumWindow *windows; /* by count */
    uint32_t least_change;    /* orderings in which a join must differ from each operand */
    uint32_t reference_size;  /* how many the reference ordering counts for in that */
} RuleJoin;

ANYWHERE uint32_t tally_count(RuleTally tally)
{
    return (uint32_t)tally % (1U << TALLY_COUNT_BITS);
}

ANYWHERE int32_t tally_sum(RuleTally tally)
{
    return (int32_t)(tally >> TALLY_COUNT_BITS);
}

ANYWHERE bool tally_passes(const SumWindow *windows, RuleTally tally)
{
    SumWindow window = windows[tally_count(tally)];
    return tally_sum(tally) < window.low || tally_sum(tally) > window.high;
}

ANYWHERE RuleTally join_tally(RecipeKind kind, RuleTally left, RuleTally right, RuleTally both)
{
    if (kind == RECIPE_EITHER)
        return left + right - both;
    if (kind == RECIPE_BOTH)
        return both;
    return (kind == RECIPE_LEFT_ONLY ? left : right) - both;
}

/* A bit for each kind of join that passes. */
ANYWHERE uint32_t passing_joins(const RuleTables *tables, const RuleJoin *join, RuleTally left,
                                RuleTally right, RuleTally both)
{
    uint32_t passing = (uint32_t)tally_passes(join->windows, both) << RECIPE_BOTH |
                       (uint32_t)tally_passes(join->windows, left - both) << RECIPE_LEFT_ONLY |
                       (uint32_t)tally_passes(join->windows, right - both) << RECIPE_RIGHT_ONLY |
                       (uint32_t)tally_passes(join->windows, left + right - both) << RECIPE_EITHER;
    if (passing == 0)
        return 0;
    /* A join differs from its operands by the two neighbouring cells of their truth table. */
    uint32_t neither = tables->count - tally_count(left + right - both) + join->reference_size;
    if (tally_count(left - both) < join->least_change ||
        tally_count(right - both) < join->least_change)
        passing &= 1U << RECIPE_LEFT_ONLY | 1U << RECIPE_RIGHT_ONLY;
    if (tally_count(both) < join->least_change || neither < join->least_change)
        passing &= 1U << RECIPE_BOTH | 1U << RECIPE_EITHER;
    return passing;
}

ANYWHERE const uint64_t *before_row(const RuleTables *tables, uint32_t first, uint32_t second)
{
    return tables->before + ((size_t)first * tables->letter_count + second) * tables->width;
}

ANYWHERE const uint64_t *within_row(const RuleTables *tables, uint32_t letter, uint32_t places)
{
    return tables->within + ((size_t)letter * (tables->letter_count + 1) + places) * tables->width;
}

ANYWHERE uint64_t limb_at_place(const RuleTables *tables, uint32_t letter, uint32_t place,
                                uint32_t limb)
{
    return within_row(tables, letter, place + 1)[limb] ^ within_row(tables, letter, place)[limb];
}

ANYWHERE uint64_t race_limb(const RuleTables *tables, Recipe race, uint32_t limb)
{
    uint64_t bits = 0;
    for (uint32_t firsts = race.left; firsts != 0; firsts &= firsts - 1) {
        uint64_t leads = ~(uint64_t)0;
        for (uint32_t seconds = race.right; seconds != 0; seconds &= seconds - 1)
            leads &= before_row(tables, lowest_word(0, firsts), lowest_word(0, seconds))[limb];
        bits |= leads;
    }
    return bits;
}

ANYWHERE uint64_t atom_limb(const RuleTables *tables, Recipe atom, uint32_t limb)
{
    if (atom.kind == RECIPE_RACE)
        return race_limb(tables, atom, limb);
    uint64_t bits = 0;
    if (atom.kind == RECIPE_WITHIN || atom.kind == RECIPE_BEYOND) {
        bits = within_row(tables, atom.left, atom.right)[limb];
    } else {
        for (uint32_t place = 1; place < tables->letter_count; place++)
            bits |= limb_at_place(tables, atom.left, place - 1, limb) &
                    limb_at_place(tables, atom.right, place, limb);
    }
    bool is_negated = atom.kind == RECIPE_BEYOND || atom.kind == RECIPE_APART;
    return is_negated ? bits ^ within_row(tables, 0, tables->letter_count)[limb] : bits;
}

/* For limbs, and for vectors of them. */
#define JOINED(kind, left, right)                      \
    ((kind) == RECIPE_BOTH         ? (left) & (right)  \
     : (kind) == RECIPE_LEFT_ONLY  ? (left) & ~(right) \
     : (kind) == RECIPE_RIGHT_ONLY ? ~(left) & (right) \
                                   : (left) | (right))
#endif
