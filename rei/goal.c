#include "rei/goal.h"

#include <string.h>

/* The common widths get copies of the code in which loops over limbs are unrolled. */
#define SPECIALIZED static inline __attribute__((always_inline))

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

/* Adds what is not forbidden of the words as a clause. Returns false if nothing is left. */
SPECIALIZED bool add_clause(Goal *goal, const uint64_t *words, size_t width)
{
    if (goal->clause_count == GOAL_MAX_CLAUSES) {
        goal->exact = false;
        return true;
    }
    uint64_t *clause = clause_at(goal, goal->clause_count++, width);
    for (size_t i = 0; i < width; i++)
        clause[i] = words[i] & ~goal->rows[i];
    return !row_is_empty(clause, width);
}

/* What is left of the words when a word of the operand is taken off their start or end. */
SPECIALIZED void divide(const Guide *guide, const uint64_t *words, Operator op,
                        const uint64_t *operand, uint64_t *restrict quotient, size_t width)
{
    clear(quotient, width);
    for (uint32_t limb = 0; limb < width; limb++) {
        for (uint64_t bits = words[limb]; bits != 0; bits &= bits - 1) {
            uint32_t word = limb * LIMB_BITS + (uint32_t)__builtin_ctzll(bits);
            for (uint32_t i = guide->first_split[word]; i < guide->first_split[word + 1]; i++) {
                Split split = guide->splits[i];
                uint64_t held = bit_of(operand, split_operand_word(split, op), width);
                add_if(quotient, split_other_word(split, op), held, width);
            }
        }
    }
}

SPECIALIZED bool inside_concatenation(const Guide *guide, const Goal *outer, Operator op,
                                      const uint64_t *operand, Goal *inner, size_t width)
{
    divide(guide, outer->rows, op, operand, inner->rows, width);
    for (size_t i = 0; i < outer->clause_count; i++) {
        uint64_t quotient[MAX_WIDTH];
        divide(guide, clause_at(outer, i, width), op, operand, quotient, width);
        if (!add_clause(inner, quotient, width))
            return false;
    }
    return true;
}

SPECIALIZED bool inside_union(const Goal *outer, const uint64_t *operand, Goal *inner, size_t width)
{
    if (row_meets(outer->rows, operand, width))
        return false;
    row_copy(inner->rows, outer->rows, width);
    for (size_t i = 0; i < outer->clause_count; i++) {
        if (!row_meets(clause_at(outer, i, width), operand, width))
            add_clause(inner, clause_at(outer, i, width), width);
    }
    return !outer->exact || inner->clause_count < outer->clause_count;
}

/* X* holds X and the powers of its words. Each other word of it starts and ends with a word of X.
 */
SPECIALIZED bool inside_star(const Problem *problem, const Goal *outer, Goal *inner, size_t width)
{
    const Guide *guide = &problem->guide;
    if (row_bit(outer->rows, EMPTY_WORD))
        return false;
    inner->exact = false;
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
    return true;
}

SPECIALIZED bool inside(const Problem *problem, const Goal *outer, Operator op,
                        const uint64_t *operand, Goal *inner, size_t width)
{
    static const uint64_t only_empty_word[MAX_WIDTH] = {1};
    inner->clause_count = 0;
    inner->exact = outer->exact;
    switch (op) {
    case OPERATOR_QUESTION:
        return inside_union(outer, only_empty_word, inner, width);
    case OPERATOR_STAR:
        return inside_star(problem, outer, inner, width);
    case OPERATOR_PREPEND:
        return inside_concatenation(&problem->guide, outer, OPERATOR_PREPEND, operand, inner,
                                    width);
    case OPERATOR_APPEND:
        return inside_concatenation(&problem->guide, outer, OPERATOR_APPEND, operand, inner, width);
    default:
        return inside_union(outer, operand, inner, width);
    }
}

bool goal_inside(const Problem *problem, const Goal *outer, Operator op, const uint64_t *operand,
                 Goal *inner)
{
    size_t width = problem->guide.width;
    if (width == 1)
        return inside(problem, outer, op, operand, inner, 1);
    if (width == 2)
        return inside(problem, outer, op, operand, inner, 2);
    return inside(problem, outer, op, operand, inner, width);
}

void goal_of_examples(const Guide *guide, Goal *goal)
{
    size_t width = guide->width;
    clear(goal->rows, width);
    goal->clause_count = 0;
    /* When errors are allowed, no one example binds. */
    goal->exact = guide->allowed_errors == 0;
    if (!goal->exact)
        return;

    for (size_t i = guide->positive_count; i < guide->example_count; i++)
        row_add(goal->rows, guide->examples[i]);

    /* Of too many positives take an even sample, since neighbours tend to be alike. */
    goal->exact = guide->positive_count <= GOAL_MAX_CLAUSES;
    size_t kept = goal->exact ? guide->positive_count : GOAL_MAX_CLAUSES;
    for (size_t i = 0; i < kept; i++) {
        uint64_t word[MAX_WIDTH] = {0};
        row_add(word, guide->examples[i * guide->positive_count / kept]);
        add_clause(goal, word, width);
    }
}
