/* builder.h: the passes that make a Plan, in the order in which they run. */
#ifndef LSRA_PLAN_BUILDER_H
#define LSRA_PLAN_BUILDER_H
#include "ir/liveness.h"
#include "lsra/plan/plan.h"

typedef struct {
    Arena *arena;   /* the plan's */
    Arena *scratch; /* freed once the plan is built */
    const Method *method;
    Plan *plan;
    Liveness liveness;
    uint32_t *positions;       /* by block: its index in the order */
    Location *first_locations; /* by block: where its first instruction reads */
    bool has_loop;
    Location first_cold; /* the start of the first block of weight 0, or NEVER */
} Builder;

void build_block_order(Builder *builder);
void build_boundaries(Builder *builder);
void build_intervals(Builder *builder);
bool build_references(Builder *builder, Diag *diag);
void build_claims(Builder *builder);
bool build_preferences(Builder *builder, Diag *diag);
void build_loops(Builder *builder);
#endif
