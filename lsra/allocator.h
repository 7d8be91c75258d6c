/* allocator.h: the reference linear-scan allocator. docs/allocator.md describes its behaviour. */
#ifndef LSRA_ALLOCATOR_H
#define LSRA_ALLOCATOR_H
#include "base/ordering.h"
#include "lsra/allocation.h"

enum {
    /* Raise it with any change to a score, so that stored scores are not reused. */
    ALLOCATOR_VERSION = 2,
    DECIDED_BY_CONSTRAINTS = 0xFF,
};

/* All about a method that no ordering changes. It is read-only, so threads may share it. */
typedef struct Plan Plan;

/* One choice of a register. */
typedef struct {
    BlockId block;
    OperandId operand; /* NO_ID on entry to the block */
    ValueId value;
    RegSet candidates;
    Register chosen;      /* NO_REGISTER if an optional reference went without */
    uint8_t decided_by;   /* the heuristic that left one candidate, or DECIDED_BY_CONSTRAINTS */
    uint32_t narrowed_by; /* a bit for each heuristic that removed candidates */
    const char *decider;  /* the name of `decided_by`, if that is a heuristic */
    ValueId evicted;      /* or NO_ID */
} Pick;

typedef ARRAY(Pick) Trace;

/* Fails, as bad input, if no allocation can meet the constraints of some instruction, or if too
 * many values live across kills. The method must outlive the plan. */
const Plan *plan_build(Arena *arena, const Method *method, Diag *diag);

/* A plan that also holds the tables which policies need, and which are otherwise made for each
 * allocation or batch. It shares the rest with the first plan. */
const Plan *plan_for_policies(Arena *arena, const Plan *plan);
bool candidate_needs_tables(const Candidate *candidate);

/* Succeeds for every candidate. Unless `trace` is NULL, it gains each pick in turn. */
Allocation allocate(Arena *arena, const Plan *plan, const Candidate *candidate, Trace *trace);
#endif
