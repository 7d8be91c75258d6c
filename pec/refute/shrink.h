/* shrink.h: makes a counterexample small enough to read. */
#ifndef PEC_REFUTE_SHRINK_H
#define PEC_REFUTE_SHRINK_H
#include "pec/refute/trial.h"
#include "pec/refute/world.h"

/* Keeps each simplification after which the trial still refutes the rule. */
void counterexample_shrink(Referee *referee, const World *world, Counterexample *found);
#endif
