/* generate.h: random instances of a rule. They meet distinct, nouse and nomod by construction;
 * entry and commutes are left to chance. */
#ifndef PEC_REFUTE_GENERATE_H
#define PEC_REFUTE_GENERATE_H
#include "base/random.h"
#include "pec/proof/aliasing.h"
#include "pec/refute/trial.h"
#include "pec/refute/world.h"

/* Half of them follow `suspect`, the aliasing for which the proof failed, if it is not NULL. The
 * first few by `ordinal` keep to the smallest numbers, which are the easiest to read. */
RuleTrial trial_generate(Arena *arena, const World *world, const Aliasing *suspect, size_t ordinal,
                         Random *random);
#endif
