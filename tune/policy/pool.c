#include "tune/policy/pool.h"

#include "lsra/orderings.h"
#include "tune/config/portable.h"

enum {
    ATTEMPTS_PER_CANDIDATE = 20,
};

static bool remember(Pool *pool, Candidate candidate)
{
    const Evaluator *evaluator = pool->request->evaluator;
    Candidate key = evaluator->canonical != NULL ? evaluator->canonical(&candidate) : candidate;
    if (key_table_add(&pool->seen, &key, sizeof key) < pool->candidates.count)
        return false;
    ARRAY_PUSH(pool->seen.arena, &pool->candidates, candidate);
    return true;
}

bool pool_add(Pool *pool, Candidate candidate)
{
    return constraint_filter_allows(pool->filter, &candidate.ordering) && remember(pool, candidate);
}

Candidate pool_neighbour(Pool *pool, Candidate candidate)
{
    const PolicyRequest *request = pool->request;
    if (request->other_count > 0 && random_chance(&pool->random, 0.1)) {
        const Candidate *other =
            &request->others[random_below(&pool->random, request->other_count)];
        if (other->toggles != candidate.toggles)
            return (Candidate){candidate.ordering, other->toggles};
    }
    size_t from = random_below(&pool->random, candidate.ordering.length);
    size_t to = random_below(&pool->random, candidate.ordering.length);
    ordering_move(&candidate.ordering, from, to);
    return candidate;
}

/* The search's best are much alike, so these are taken ever further apart. */
static void add_others(Pool *pool, size_t count)
{
    const PolicyRequest *request = pool->request;
    for (size_t i = 0; i < count && i < request->other_count; i++) {
        size_t spread = i * i * request->other_count / (count * count);
        pool_add(pool, request->others[spread > i ? spread : i]);
    }
    for (size_t i = 0; i < request->other_count; i++) {
        if (candidate_is_portable(&request->others[i])) {
            pool_add(pool, request->others[i]);
            break;
        }
    }
}

void pool_fill(Pool *pool, size_t size)
{
    const Candidate *winner = &pool->request->winner;
    remember(pool, *winner);
    pool_add(pool, candidate_made_portable(winner));
    pool_add(pool, (Candidate){ordering_default(HEURISTIC_COUNT), 0});
    for (size_t i = 0; i < PUBLISHED_ORDERING_COUNT; i++)
        pool_add(pool, (Candidate){published_ordering(i).ordering, winner->toggles});
    add_others(pool, size / 3);

    for (size_t i = 0; i < size * ATTEMPTS_PER_CANDIDATE && pool->candidates.count < size; i++)
        pool_add(pool, pool_neighbour(pool, *winner));
}
