/* exchange.h: each config's winner, tried on the night's other configs. */
#ifndef TUNE_NIGHT_EXCHANGE_H
#define TUNE_NIGHT_EXCHANGE_H
#include "tune/night/night.h"

/* Sets the member's winner: what it found, or what another found if that is better on this one's
 * training methods. */
bool exchange_adopt(Night *night, Member *member, Diag *diag);

/* Adds to the night's results every winner's scores on this member. */
bool exchange_cross_score(Night *night, Member *member, Diag *diag);

/* Sets, from those scores, where the member's winner does worst. */
void exchange_find_worst(const Night *night, Member *member);
#endif
