/* side_search.h: a short search that is not stored, since it is cheap to repeat. */
#ifndef TUNE_RUN_SIDE_SEARCH_H
#define TUNE_RUN_SIDE_SEARCH_H
#include "base/progress.h"
#include "ga/ablation.h"
#include "ga/search.h"

typedef struct {
    SearchProblem problem;
    SearchSettings settings;
    FitnessOracle oracle;
    bool simplifies; /* then move the best toward the default, as far as costs nothing */
    const Progress *progress;
    const char *stage;
} SideSearch;

/* The ordering has length 0 if no candidate keeps the constraints and has a finite fitness. */
bool side_search_run(const SideSearch *side, Candidate *best, Diag *diag);
#endif
