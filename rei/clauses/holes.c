#include "rei/clauses/holes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#else
#define COUNTS_BITS
#endif

/* How a clause does on the open examples, as one side of an "or". */
typedef struct {
    int clause;
    size_t missed;   /* positives that it rejects, and leaves to the other side */
    size_t mistaken; /* negatives that it accepts, which nothing can undo */
} Side;

struct HoleFiller {
    const TruthTable *table;
    uint64_t effort;
    uint64_t spent;

    const Formula *frame;
    size_t settled_errors;
    uint64_t *positives; /* the open examples: those that the filling decides */
    uint64_t *negatives;
    size_t positive_count;
    size_t negative_count;

    Side *scores; /* by clause */
    Side *sides;
};

HoleFiller *hole_filler_new(Arena *arena, const TruthTable *table, uint64_t effort)
{
    HoleFiller *filler = ARENA_NEW(arena, HoleFiller, 1);
    filler->table = table;
    filler->effort = effort;
    filler->positives = ARENA_NEW(arena, uint64_t, table->width);
    filler->negatives = ARENA_NEW(arena, uint64_t, table->width);
    filler->scores = ARENA_NEW(arena, Side, table->clauses.count);
    filler->sides = ARENA_NEW(arena, Side, table->clauses.count);
    return filler;
}

bool hole_filler_is_spent(const HoleFiller *filler)
{
    return filler->spent > filler->effort;
}

Formula formula_splice(const Formula *formula, size_t start, size_t removed, const int *terms,
                       size_t count)
{
    Formula result = *formula;
    result.term_count = formula->term_count - removed + count;
    assert(result.term_count <= COUNT_OF(result.terms));
    memcpy(result.terms + start, terms, count * sizeof *terms);
    memcpy(result.terms + start + count, formula->terms + start + removed,
           (formula->term_count - start - removed) * sizeof *terms);
    return result;
}

static uint64_t evaluate_block(const HoleFiller *filler, size_t block, uint64_t hole)
{
    uint64_t stack[FORMULA_MAX_CLAUSES] = {0};
    size_t depth = 0;
    for (size_t i = 0; i < filler->frame->term_count; i++) {
        int term = filler->frame->terms[i];
        if (term == TERM_AND || term == TERM_OR) {
            assert(depth >= 2);
            uint64_t right = stack[--depth];
            stack[depth - 1] =
                term == TERM_AND ? stack[depth - 1] & right : stack[depth - 1] | right;
        } else {
            stack[depth++] = term == TERM_HOLE ? hole : filler->table->rows.items[term][block];
        }
    }
    return stack[0];
}

static size_t count_bits(uint64_t bits)
{
    return (size_t)__builtin_popcountll(bits);
}

static void open_hole(HoleFiller *filler, const Formula *frame)
{
    const TruthTable *table = filler->table;
    filler->frame = frame;
    filler->settled_errors = 0;
    filler->positive_count = 0;
    filler->negative_count = 0;
    for (size_t block = 0; block < table->width; block++) {
        uint64_t when_false = evaluate_block(filler, block, 0);
        uint64_t open = evaluate_block(filler, block, table->all[block]) & ~when_false;
        filler->positives[block] = open & table->labels[block];
        filler->negatives[block] = open & ~table->labels[block];
        filler->settled_errors += count_bits((when_false ^ table->labels[block]) & ~open);
        filler->positive_count += count_bits(filler->positives[block]);
        filler->negative_count += count_bits(filler->negatives[block]);
    }
}

COUNTS_BITS static void score_clauses(HoleFiller *filler)
{
    const TruthTable *table = filler->table;
    for (size_t clause = 0; clause < table->clauses.count; clause++) {
        const uint64_t *row = table->rows.items[clause];
        Side score = {.clause = (int)clause};
        for (size_t block = 0; block < table->width; block++) {
            score.missed += count_bits(~row[block] & filler->positives[block]);
            score.mistaken += count_bits(row[block] & filler->negatives[block]);
        }
        filler->scores[clause] = score;
    }
}

