/* worklist.h: the blocks that the checker has yet to run, in sweeps of reverse postorder. A loop's
 * header thus runs once for all its back edges, and not once for each. */
#ifndef LSRA_CHECKER_WORKLIST_H
#define LSRA_CHECKER_WORKLIST_H
#include "ir/postorder.h"

/* A turn is a sweep's number times the number of blocks, plus a place in reverse postorder. */
typedef struct {
    Postorder postorder;
    bool *is_waiting; /* by block */
    uint64_t *turns;  /* a binary heap, earliest first */
    size_t count;
    uint64_t next_turn; /* the earliest that is still to come */
} Worklist;

Worklist worklist_create(Arena *arena, const Method *method);
void worklist_clear(Worklist *worklist);

/* The block must be reachable. Nothing happens if it is waiting already. */
void worklist_add(Worklist *worklist, BlockId block);

/* The list must not be empty. */
BlockId worklist_take(Worklist *worklist);
#endif
