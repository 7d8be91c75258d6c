/* space.h: the candidates that a search may ask for, and random draws from them. */
#ifndef GA_SPACE_H
#define GA_SPACE_H
#include "ga/search.h"

typedef struct {
    SearchProblem problem; /* without its seeds */
    Constraints constraints;
    ConstraintFilter *filter;
    Ordering walker; /* an allowed ordering, from which others are reached when they are rare */
} Space;

/* Fails if it finds no allowed ordering. After success, end with space_close. */
bool space_open(Space *space, const SearchProblem *problem, const Constraints *constraints,
                Random *random, Diag *diag);
void space_close(Space *space);

/* Sets the fixed genes and mends the precedences. False if the pattern still forbids it. */
bool space_admit(const Space *space, Candidate *candidate);

Candidate space_canonical(const Space *space, const Candidate *candidate);

/* An allowed candidate. Without constraints, every ordering is as likely. */
Candidate space_sample(Space *space, Random *random);
#endif
