/* portable.h: which candidates RyuJIT can use as it ships. */
#ifndef TUNE_CONFIG_PORTABLE_H
#define TUNE_CONFIG_PORTABLE_H
#include "ga/constraints.h"

/* Whether it needs no option, and an unpatched RyuJIT accepts it. */
bool candidate_is_portable(const Candidate *candidate);

/* The nearest one that is. */
Candidate candidate_made_portable(const Candidate *candidate);

/* Puts N and P after M, as an unpatched RyuJIT needs. False if the constraints forbid that. */
bool constrain_for_unpatched_jit(Constraints *constraints);
#endif
