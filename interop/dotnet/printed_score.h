/* printed_score.h: the PerfScore that a Checked JIT prints. */
#ifndef INTEROP_DOTNET_PRINTED_SCORE_H
#define INTEROP_DOTNET_PRINTED_SCORE_H
#include "interop/dotnet/lift/lift.h"

/* The sum over the method's groups, which unlike the total never includes code size; or 0. */
double printed_score_of(const MethodText *text);

/* Adds `change` to the PerfScore of every allocation of the method, as nearly as costs allow. */
void printed_score_shift(Arena *arena, Method *method, double change);
#endif
