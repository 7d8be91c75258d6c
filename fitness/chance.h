/* chance.h: how likely a candidate is to pass the gates on methods that it has not seen, judged
 * from its training methods alone. docs/tuning.md gives the reasoning. */
#ifndef FITNESS_CHANCE_H
#define FITNESS_CHANCE_H
#include "fitness/gates.h"

/* `training` pairs the candidate with the incumbent on one corpus. The chance is for a new draw of
 * `unseen_count` methods like those. */
double chance_of_passing(const Pairing *training, size_t unseen_count, const GateBounds *bounds);
#endif
