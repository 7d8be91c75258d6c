/* lookahead.h: finds answers that cost more than the cache holds, without storing anything.
 *
 * Of the two operands of a regex, the cheaper costs under half as much and so is cached. Follow
 * the dearer operand down from the root until it is cached too: what was passed is a context with
 * a hole. The look-ahead lists the contexts, carries the goal down through each, drops those that
 * nothing could fill, and has the backend probe the cache for the rest. */
#ifndef REI_SEARCH_LOOKAHEAD_H
#define REI_SEARCH_LOOKAHEAD_H
#include "rei/backend.h"
#include "rei/cpu/slices.h"
#include "rei/search/levels.h"

/* Start from the first four fields. */
typedef struct {
    const Levels *levels;
    Backend *backend;
    size_t jobs;
    double deadline;

    /* Copies of the cheapest languages, which serve as operands. */
    uint64_t *operand_rows;
    Slices operands;

    uint64_t last_work; /* of the last search that found nothing */
} Lookahead;

typedef enum {
    LOOKAHEAD_FOUND,
    LOOKAHEAD_NONE,
    LOOKAHEAD_TIMED_OUT,
    LOOKAHEAD_FAILED,
} LookaheadOutcome;

/* The greatest cost that can be searched with these levels cached. */
int64_t lookahead_cost_limit(const Levels *levels);

/* Finds an answer that costs from `least` to `most`, if there is one, given that none costs less.
 * Which one does not depend on the number of jobs. */
LookaheadOutcome lookahead_search(Lookahead *lookahead, int64_t least, int64_t most, Answer *answer,
                                  Diag *diag);

void lookahead_free(Lookahead *lookahead);
#endif
