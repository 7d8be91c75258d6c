/* liveness.h: each block's predecessors, and the values live on entry to it. */
#ifndef IR_LIVENESS_H
#define IR_LIVENESS_H
#include "ir/method.h"

typedef ARRAY(uint32_t) IdList;

/* All by block. Lists of values ascend, so time and space follow the size of the live ranges. */
typedef struct {
    IdList *predecessors; /* along ordinary edges */
    IdList *throwers;     /* along handler edges */
    /* What is live into a handler is live throughout each block with an edge to it. */
    IdList *live_in;
    IdList *live_out; /* into any successor, handlers included */
} Liveness;

Liveness liveness_compute(Arena *arena, const Method *method);

/* Whether the values live along each edge add up to `limit` at most. It stops at the limit. */
bool liveness_is_within(const Method *method, size_t limit);

/* The value's index in an ascending list, or NO_ID. */
uint32_t id_list_find(const IdList *list, uint32_t id);
#endif
