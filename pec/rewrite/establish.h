/* establish.h: whether a match meets all that the proof of its rule assumed. */
#ifndef PEC_REWRITE_ESTABLISH_H
#define PEC_REWRITE_ESTABLISH_H
#include "pec/rewrite/match.h"

typedef struct {
    const char *text; /* NULL if there is none */
    size_t checks_passed;
} Objection;

/* Binds each const that the match left open to a number that the entry conditions allow. */
void establish_constants(Smt *smt, const Program *program, Match *match);

/* `rewritten` is the program's code with the rule applied at the match. */
Objection establish_conditions(Smt *smt, const Program *program, const Match *match,
                               Statements rewritten);
#endif
