#include "rei/goal.h"

#include <string.h>

/* The common widths get copies of the code in which loops over limbs are unrolled. */
#define SPECIALIZED static inline __attribute__((always_inline))

enum {
    STRIPE_LIMBS = 8,
    LEAST_GROUP_EXAMPLES = 6,
};

_Static_assert(GOAL_ROOM_ROWS % STRIPE_LIMBS == 0 && GOAL_ROOM_ROWS >= GOAL_MAX_ROWS,
               "a goal has room for whole stripes");

SPECIALIZED uint64_t *clause_at(const Goal *goal, size_t index, size_t width)
{
    return goal->rows + (1 + index) * width;
}

SPECIALIZED void clear(uint64_t *row, size_t width)
{
    for (size_t i = 0; i < width; i++)
        row[i] = 0;
}

SPECIALIZED void add_if(uint64_t *row, uint32_t word, uint64_t bit, size_t width)
{
    row[width == 1 ? 0 : word / LIMB_BITS] |= bit << (word % LIMB_BITS);
}

SPECIALIZED uint64_t bit_of(const uint64_t *row, uint32_t word, size_t width)
{
    return row[width == 1 ? 0 : word / LIMB_BITS] >> (word % LIMB_BITS) & 1;
}

SPECIALIZED bool is_subset(const uint64_t *part, const uint64_t *whole, size_t width)
{
    uint64_t outside = 0;
    for (size_t i = 0; i < width; i++)
        outside |= part[i] & ~whole[i];
    return outside == 0;
}

/* Adds what is not forbidden of the words as a clause, keeping no clause that another implies.
 * Returns false if nothing is left. */
SPECIALIZED bool add_clause(Goal *goal, const uint64_t *words, size_t width)
{
    uint64_t clause[MAX_WIDTH];
    for (size_t i = 0; i < width; i++)
        clause[i] = words[i] & ~goal->rows[i];
    if (row_is_empty(clause, width))
        return false;

    size_t count = goal->clause_count;
    bool is_implied = false;
    bool implies = false;
    for (size_t i = 0; i < count; i++) {
        is_implied |= is_subset(clause_at(goal, i, width), clause, width);
        implies |= is_subset(clause, clause_at(goal, i, width), width);
    }
    if (is_implied)
        return true;

    uint32_t kept = implies ? 0 : goal->clause_count;
    for (size_t i = kept; i < count; i++) {
        row_copy(clause_at(goal, kept, width), clause_at(goal, i, width), width);
        kept += !is_subset(clause, clause_at(goal, kept, width), width);
    }
    if (kept == GOAL_MAX_CLAUSES)
        goal->exact = false;
    else
        row_copy(clause_at(goal, kept++, width), clause, width);
    goal->clause_count = kept;
    return true;
}

/* What is left of the words when a word of the operand is taken off their start or end. */
SPECIALIZED void divide(const Guide *guide, const uint64_t *words, Operator op,
                        const uint64_t *operand, uint64_t *restrict quotient, size_t width)
{
    clear(quotient, width);
    for (uint32_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = lowest_word(limb, bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                WordSplit split = guide->splits[i];
                uint64_t held = bit_of(operand, split_operand_word(split, op), width);
                add_if(quotient, split_other_word(split, op), held, width);
            }
        }
    }
}

