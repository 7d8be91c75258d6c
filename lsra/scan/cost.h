/* cost.h: the heuristics after Q, each of which keeps the cheapest by a weighted sum of features.
 */
#ifndef LSRA_SCAN_COST_H
#define LSRA_SCAN_COST_H
#include "lsra/scan/features.h"

/* `weights` is by feature. It passes over the registers that the instruction needs, and over all
 * busy ones unless it prices eviction. It refuses an optional reference if it prices memory, and
 * opening and evicting would cost more. */
void keep_cheapest(Selection *selection, const Number *weights);
#endif
