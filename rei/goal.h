/* goal.h: what a part of a regex must satisfy for the whole to be an answer.
 *
 * A goal is a set of forbidden words and a list of clauses, each a set of words of which the part
 * must hold one. For the whole regex the negatives are forbidden and each positive is a clause.
 * Every answer meets its goal. If the goal is exact, whatever meets it is an answer. */
#ifndef REI_GOAL_H
#define REI_GOAL_H
#include "rei/problem.h"

enum {
    GOAL_MAX_CLAUSES = 32, /* further clauses are left out, and the goal is then inexact */
    GOAL_MAX_ROWS = 1 + GOAL_MAX_CLAUSES,
    GOAL_ROOM_ROWS = 40, /* those, rounded up to what is written at once */
    QUOTIENTS_MAX_LIMBS = 4096,
};

typedef struct {
    uint64_t *rows; /* the forbidden words, then the clauses */
    uint32_t clause_count;
    bool exact;
    bool is_starred; /* the part's star, too, must hold no forbidden word */
} Goal;

/* Concatenation distributes over union. So for many operands it pays to divide a goal's rows once
 * by each single word: an operand's quotients are then the union of those of its words. */
typedef struct {
    uint64_t words[MAX_WIDTH]; /* whose quotients are not all empty */
    size_t stride;
    uint64_t limbs[QUOTIENTS_MAX_LIMBS];
} Quotients;

/* Returns false if they do not fit. */
bool quotients_prepare(const Guide *guide, const Goal *goal, Operator op, Quotients *quotients);

/* Every answer meets one of this many goals for the whole regex: one, if no error is allowed. */
size_t goal_count(const Guide *guide);

/* These three fill in a goal whose rows have room for GOAL_ROOM_ROWS. */
void goal_of_examples(const Guide *guide, size_t number, Goal *goal);

/* The goal for X, if the step applied to X is to meet `outer`. Returns false if no X can do, or
 * if the step would be of no use. `quotients` are those of `outer` and `op`, or NULL. */
bool goal_inside(const Problem *problem, const Goal *outer, Operator op, const uint64_t *operand,
                 const Quotients *quotients, Goal *inner);

/* The same for a concatenation, but sooner. Its clauses may still hold forbidden words or imply
 * one another, so it serves to probe with, but not as the `outer` of a further step. */
void goal_of_factor(const Guide *guide, const Goal *outer, Operator op, const uint64_t *operand,
                    const Quotients *quotients, Goal *inner);
#endif
