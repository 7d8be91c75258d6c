/* judgement_text.h: the reasons for a verdict, for people and for scripts. */
#ifndef PEC_JUDGEMENT_TEXT_H
#define PEC_JUDGEMENT_TEXT_H
#include <jansson.h>

#include "pec/prove.h"

/* One line, and under it whatever the prover was asked for and why the rule is not proved. */
void judgement_write(Arena *arena, const RuleJudgement *judgement, FILE *stream);

json_t *judgement_json(Arena *arena, const RuleJudgement *judgement);

/* One SMT-LIB script, with a reset after each query. */
void judgement_write_queries(const RuleJudgement *judgement, FILE *stream);
#endif
