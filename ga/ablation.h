/* ablation.h: how a winner differs from the default, and which differences carry its gain.
 * Both functions depend only on their arguments and the fitnesses measured. */
#ifndef GA_ABLATION_H
#define GA_ABLATION_H
#include "ga/constraints.h"

typedef struct {
    /* Gives each candidate its fitness. It may be shown equivalent candidates, or one again. */
    bool (*measure)(void *context, const Candidate *candidates, size_t count, double *fitness,
                    Diag *diag);
    void *context;
} FitnessOracle;

/* Moves *winner toward `origin` for as long as its fitness gets no worse and the constraints hold.
 * Measures at most `limit` candidates. */
bool ablation_simplify(const FitnessOracle *oracle, const Constraints *constraints,
                       const Candidate *origin, size_t limit, Candidate *winner, Diag *diag);

typedef struct {
    int letter;  /* the letter that moves, or -1 */
    int option;  /* the option bit that flips, or -1 */
    size_t from; /* the letter's positions before and after, from 0 */
    size_t to;
    Candidate result;
    double fitness; /* of the result */
} AblationStep;

typedef ARRAY(AblationStep) Ablation;

/* A shortest path from `origin` to `winner`, taking at each step the move that gains most.
 * Each step measures at most one candidate for each letter and option. */
bool ablation_trace(Arena *arena, const FitnessOracle *oracle, const Candidate *origin,
                    const Candidate *winner, Ablation *steps, Diag *diag);
#endif
