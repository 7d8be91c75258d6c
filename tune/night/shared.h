/* shared.h: the one ordering that serves all of a night's configs best. */
#ifndef TUNE_NIGHT_SHARED_H
#define TUNE_NIGHT_SHARED_H
#include "tune/night/night.h"

/* Adds to the night's results a pick by the mean and one by the worst case, if at least two configs
 * order RyuJIT's 17 letters. */
bool shared_find(Night *night, Diag *diag);
#endif
