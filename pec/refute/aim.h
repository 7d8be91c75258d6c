/* aim.h: has the solver choose a trial's numbers, for mistakes that chance would never hit. */
#ifndef PEC_REFUTE_AIM_H
#define PEC_REFUTE_AIM_H
#include "pec/refute/trial.h"
#include "pec/refute/world.h"

/* Keeps the trial's code, and looks for constants and a start state that meet the entry conditions
 * and make the sides end differently within a few rounds. The trial must still be run. */
bool trial_aim(Smt *smt, const World *world, RuleTrial *trial);
#endif
