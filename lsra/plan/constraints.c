#include "lsra/plan/constraints.h"

#include "lsra/plan/plan.h"

enum {
    MAX_SEARCH_STEPS = 2000, /* for one instruction: one an operand, unless it backtracks */
};

typedef struct {
    const Method *method;
    const Operand *operands;
    uint8_t count;
    OperandConstraints *out;
    size_t steps;
} Problem;

static bool is_pair(const Problem *problem, size_t index)
{
    return method_is_pair(problem->method, problem->operands[index].value);
}

static bool is_tied(const Operand *operand)
{
    return operand->is_definition && operand->tied != NOT_TIED;
}

static bool must_differ(const Problem *problem, size_t first, size_t second)
{
    const Operand *left = &problem->operands[first];
    const Operand *right = &problem->operands[second];
    if (left->is_definition == right->is_definition)
        return left->value != right->value;

    const Operand *definition = left->is_definition ? left : right;
    const Operand *use = left->is_definition ? right : left;
    if (!is_tied(definition))
        return use->is_delay_free;
    const Operand *source = &problem->operands[definition->tied];
    return use != source && (use->is_delay_free || use->value != source->value);
}

/* Returns whether the set shrank. */
static bool restrict_to(RegSet *permitted, RegSet allowed)
{
    RegSet before = *permitted;
    *permitted &= allowed;
    return *permitted != before;
}

static bool propagate_from(const Problem *problem, RegSet *permitted, size_t index)
{
    bool changed = false;
    const Operand *operand = &problem->operands[index];
    if (is_tied(operand)) {
        changed |= restrict_to(&permitted[index], permitted[operand->tied]);
        changed |= restrict_to(&permitted[operand->tied], permitted[index]);
    }
    if (!regset_is_single(permitted[index]))
        return changed;

    RegSet taken = footprint_of(permitted[index], is_pair(problem, index));
    for (size_t other = 0; other < problem->count; other++) {
        if (must_differ(problem, index, other))
            changed |=
                restrict_to(&permitted[other], ~places_touching(taken, is_pair(problem, other)));
    }
    return changed;
}

/* Takes the registers of fixed operands away from the others. False if one is left with none. */
static bool propagate(const Problem *problem, RegSet *permitted)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < problem->count; i++) {
            changed |= propagate_from(problem, permitted, i);
            if (permitted[i] == 0)
                return false;
        }
    }
    return true;
}

/* The operand with the fewest choices of those that have some; the count if all are fixed. */
static size_t narrowest_open(const Problem *problem)
{
    size_t narrowest = problem->count;
    unsigned fewest = MAX_REGISTERS + 1;
    for (size_t i = 0; i < problem->count; i++) {
        unsigned choices = regset_count(problem->out->permitted[i]);
        if (choices > 1 && choices < fewest) {
            narrowest = i;
            fewest = choices;
        }
    }
    return narrowest;
}

/* Makes every operand fixed, by backtracking. Only very tight instructions come to this. */
static bool fix_all(Problem *problem)
{
    RegSet *permitted = problem->out->permitted;
    size_t open = narrowest_open(problem);
    if (open == problem->count)
        return true;

    OperandConstraints before = *problem->out;
    for (RegSet choices = permitted[open]; choices != 0 && problem->steps < MAX_SEARCH_STEPS;) {
        problem->steps++;
        permitted[open] = regset_of(regset_pop(&choices));
        if (propagate(problem, permitted) && fix_all(problem))
            return true;
        *problem->out = before;
    }
    return false;
}

/* Narrow sets go first, as they have least to spare. Fixed operands can wait until last, since the
 * others keep clear of their registers, and may meanwhile move values out of their way. */
static unsigned urgency(const Problem *problem, size_t index)
{
    RegSet permitted = problem->out->permitted[index];
    unsigned within_side =
        regset_is_single(permitted) ? MAX_REGISTERS + 1 : regset_count(permitted);
    return (problem->operands[index].is_definition ? 2 * MAX_REGISTERS : 0) + within_side;
}

static bool serves_for(const Problem *problem, size_t leader, size_t follower)
{
    const Operand *operands = problem->operands;
    const RegSet *permitted = problem->out->permitted;
    return !operands[leader].is_definition && !operands[follower].is_definition &&
           operands[leader].value == operands[follower].value &&
           (permitted[leader] & ~permitted[follower]) == 0;
}

