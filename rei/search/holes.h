/* holes.h: which steps a context may take next, and what its hole may then cost.
 *
 * Call a part of a regex large if it costs too much to be cached. Contexts pass through large parts
 * only. Many regexes of one cost mean the same, so it is enough to list the contexts of those with
 * the fewest large parts, in one fixed arrangement. */
#ifndef REI_SEARCH_HOLES_H
#define REI_SEARCH_HOLES_H
#include "rei/search/levels.h"

typedef struct {
    int64_t least;
    int64_t most;
    RegexStep step;       /* the one just outside; an atom for the whole regex */
    int64_t operand_cost; /* of that step */
    bool is_starred;      /* only unions stand between the hole and a star */
} Hole;

/* The operands that a step into the hole may have: one unused operand for a unary operator, and
 * none if the step may not be taken. */
LanguageRange hole_operands(const Levels *levels, const Hole *hole, Operator op);

Hole hole_inside(const Levels *levels, const Hole *outer, RegexStep step);
#endif
