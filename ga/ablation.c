#include "ga/ablation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ga/operators.h"

enum {
    MOVES_TRIED_AT_ONCE = 16,
};

typedef struct {
    AblationStep step;
    size_t distance;   /* of its result from the goal, in moves */
    size_t inversions; /* and in pairs of letters and options */
} Move;

typedef struct {
    Move items[MAX_NEIGHBOURS];
    size_t count;
} Moves;

static Move move_toward(AblationStep step, const Candidate *goal)
{
    const Ordering *ordering = &step.result.ordering;
    Move move = {step, candidate_distance(&step.result, goal),
                 (size_t)__builtin_popcount(step.result.toggles ^ goal->toggles)};
    uint32_t passed = 0;
    for (size_t i = 0; i < ordering->length; i++) {
        size_t place = ordering_position(&goal->ordering, ordering->step[i]);
        move.inversions += (size_t)__builtin_popcount(passed >> place);
        passed |= 1U << place;
    }
    return move;
}

static int compare_moves(const void *left_move, const void *right_move)
{
    const Move *left = left_move;
    const Move *right = right_move;
    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    if (left->inversions != right->inversions)
        return left->inversions < right->inversions ? -1 : 1;
    int by_result = memcmp(&left->step.result, &right->step.result, sizeof(Candidate));
    return by_result != 0 ? by_result : right->step.letter - left->step.letter;
}

/* Every insertion, and every flip toward the goal; those that end nearest to it first. */
static void list_moves(Moves *moves, const Candidate *start, const Candidate *goal)
{
    moves->count = 0;
    for (size_t from = 0; from < start->ordering.length; from++) {
        for (size_t to = 0; to < start->ordering.length; to++) {
            AblationStep step = {start->ordering.step[from], -1, from, to, *start, 0};
            ordering_move(&step.result.ordering, from, to);
            moves->items[moves->count++] = move_toward(step, goal);
        }
    }
    for (int option = 0; option < TOGGLE_BITS; option++) {
        AblationStep step = {.letter = -1, .option = option, .result = *start};
        step.result.toggles ^= (uint8_t)(1U << option);
        if ((start->toggles ^ goal->toggles) >> option & 1)
            moves->items[moves->count++] = move_toward(step, goal);
    }
    qsort(moves->items, moves->count, sizeof(Move), compare_moves);
}

/* Measures the moves, of which there is at least one, and gives the first of the best. */
static bool find_best(const FitnessOracle *oracle, const Move *moves, size_t count, Move *best,
                      Diag *diag)
{
    Candidate candidates[MAX_NEIGHBOURS] = {0};
    double fitness[MAX_NEIGHBOURS];
    for (size_t i = 0; i < count; i++)
        candidates[i] = moves[i].step.result;
    if (!oracle->measure(oracle->context, candidates, count, fitness, diag))
        return false;
    for (size_t i = 0; i < count; i++) {
        double measured = isnan(fitness[i]) ? HUGE_VAL : fitness[i];
        if (i == 0 || measured < best->step.fitness) {
            *best = moves[i];
            best->step.fitness = measured;
        }
    }
    return true;
}

typedef struct {
    const FitnessOracle *oracle;
    ConstraintFilter *filter;
    const Candidate *origin;
    size_t limit; /* measurements left */
    Move reached;
    bool is_stuck;
} Descent;

/* Takes a move that undoes inversions at no cost. Counting moves alone would stop too soon: the
 * letters that happen to be in order may be the ones that have to go. */
static bool descend(Descent *descent, Diag *diag)
{
    Moves moves;
    list_moves(&moves, &descent->reached.step.result, descent->origin);
    size_t count = 0;
    for (size_t i = 0; i < moves.count && count < descent->limit; i++) {
        if (moves.items[i].inversions < descent->reached.inversions &&
            constraint_filter_allows(descent->filter, &moves.items[i].step.result.ordering))
            moves.items[count++] = moves.items[i];
    }
    for (size_t first = 0; first < count; first += MOVES_TRIED_AT_ONCE) {
        size_t tried = count - first < MOVES_TRIED_AT_ONCE ? count - first : MOVES_TRIED_AT_ONCE;
        descent->limit -= tried;
        Move best = {0};
        if (!find_best(descent->oracle, &moves.items[first], tried, &best, diag))
            return false;
        if (best.step.fitness <= descent->reached.step.fitness) {
            descent->reached = best;
            return true;
        }
    }
    descent->is_stuck = true;
    return true;
}

static bool simplify(Descent *descent, Candidate *winner, Diag *diag)
{
    Move kept = move_toward((AblationStep){.result = *winner}, descent->origin);
    if (!find_best(descent->oracle, &kept, 1, &descent->reached, diag))
        return false;
    kept = descent->reached;
    while (!descent->is_stuck) {
        if (!descend(descent, diag))
            return false;
        const Move *reached = &descent->reached;
        if (reached->step.fitness < kept.step.fitness || reached->distance <= kept.distance)
            kept = *reached;
    }
    *winner = kept.step.result;
    return true;
}

bool ablation_simplify(const FitnessOracle *oracle, const Constraints *constraints,
                       const Candidate *origin, size_t limit, Candidate *winner, Diag *diag)
{
    if (limit == 0)
        return true;
    Descent descent = {.oracle = oracle, .origin = origin, .limit = limit - 1};
    descent.filter = constraint_filter_new(constraints, diag);
    bool succeeded = descent.filter != NULL && simplify(&descent, winner, diag);
    constraint_filter_free(descent.filter);
    return succeeded;
}

bool ablation_trace(Arena *arena, const FitnessOracle *oracle, const Candidate *origin,
                    const Candidate *winner, Ablation *steps, Diag *diag)
{
    *steps = (Ablation){0};
    Move reached = move_toward((AblationStep){.result = *origin}, winner);
    while (reached.distance > 0) {
        Moves moves;
        list_moves(&moves, &reached.step.result, winner);
        size_t count = 0;
        uint32_t moved = 0;
        for (size_t i = 0; i < moves.count && moves.items[i].distance < reached.distance; i++) {
            int letter = moves.items[i].step.letter;
            uint32_t bit = letter >= 0 ? 1U << letter : 0;
            if ((moved & bit) == 0)
                moves.items[count++] = moves.items[i];
            moved |= bit;
        }
        if (!find_best(oracle, moves.items, count, &reached, diag))
            return false;
        ARRAY_PUSH(arena, steps, reached.step);
    }
    return true;
}
