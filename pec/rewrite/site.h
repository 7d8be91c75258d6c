/* site.h: a run of statements somewhere in a program, and what the code around it tells. */
#ifndef PEC_REWRITE_SITE_H
#define PEC_REWRITE_SITE_H
#include "pec/language/program.h"
#include "pec/smt/encoder.h"

/* A step from a block into a block of one of its statements. */
typedef struct {
    size_t index;
    bool into_otherwise;
} Descent;

typedef struct {
    const Descent *descents; /* from the program's top level */
    size_t depth;
    size_t start; /* in the block that they lead to */
    size_t end;
} MatchSite;

Statements site_replace(Arena *arena, Statements code, MatchSite site, Statements replacement);

/* By symbol number: what an output or a test may yet depend on, just after the site. */
const bool *site_live_after(Arena *arena, const Program *program, MatchSite site);

/* Covers every state in which `code` can reach the start of the site. */
SymbolicState site_entry_state(const Encoder *encoder, Statements code, MatchSite site);
#endif
