/* segments.h: one side of a rule, cut at its synchronization points into loop-free paths. */
#ifndef PEC_PROOF_SEGMENTS_H
#define PEC_PROOF_SEGMENTS_H
#include "pec/smt/encoder.h"

/* Where points go, besides the entry and the exit. Either way, every cycle has one. */
typedef enum {
    CUT_AT_PARAMETERS, /* before each stmt parameter, and atop a loop's body if it can miss them */
    CUT_AT_LOOPS,      /* atop each loop's body */
} Cutting;

enum {
    ENTRY_POINT,
    EXIT_POINT,
};

/* Its terms speak of the side's state at the point it starts from. */
typedef struct {
    size_t end;
    Z3_ast condition; /* when control goes this way */
    SymbolicState state;
} Segment;

typedef struct Continuation Continuation;

typedef struct {
    const Stmt *stmt; /* a call or a loop; NULL for the entry and the exit */
    const Continuation *next;
    ARRAY(Segment) segments; /* exactly one is taken from any state */
    Z3_ast outcomes;         /* what the tests just before this point say of the state here */
} CutPoint;

typedef struct {
    SymbolicState state; /* stands for the side's state at any point */
    ARRAY(CutPoint) points;
} Segmented;

/* Fails if there are too many paths. */
bool segment_side(const Encoder *encoder, Side side, Cutting cutting, Segmented *segmented);

/* The parameter that comes next, or NULL. */
const Symbol *point_parameter(const CutPoint *point);
const char *point_text(Arena *arena, const Segmented *side, size_t point);
#endif