static void keep_if_better(const HoleFiller *filler, const int *terms, size_t count, size_t errors,
                           Fit *best)
{
    if (filler->settled_errors + errors >= best->errors)
        return;
    size_t hole = 0;
    while (filler->frame->terms[hole] != TERM_HOLE)
        hole++;
    *best = (Fit){formula_splice(filler->frame, hole, 1, terms, count),
                  filler->settled_errors + errors};
}

void hole_fill_with_clause(HoleFiller *filler, const Formula *frame, Fit *best)
{
    open_hole(filler, frame);
    if (filler->settled_errors >= best->errors)
        return;
    score_clauses(filler);
    for (size_t i = 0; i < filler->table->clauses.count; i++) {
        const Side *score = &filler->scores[i];
        keep_if_better(filler, &score->clause, 1, score->missed + score->mistaken, best);
    }
}

static int compare_sides(const void *left_side, const void *right_side)
{
    const Side *left = left_side;
    const Side *right = right_side;
    if (left->missed != right->missed)
        return left->missed < right->missed ? -1 : 1;
    return left->clause - right->clause;
}

/* Lists the clauses that could be part of a better pair, those that miss least first. An "and" is
 * an "or" with positives and negatives exchanged. */
static size_t list_sides(HoleFiller *filler, int operation, size_t errors_to_beat)
{
    size_t count = 0;
    for (size_t i = 0; i < filler->table->clauses.count; i++) {
        Side side = filler->scores[i];
        if (operation == TERM_AND)
            side = (Side){side.clause, side.mistaken, side.missed};
        if (side.mistaken < errors_to_beat)
            filler->sides[count++] = side;
    }
    qsort(filler->sides, count, sizeof(Side), compare_sides);
    return count;
}

COUNTS_BITS static size_t pair_errors(const HoleFiller *filler, const int *terms)
{
    const uint64_t *left = filler->table->rows.items[terms[0]];
    const uint64_t *right = filler->table->rows.items[terms[1]];
    uint64_t flip = terms[2] == TERM_AND ? UINT64_MAX : 0;
    size_t errors = 0;
    for (size_t block = 0; block < filler->table->width; block++) {
        uint64_t value = ((left[block] ^ flip) | (right[block] ^ flip)) ^ flip;
        errors +=
            count_bits((filler->positives[block] & ~value) | (filler->negatives[block] & value));
    }
    return errors;
}

/* A pair keeps the mistakes of its worse side, and misses at least what neither side can cover even
 * if they do not overlap. Those two bounds spare nearly all pairs their count. */
static void try_pairs(HoleFiller *filler, int operation, Fit *best)
{
    size_t wanted = operation == TERM_OR ? filler->positive_count : filler->negative_count;
    size_t count = list_sides(filler, operation, best->errors - filler->settled_errors);
    for (size_t i = 0; i < count && !hole_filler_is_spent(filler); i++) {
        const Side *left = &filler->sides[i];
        for (const Side *right = left + 1; right < filler->sides + count; right++) {
            size_t missed = left->missed + right->missed;
            size_t least = filler->settled_errors + (missed > wanted ? missed - wanted : 0);
            if (least + left->mistaken >= best->errors)
                break;
            if (least + right->mistaken >= best->errors)
                continue;
            int terms[] = {left->clause, right->clause, operation};
            keep_if_better(filler, terms, COUNT_OF(terms), pair_errors(filler, terms), best);
            filler->spent += filler->table->width + 4;
        }
    }
}

void hole_fill_with_pair(HoleFiller *filler, const Formula *frame, Fit *best)
{
    if (hole_filler_is_spent(filler))
        return;
    open_hole(filler, frame);
    if (filler->settled_errors >= best->errors)
        return;
    score_clauses(filler);
    filler->spent += 2 * filler->table->clauses.count * filler->table->width;
    try_pairs(filler, TERM_AND, best);
    try_pairs(filler, TERM_OR, best);
}
