/* summary.h: one row of scores beside another, as a few numbers (docs/concepts.md). */
#ifndef FITNESS_SUMMARY_H
#define FITNESS_SUMMARY_H
#include "fitness/aggregate.h"
#include "fitness/scores.h"

/* Two rows of a table, over one corpus or over all. */
typedef struct {
    const MethodSet *methods;
    size_t first;
    size_t end;
    const double *after;
    const double *before;
} Pairing;

Pairing pairing_of(const Scores *scores, size_t row, size_t reference, size_t corpus);
Pairing pairing_of_all(const Scores *scores, size_t row, size_t reference);

/* A method that fails `before` has no say: its ratio is 1. */
double pairing_ratio(const Pairing *pairing, size_t position);

typedef struct {
    const StagedMethod *method;
    double before;
    double after;
    double ratio;
} ScoredPair;

/* False, and *pair is left alone, if the method failed on either side. */
bool pairing_scored_at(const Pairing *pairing, size_t position, ScoredPair *pair);

/* Every number is finite. With no methods, or no weight, the ratios are 1. */
typedef struct {
    double ratios[AGGREGATION_COUNT];
    double relative_sum; /* of each ratio minus 1 */
    double total;        /* of the scores, each times its method's weight */
    size_t improved;
    size_t same;
    size_t regressed;
    size_t failed;
} Summary;

Summary summarize(const Pairing *pairing);

/* The weighted geometric mean of each corpus's ratio, so that corpora count by their weights and
 * not by their sizes. NAN if no method has a score in both rows. */
double summarize_corpora(const Scores *scores, size_t row, size_t reference,
                         Aggregation aggregation);

/* The ratio that 99 methods in 100 do not exceed. There must be a method. */
double summarize_p99(Arena *arena, const Pairing *pairing);
#endif
