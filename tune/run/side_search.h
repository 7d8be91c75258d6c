/* side_search.h: a short search that is not stored, since it is cheap to repeat. */
#ifndef TUNE_RUN_SIDE_SEARCH_H
#define TUNE_RUN_SIDE_SEARCH_H
#include "ga/ablation.h"
#include "ga/search.h"

/* Finds the best candidate and, if asked, moves it toward the default as far as costs nothing. Its
 * ordering has length 0 if no candidate keeps the constraints and has a finite fitness. */
bool side_search(const SearchProblem *problem, const SearchSettings *settings,
                 const FitnessOracle *oracle, bool simplifies, Candidate *best, Diag *diag);
#endif
