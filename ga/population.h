/* population.h: the trials that a strategy builds on. */
#ifndef GA_POPULATION_H
#define GA_POPULATION_H
#include "ga/ledger.h"

typedef struct {
    double fitness;
    size_t trial;
} Individual;

/* Best first and, among equals, newest first, so that a search drifts across plateaus. */
typedef ARRAY(Individual) Population;

/* Adds the ledger's trials from `first` on, of which there is at least one. */
void population_add(Population *population, const Ledger *ledger, size_t first);

/* The genome of the best of `size` members drawn at random. The population is not empty. */
Candidate population_tournament(const Population *population, Ledger *ledger, size_t size);

/* How much members disagree on which of two letters comes first: 0 if never, 1 if by halves. */
double population_diversity(const Population *population, const Ledger *ledger);
#endif
