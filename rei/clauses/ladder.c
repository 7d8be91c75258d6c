#include "rei/clauses/ladder.h"

#include <math.h>

#include "base/memory.h"
#include "rei/clauses/holes.h"

enum {
    EXACT_CLAUSES = 3,
};

static const uint64_t exact_effort = 1000000000;
static const uint64_t growth_effort = 300000000;

static const int hole[] = {TERM_HOLE};
static const int operations[] = {TERM_AND, TERM_OR};

typedef void Fill(HoleFiller *filler, const Formula *frame, Fit *best);

/* Tries a new operand beside each part of the formula. */
static void extend(HoleFiller *filler, const Formula *formula, Fill *fill, Fit *best)
{
    for (size_t end = 1; end <= formula->term_count; end++) {
        for (size_t i = 0; i < COUNT_OF(operations); i++) {
            Formula frame = formula_splice(formula, end, 0, (int[]){TERM_HOLE, operations[i]}, 2);
            fill(filler, &frame, best);
        }
    }
}

/* Chooses each clause again, alone and with its neighbour, until that stops helping. */
static void refit(HoleFiller *filler, Fit *best)
{
    size_t errors_before = SIZE_MAX;
    while (best->errors < errors_before) {
        errors_before = best->errors;
        for (size_t i = 0; i < best->formula.term_count; i++) {
            const int *terms = best->formula.terms;
            if (terms[i] >= 0) {
                Formula frame = formula_splice(&best->formula, i, 1, hole, 1);
                hole_fill_with_clause(filler, &frame, best);
            } else if (i >= 2 && terms[i - 1] >= 0 && terms[i - 2] >= 0) {
                Formula frame = formula_splice(&best->formula, i - 2, 3, hole, 1);
                hole_fill_with_pair(filler, &frame, best);
            }
        }
    }
}

/* `fits` holds the best of each smaller size. */
static Fit grow(HoleFiller *filler, const Fit *fits, size_t size)
{
    Fit best = {.errors = SIZE_MAX};
    extend(filler, &fits[size - 1].formula, hole_fill_with_clause, &best);
    if (size > 2)
        extend(filler, &fits[size - 2].formula, hole_fill_with_pair, &best);
    refit(filler, &best);
    return best;
}

/* Any formula of two clauses is a pair, and any of three is a clause joined to a pair. */
static void search_in_full(HoleFiller *filler, const TruthTable *table, size_t size, Fit *best)
{
    Formula frame = {table->clauses.items, {TERM_HOLE}, 1};
    if (size == 2) {
        hole_fill_with_pair(filler, &frame, best);
        return;
    }
    for (size_t clause = 0; clause < table->clauses.count; clause++) {
        frame.terms[0] = (int)clause;
        extend(filler, &frame, hole_fill_with_pair, best);
    }
}

/* Minimum description length: the bits that state the formula, and then which examples it gets
 * wrong. A clause takes about 16; on a large sample it is charged more, as one that is real but
 * slight is not worth reading. */
static double description_bits(const Rung *rung, size_t example_count)
{
    double count = (double)example_count;
    double errors = fmin((double)rung->errors, count / 2);
    double exceptions = (count - errors) * log2(count / (count - errors));
    if (errors > 0)
        exceptions += errors * log2(count / errors);
    double clause = fmax(fmin(16, count / 8), count / 50);
    return exceptions + clause * (double)formula_clause_count(&rung->formula);
}

static void add_rung(Ladder *ladder, Rung rung, size_t example_count)
{
    if (ladder->count > 0 && rung.errors >= ladder->rungs[ladder->count - 1].errors)
        return;
    ladder->rungs[ladder->count] = rung;
    if (description_bits(&rung, example_count) <
        description_bits(&ladder->rungs[ladder->chosen], example_count))
        ladder->chosen = ladder->count;
    ladder->count++;
}

Ladder ladder_infer(Arena *arena, const Examples *examples)
{
    Ladder ladder = {0};
    TruthTable table = truth_table_build(arena, examples);
    if (table.clauses.count == 0)
        return ladder;
    size_t example_count = examples->positives.count + examples->negatives.count;
    HoleFiller *exact = hole_filler_new(arena, &table, exact_effort);
    HoleFiller *growing = hole_filler_new(arena, &table, growth_effort);

    Fit fits[FORMULA_MAX_CLAUSES + 1] = {[1] = {.errors = SIZE_MAX}};
    hole_fill_with_clause(exact, &(Formula){table.clauses.items, {TERM_HOLE}, 1}, &fits[1]);
    add_rung(&ladder, (Rung){fits[1].formula, fits[1].errors, true}, example_count);
    for (size_t size = 2; size <= FORMULA_MAX_CLAUSES && fits[size - 1].errors > 0; size++) {
        bool is_minimal = size <= EXACT_CLAUSES + 1 && !hole_filler_is_spent(exact);
        /* Growing first gives the full search a tight bound. */
        fits[size] = grow(growing, fits, size);
        if (size <= EXACT_CLAUSES)
            search_in_full(exact, &table, size, &fits[size]);
        add_rung(&ladder, (Rung){fits[size].formula, fits[size].errors, is_minimal}, example_count);
    }
    return ladder;
}
