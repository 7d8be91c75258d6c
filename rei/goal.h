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
};

typedef struct {
    uint64_t *rows; /* the forbidden words, then the clauses, which hold no forbidden word */
    uint32_t clause_count;
    bool exact;
} Goal;

/* These fill in a goal whose rows have room for GOAL_MAX_ROWS. */
void goal_of_examples(const Guide *guide, Goal *goal);

/* The goal for X, if the step applied to X is to meet `outer`. Returns false if no X can do, or
 * if the step would be of no use. */
bool goal_inside(const Problem *problem, const Goal *outer, Operator op, const uint64_t *operand,
                 Goal *inner);
#endif
