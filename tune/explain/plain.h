/* plain.h: the exact inferencer, applied to orderings. One ordering of 17 letters already has 154
 * infixes, so it works on their projections onto the few letters whose order matters most. */
#ifndef TUNE_EXPLAIN_PLAIN_H
#define TUNE_EXPLAIN_PLAIN_H
#include "rei/examples.h"

typedef struct {
    const char *letters;   /* those projected onto */
    const char *projected; /* minimal under unit costs, for words of those letters */
    const char *lifted;    /* the same for whole orderings; NULL if no projection tells anything */
    size_t cost;
    size_t errors; /* on the examples */
} PlainRegex;

/* The examples are orderings of the same capitals, and neither side is empty. */
bool plain_infer(Arena *arena, const Examples *examples, PlainRegex *plain, Diag *diag);
#endif
