/* postorder.h: a depth-first walk of a method's blocks, along edges of both kinds. */
#ifndef IR_POSTORDER_H
#define IR_POSTORDER_H
#include "ir/liveness.h"

typedef struct {
    IdList blocks;       /* the reachable ones, each after those that the walk entered from it */
    uint32_t *positions; /* by block: its index among those, or NO_ID */
} Postorder;

Postorder postorder_of(Arena *arena, const Method *method);
#endif
