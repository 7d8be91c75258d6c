#include "rei/search/holes.h"

#include <sys/param.h>

static bool is_unary(Operator op)
{
    return op == OPERATOR_QUESTION || op == OPERATOR_STAR;
}

static bool may_take_unary(const Levels *levels, const Hole *hole, Operator op)
{
    const RegexCosts *costs = &levels->problem->costs;
    /* X?? and (A|X*)* and their like are never minimal. */
    if (is_unary(hole->step.op) || hole->is_starred)
        return false;
    /* A|X? is A?|X, which has a large part less if A? is cached. */
    if (op == OPERATOR_QUESTION && hole->step.op == OPERATOR_UNION &&
        hole->operand_cost + costs->question < levels->next_cost)
        return false;
    return hole->most - operator_cost(costs, op) >= costs->letter;
}

/* The least that a step's operand must cost if the step outside is not to absorb it:
 * A(BX) is (AB)X, A|(B|X) is (A|B)|X, and (B|X)? is B?|X. */
static int64_t least_apart(const Levels *levels, const Hole *hole, Operator op)
{
    Operator outer = hole->step.op;
    bool absorbs = outer == op || (outer == OPERATOR_QUESTION && op == OPERATOR_UNION);
    if (!absorbs)
        return 0;
    return levels->next_cost - hole->operand_cost - operator_cost(&levels->problem->costs, outer);
}

LanguageRange hole_operands(const Levels *levels, const Hole *hole, Operator op)
{
    if (hole->most < levels->next_cost)
        return (LanguageRange){0};
    if (is_unary(op))
        return (LanguageRange){0, may_take_unary(levels, hole, op)};
    /* (XY)A is X(YA). */
    if (hole->step.op == OPERATOR_APPEND && op != OPERATOR_UNION)
        return (LanguageRange){0};

    int64_t shared = hole->most - operator_cost(&levels->problem->costs, op);
    int64_t most = (shared - (op == OPERATOR_APPEND)) / 2;
    /* In A(XB), X must stand apart from A. */
    if (op == OPERATOR_APPEND && most > shared - least_apart(levels, hole, OPERATOR_PREPEND))
        most = shared - least_apart(levels, hole, OPERATOR_PREPEND);
    LanguageRange operands = levels_between(levels, least_apart(levels, hole, op), most);

    /* A|(B|X) is B|(A|X). */
    if (op == OPERATOR_UNION && hole->step.op == OPERATOR_UNION &&
        operands.end > hole->step.operand)
        operands.end = hole->step.operand;
    return operands;
}

Hole hole_inside(const Levels *levels, const Hole *outer, RegexStep step)
{
    int64_t operand_cost = is_unary(step.op) ? 0 : levels_find(levels, step.operand)->cost;
    int64_t spent = operator_cost(&levels->problem->costs, step.op) + operand_cost;

    /* The outer hole is large, and this one is the dearer operand: on a tie, the right one. */
    int64_t least = MAX(outer->least, levels->next_cost) - spent;
    least = MAX(least, operand_cost + (step.op == OPERATOR_APPEND));
    if (step.op == OPERATOR_APPEND)
        least = MAX(least, least_apart(levels, outer, OPERATOR_PREPEND));
    return (Hole){
        .least = least,
        .most = outer->most - spent,
        .step = step,
        .operand_cost = operand_cost,
        .is_starred = step.op == OPERATOR_STAR || (step.op == OPERATOR_UNION && outer->is_starred),
    };
}
