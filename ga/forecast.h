/* forecast.h: guesses which candidates are worth evaluating, from the trials so far.
 *
 * It is a Gaussian process over ranks of fitness. Two candidates are alike to the degree that they
 * put pairs of letters in the same order (the Mallows kernel; Jiao and Vert, 2015). It uses only
 * arithmetic and square roots, so every machine makes the same guesses. */
#ifndef GA_FORECAST_H
#define GA_FORECAST_H
#include "ga/population.h"

typedef struct Forecast Forecast;

Forecast *forecast_new(Arena *arena, size_t letter_count);

/* Learns afresh from the population and the latest trials. */
void forecast_fit(Forecast *forecast, const Ledger *ledger, const Population *population);

/* Higher for a canonical candidate that is likely to be good, or unlike any yet tried. */
double forecast_promise(const Forecast *forecast, const Candidate *candidate);
#endif