bool quotients_prepare(const Guide *guide, const Goal *goal, Operator op, Quotients *quotients)
{
    size_t width = guide->width;
    size_t stride =
        ((1 + goal->clause_count) * width + STRIPE_LIMBS - 1) / STRIPE_LIMBS * STRIPE_LIMBS;
    if (stride * guide->size > QUOTIENTS_MAX_LIMBS)
        return false;
    quotients->stride = stride;
    clear(quotients->words, width);
    clear(quotients->limbs, stride * guide->size);

    for (size_t limb = 0; limb < (1 + goal->clause_count) * width; limb++) {
        for (uint64_t bits = goal->rows[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = lowest_word(limb % width, bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                uint32_t divisor = split_operand_word(guide->splits[i], op);
                row_add(quotients->words, divisor);
                row_add(quotients->limbs + divisor * stride + limb / width * width,
                        split_other_word(guide->splits[i], op));
            }
        }
    }
    return true;
}

/* Goes stripe by stripe, which the compiler keeps in vector registers. */
SPECIALIZED void unite_quotients(const Quotients *quotients, const uint64_t *operand,
                                 uint64_t *rows, size_t width)
{
    size_t first = 0;
    do {
        uint64_t stripe[STRIPE_LIMBS] = {0};
        for (size_t limb = 0; limb < width; limb++) {
            for (uint64_t bits = operand[limb] & quotients->words[limb]; bits != 0;
                 bits &= bits - 1) {
                const uint64_t *added =
                    quotients->limbs + lowest_word(limb, bits) * quotients->stride + first;
#pragma GCC unroll 8
                for (size_t i = 0; i < STRIPE_LIMBS; i++)
                    stripe[i] |= added[i];
            }
        }
        memcpy(rows + first, stripe, sizeof stripe);
        first += STRIPE_LIMBS;
    } while (first < quotients->stride);
}

SPECIALIZED void divide_goal(const Guide *guide, const Goal *goal, Operator op,
                             const uint64_t *operand, const Quotients *quotients, uint64_t *rows,
                             size_t width)
{
    if (quotients != NULL) {
        unite_quotients(quotients, operand, rows, width);
        return;
    }
    for (size_t i = 0; i <= goal->clause_count; i++)
        divide(guide, goal->rows + i * width, op, operand, rows + i * width, width);
}

SPECIALIZED bool inside_concatenation(const Guide *guide, const Goal *outer, Operator op,
                                      const uint64_t *operand, const Quotients *quotients,
                                      Goal *inner, size_t width)
{
    uint64_t rows[GOAL_ROOM_ROWS * MAX_WIDTH];
    divide_goal(guide, outer, op, operand, quotients, rows, width);
    row_copy(inner->rows, rows, width);
    for (size_t i = 1; i <= outer->clause_count; i++) {
        if (!add_clause(inner, rows + i * width, width))
            return false;
    }
    return true;
}

/* If X* holds some words, then it cannot hold what they leave of a forbidden word. */
SPECIALIZED bool forbid_remainders(const Guide *guide, uint64_t *forbidden, const uint64_t *held,
                                   size_t width)
{
    uint64_t fresh[MAX_WIDTH];
    row_copy(fresh, forbidden, width);
    while (!row_is_empty(fresh, width)) {
        uint64_t suffixes[MAX_WIDTH];
        uint64_t prefixes[MAX_WIDTH];
        divide(guide, fresh, OPERATOR_PREPEND, held, suffixes, width);
        divide(guide, fresh, OPERATOR_APPEND, held, prefixes, width);
        for (size_t i = 0; i < width; i++) {
            fresh[i] = (suffixes[i] | prefixes[i]) & ~forbidden[i];
            forbidden[i] |= fresh[i];
        }
        if (row_bit(forbidden, EMPTY_WORD))
            return false;
    }
    return true;
}

SPECIALIZED bool inside_union(const Guide *guide, const Goal *outer, const uint64_t *operand,
                              Goal *inner, size_t width)
{
    if (row_meets(outer->rows, operand, width))
        return false;
    row_copy(inner->rows, outer->rows, width);
    inner->is_starred = outer->is_starred;
    if (inner->is_starred && !forbid_remainders(guide, inner->rows, operand, width))
        return false;

    for (size_t i = 0; i < outer->clause_count; i++) {
        const uint64_t *clause = clause_at(outer, i, width);
        bool is_met = row_meets(clause, operand, width);
        if (!inner->is_starred) {
            /* No more is forbidden than before, so no clause has come to imply another. */
            row_copy(clause_at(inner, inner->clause_count, width), clause, width);
            inner->clause_count += !is_met;
        } else if (!is_met && !add_clause(inner, clause, width)) {
            return false;
        }
    }
    return !outer->exact || inner->clause_count < outer->clause_count;
}

/* Adds the words that are alone in a clause to `held`. Returns whether there was a new one. */
SPECIALIZED bool find_forced(const Goal *goal, uint64_t *held, size_t width)
{
    bool found = false;
    for (size_t i = 0; i < goal->clause_count; i++) {
        const uint64_t *clause = clause_at(goal, i, width);
        int size = 0;
        for (size_t limb = 0; limb < width; limb++)
            size += __builtin_popcountll(clause[limb]);
        if (size > 1 || row_meets(clause, held, width))
            continue;
        for (size_t limb = 0; limb < width; limb++)
            held[limb] |= clause[limb];
        found = true;
    }
    return found;
}

/* Under a star, words that X must hold forbid others, which may force further words. */
SPECIALIZED bool propagate(const Guide *guide, Goal *goal, size_t width)
{
    uint64_t held[MAX_WIDTH];
    clear(held, width);
    while (find_forced(goal, held, width)) {
        if (!forbid_remainders(guide, goal->rows, held, width))
            return false;
        /* Each clause is added again at or before its old place. */
        size_t count = goal->clause_count;
        goal->clause_count = 0;
        for (size_t i = 0; i < count; i++) {
            if (!add_clause(goal, clause_at(goal, i, width), width))
                return false;
        }
    }
    return true;
}

/* X* holds X and the powers of its words. Its other words start and end with words of X. */
SPECIALIZED bool inside_star(const Problem *problem, const Goal *outer, Goal *inner, size_t width)
{
    const Guide *guide = &problem->guide;
    if (row_bit(outer->rows, EMPTY_WORD))
        return false;
    inner->exact = false;
    inner->is_starred = true;
    row_copy(inner->rows, outer->rows, width);
    for (uint32_t word = 1; word < guide->size; word++)
        add_if(inner->rows, problem->roots[word], bit_of(outer->rows, word, width), width);

    uint64_t any_word[MAX_WIDTH];
    memset(any_word, 0xFF, width * sizeof *any_word);
    for (size_t i = 0; i < outer->clause_count; i++) {
        const uint64_t *clause = clause_at(outer, i, width);
        if (row_bit(clause, EMPTY_WORD))
            continue;
        for (Operator op = OPERATOR_PREPEND; op <= OPERATOR_APPEND; op++) {
            uint64_t ends[MAX_WIDTH];
            divide(guide, clause, op, any_word, ends, width);
            ends[0] &= ~(uint64_t)1;
            if (!add_clause(inner, ends, width))
                return false;
        }
    }
    return propagate(guide, inner, width);
}

SPECIALIZED bool inside(const Problem *problem, const Goal *outer, Operator op,
                        const uint64_t *operand, const Quotients *quotients, Goal *inner,
                        size_t width)
{
    static const uint64_t only_empty_word[MAX_WIDTH] = {1};
    inner->clause_count = 0;
    inner->exact = outer->exact;
    inner->is_starred = false;
    switch (op) {
    case OPERATOR_QUESTION:
        return inside_union(&problem->guide, outer, only_empty_word, inner, width);
    case OPERATOR_STAR:
        return inside_star(problem, outer, inner, width);
    case OPERATOR_PREPEND:
        return inside_concatenation(&problem->guide, outer, OPERATOR_PREPEND, operand, quotients,
                                    inner, width);
    case OPERATOR_APPEND:
        return inside_concatenation(&problem->guide, outer, OPERATOR_APPEND, operand, quotients,
                                    inner, width);
    default:
        return inside_union(&problem->guide, outer, operand, inner, width);
    }
}

bool goal_inside(const Problem *problem, const Goal *outer, Operator op, const uint64_t *operand,
                 const Quotients *quotients, Goal *inner)
{
    size_t width = problem->guide.width;
    if (width == 1)
        return inside(problem, outer, op, operand, quotients, inner, 1);
    if (width == 2)
        return inside(problem, outer, op, operand, quotients, inner, 2);
    return inside(problem, outer, op, operand, quotients, inner, width);
}

void goal_of_factor(const Guide *guide, const Goal *outer, Operator op, const uint64_t *operand,
                    const Quotients *quotients, Goal *inner)
{
    *inner = (Goal){.rows = inner->rows, .clause_count = outer->clause_count};
    if (guide->width == 1)
        divide_goal(guide, outer, op, operand, quotients, inner->rows, 1);
    else if (guide->width == 2)
        divide_goal(guide, outer, op, operand, quotients, inner->rows, 2);
    else
        divide_goal(guide, outer, op, operand, quotients, inner->rows, guide->width);
}

/* Deal the examples into one group more than there may be errors, and an answer gets some group
 * all right. Small groups rule out too little to repay a search each. */
static bool is_worth_grouping(const Guide *guide)
{
    return guide->allowed_errors == 0 ||
           guide->example_count >= LEAST_GROUP_EXAMPLES * (guide->allowed_errors + 1);
}

size_t goal_count(const Guide *guide)
{
    return is_worth_grouping(guide) ? guide->allowed_errors + 1 : 1;
}

void goal_of_examples(const Guide *guide, size_t number, Goal *goal)
{
    size_t width = guide->width;
    clear(goal->rows, width);
    *goal = (Goal){.rows = goal->rows, .exact = guide->allowed_errors == 0};
    if (!is_worth_grouping(guide))
        return;

    size_t groups = goal_count(guide);
    size_t positives = 0;
    for (size_t i = number; i < guide->example_count; i += groups) {
        if (i < guide->positive_count)
            positives++;
        else
            row_add(goal->rows, guide->examples[i]);
    }

    /* Of too many positives take an even sample, since neighbours tend to be alike. */
    size_t kept = positives < GOAL_MAX_CLAUSES ? positives : GOAL_MAX_CLAUSES;
    goal->exact = goal->exact && kept == positives;
    for (size_t i = 0; i < kept; i++) {
        uint64_t *clause = clause_at(goal, goal->clause_count++, width);
        clear(clause, width);
        row_add(clause, guide->examples[number + i * positives / kept * groups]);
    }
}
