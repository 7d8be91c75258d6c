/* rules.h: fits regexes to evidence. */
#ifndef TUNE_EXPLAIN_RULES_H
#define TUNE_EXPLAIN_RULES_H
#include "tune/explain/evidence.h"

/* Adds the ladders for winners and for losers and the plain regex, and sets the grammar and the
 * counts of winners, losers and fresh orderings. Adds no rule unless the fitted orderings hold both
 * winners and losers. */
bool rules_infer(Arena *arena, const Evidence *evidence, Explanation *explanation, Diag *diag);

/* A sentence to end the summary with if the winners' rule failed its test, or else "". */
const char *rules_caveat(const Explanation *explanation);
#endif
