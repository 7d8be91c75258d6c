/* changes.h: how each method changed, and which changed most. A run stores a listing for exactly
 * the methods that a report then names. */
#ifndef DB_CHANGES_H
#define DB_CHANGES_H
#include "db/results.h"

/* Of the winner's score over the incumbent's, as a verdict counts them: less any gain that the
 * method's own JIT already has. NAN if it failed under either. */
double method_ratio(const MethodRow *method);

/* Ways in which a method can get dearer. Those from CHANGE_FIRST_PART on add up to CHANGE_SCORE. */
typedef enum {
    CHANGE_RATIO, /* its logarithm; infinite if the winner fails */
    CHANGE_SCORE,
    CHANGE_SPILLS,
    CHANGE_RELOADS,
    CHANGE_RESOLUTION,
    CHANGE_SAVES,
    CHANGE_COPIES,
    CHANGE_OTHER,
    CHANGE_KIND_COUNT,
} ChangeKind;

#define CHANGE_FIRST_PART CHANGE_SPILLS

/* The winner's less the incumbent's: NAN if unknown, and 0 if it is mere rounding. */
double method_change(const MethodRow *method, ChangeKind kind);

typedef struct {
    const MethodRow *method;
    size_t ranks[CHANGE_KIND_COUNT]; /* from 1; 0 where it is not among the first */
} Mover;

typedef struct {
    ARRAY(Mover) leading; /* those that have a rank, the largest change of ratio first */
    size_t count;         /* of all that moved this way */
} Movers;

typedef enum {
    MOVED_BETTER = -1,
    MOVED_WORSE = 1,
} MoveDirection;

/* Ranks the methods of one corpus that moved that way, by each kind of change. */
Movers movers_of(Arena *arena, const MethodRows *methods, size_t corpus, MoveDirection direction);
#endif