static void find_leaders(Problem *problem)
{
    OperandConstraints *out = problem->out;
    for (uint8_t i = 0; i < problem->count; i++) {
        out->leader[i] = i;
        for (uint8_t other = 0; other < problem->count; other++) {
            uint8_t leader = out->leader[i];
            if (serves_for(problem, other, leader) &&
                (other < leader || out->permitted[other] != out->permitted[leader]))
                out->leader[i] = other;
        }
    }
}

/* A tied use may be copied into its definition's register before the instruction, so the other
 * uses must stay clear of that register. */
static void find_delay_free(Problem *problem)
{
    OperandConstraints *out = problem->out;
    bool is_source[MAX_OPERANDS] = {0};
    size_t tie_count = 0;
    bool has_delay_free = false;
    for (size_t i = 0; i < problem->count; i++) {
        out->is_delay_free[i] = false;
        has_delay_free |= problem->operands[i].is_delay_free;
        if (is_tied(&problem->operands[i])) {
            is_source[out->leader[problem->operands[i].tied]] = true;
            tie_count++;
        }
    }
    out->ties_share_sources = tie_count > 1 && !has_delay_free;
    for (size_t i = 0; i < problem->count; i++) {
        uint8_t leader = out->leader[i];
        bool by_tie = tie_count > (is_source[leader] ? 1 : 0);
        if (!problem->operands[i].is_definition && (problem->operands[i].is_delay_free || by_tie))
            out->is_delay_free[leader] = true;
    }
}

static void sequence_leaders(Problem *problem)
{
    OperandConstraints *out = problem->out;
    out->use_count = 0;
    out->definition_count = 0;
    for (uint8_t i = 0; i < problem->count; i++) {
        if (out->leader[i] != i)
            continue;
        size_t place = (size_t)out->use_count + out->definition_count;
        for (; place > 0 && urgency(problem, out->sequence[place - 1]) > urgency(problem, i);
             place--)
            out->sequence[place] = out->sequence[place - 1];
        out->sequence[place] = i;
        if (problem->operands[i].is_definition)
            out->definition_count++;
        else
            out->use_count++;
    }
}

static uint8_t count_rivals(const Problem *problem, size_t place)
{
    const OperandConstraints *out = problem->out;
    uint8_t index = out->sequence[place];
    unsigned rivals = 0;
    for (size_t i = 0; i < place; i++) {
        uint8_t earlier = out->sequence[i];
        bool same_side =
            problem->operands[earlier].is_definition == problem->operands[index].is_definition;
        RegSet touched = footprint_of(out->permitted[earlier], is_pair(problem, earlier));
        if ((same_side || out->is_delay_free[earlier]) &&
            (places_touching(touched, is_pair(problem, index)) & out->permitted[index]) != 0)
            rivals += is_pair(problem, earlier) && !is_pair(problem, index) ? 2 : 1;
    }
    return (uint8_t)rivals;
}

/* Returns whether each reference is sure to find a register. */
static bool arrange(Problem *problem)
{
    find_leaders(problem);
    find_delay_free(problem);
    sequence_leaders(problem);

    OperandConstraints *out = problem->out;
    bool is_sure = true;
    for (size_t i = 0; i < (size_t)out->use_count + out->definition_count; i++) {
        uint8_t index = out->sequence[i];
        out->rivals[index] = count_rivals(problem, i);
        unsigned choices = regset_count(out->permitted[index]);
        is_sure = is_sure && (choices == 1 || choices > out->rivals[index]);
    }
    return is_sure;
}

bool constraints_settle(const Method *method, const Instruction *instruction,
                        OperandConstraints *out)
{
    Problem problem = {
        .method = method,
        .operands = method_operands(method, instruction),
        .count = instruction->operand_count,
        .out = out,
    };
    for (size_t i = 0; i < problem.count; i++)
        out->permitted[i] = method_permitted(method, &problem.operands[i]);
    if (!propagate(&problem, out->permitted))
        return false;
    return arrange(&problem) || (fix_all(&problem) && arrange(&problem));
}
