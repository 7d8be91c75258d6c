#include "db/changes.h"

#include <math.h>
#include <stdlib.h>

#include "fitness/aggregate.h"

enum {
    RANKS_BY_RATIO = 10,
    RANKS_BY_OTHER_KINDS = 5, /* each costs a listing in the database and in the page */
};

/* Parts are sums in floating point, so equal ones can differ by this share of the score. */
static const double rounding = 1e-12;

double method_ratio(const MethodRow *method)
{
    if (isnan(method->winner_score) || isnan(method->incumbent_score))
        return NAN;
    return score_ratio(
        score_as_counted(method->winner_score, method->default_score, method->jit_score),
        score_as_counted(method->incumbent_score, method->default_score, method->jit_score));
}

double method_change(const MethodRow *method, ChangeKind kind)
{
    if (kind == CHANGE_RATIO) {
        bool starts_failing = isnan(method->winner_score) && !isnan(method->incumbent_score);
        return starts_failing ? (double)INFINITY : log(method_ratio(method));
    }
    const double changes[CHANGE_KIND_COUNT] = {
        [CHANGE_SCORE] = method->winner_score - method->incumbent_score,
        [CHANGE_SPILLS] = method->spills,
        [CHANGE_RELOADS] = method->reloads,
        [CHANGE_RESOLUTION] = method->resolution,
        [CHANGE_SAVES] = method->saves,
        [CHANGE_COPIES] = method->copies,
        [CHANGE_OTHER] = method->folded + method->instructions,
    };
    return fabs(changes[kind]) <= rounding * method->incumbent_score ? 0 : changes[kind];
}

typedef struct {
    double size;
    Mover *mover;
} RankedMover;

static int compare_largest_first(const void *left, const void *right)
{
    const RankedMover *first = left;
    const RankedMover *second = right;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return (first->mover > second->mover) - (first->mover < second->mover);
}

/* Leaves in `order` those that this kind of change moved that way, and returns how many. */
static size_t rank_by(ChangeKind kind, MoveDirection direction, Mover *all, size_t count,
                      RankedMover *order)
{
    size_t ranked = 0;
    for (size_t i = 0; i < count; i++) {
        double size = direction * method_change(all[i].method, kind);
        if (size > 0)
            order[ranked++] = (RankedMover){size, &all[i]};
    }
    qsort(order, ranked, sizeof *order, compare_largest_first);
    size_t most = kind == CHANGE_RATIO ? RANKS_BY_RATIO : RANKS_BY_OTHER_KINDS;
    for (size_t i = 0; i < ranked && i < most; i++)
        order[i].mover->ranks[kind] = i + 1;
    return ranked;
}

static bool has_rank(const Mover *mover)
{
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (mover->ranks[kind] != 0)
            return true;
    }
    return false;
}

Movers movers_of(Arena *arena, const MethodRows *methods, size_t corpus, MoveDirection direction)
{
    ARRAY(Mover) all = {0};
    for (size_t i = 0; i < methods->count; i++) {
        const MethodRow *method = &methods->items[i];
        if (method->corpus == corpus && direction * method_change(method, CHANGE_RATIO) > 0)
            ARRAY_PUSH(arena, &all, (Mover){.method = method});
    }
    Movers movers = {.count = all.count};
    if (all.count == 0)
        return movers;

    RankedMover *order = ARENA_NEW(arena, RankedMover, all.count);
    for (ChangeKind kind = CHANGE_SCORE; kind < CHANGE_KIND_COUNT; kind++)
        rank_by(kind, direction, all.items, all.count, order);
    size_t count = rank_by(CHANGE_RATIO, direction, all.items, all.count, order);
    for (size_t i = 0; i < count; i++) {
        if (has_rank(order[i].mover))
            ARRAY_PUSH(arena, &movers.leading, *order[i].mover);
    }
    return movers;
}
