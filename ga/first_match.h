/* first_match.h: finds one ordering that keeps constraints whose pattern few orderings match.
 * Random draws would never meet a pattern that fixes many letters. So this climbs, on how far into
 * the pattern the matcher gets before it fails. */
#ifndef GA_FIRST_MATCH_H
#define GA_FIRST_MATCH_H
#include "ga/constraints.h"

/* Replaces *ordering with one as long. False if a bounded search finds none. */
bool first_match_find(const Constraints *constraints, Random *random, Ordering *ordering);
#endif
