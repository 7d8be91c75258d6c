/* Seeded random methods on random targets, with as few as three registers. Set SEEDS for more. */
#include <stdlib.h>

#include "base/text.h"
#include "fitness/batch.h"
#include "fitness/perfscore.h"
#include "lsra/checker.h"
#include "lsra/options.h"
#include "lsra/orderings.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

enum {
    DEFAULT_SEED_COUNT = 1500,
    CANDIDATE_COUNT = 8,
};

typedef struct {
    uint64_t seed;
    Method method;
    const Plan *plan;
    Candidate candidates[CANDIDATE_COUNT];
} Trial;

/* The default, random candidates, and near neighbours of those, which share most of their picks. */
static void draw_candidates(Trial *trial, Random *random)
{
    trial->candidates[0] = (Candidate){ordering_default(HEURISTIC_COUNT), 0};
    for (size_t i = 1; i < CANDIDATE_COUNT; i++) {
        Candidate *candidate = &trial->candidates[i];
        *candidate = trial->candidates[i - 1];
        if (i % 3 == 2) {
            candidate->ordering = ordering_random(HEURISTIC_COUNT, random);
            candidate->toggles = (uint8_t)random_below(random, 1U << OPTION_COUNT);
        } else {
            size_t from = random_below(random, HEURISTIC_COUNT);
            ordering_move(&candidate->ordering, from, random_below(random, HEURISTIC_COUNT));
        }
    }
}

static void for_each_trial(Test *test, void (*check)(Test *, const Trial *))
{
    uint64_t seed_count = DEFAULT_SEED_COUNT;
    const char *asked = getenv("SEEDS");
    assert_true(asked == NULL || text_to_unsigned(asked, &seed_count));
    Test inner = {0};
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        Random random = {seed};
        const Target *target = random_target(&inner.arena, &random);
        size_t size = 3 + random_below(&random, 80);
        Trial trial = {.seed = seed, .method = random_method(&inner.arena, &random, target, size)};
        trial.plan = plan_build(&inner.arena, &trial.method, &test->diag);
        assert_succeeds(test, trial.plan);
        draw_candidates(&trial, &random);
        check(&inner, &trial);
        arena_reset(&inner.arena);
    }
    arena_free(&inner.arena);
}

static double plain_score(Test *test, const Trial *trial, const Candidate *candidate)
{
    Allocation allocation = allocate(&test->arena, trial->plan, candidate, NULL);
    return perfscore_of(&trial->method, &allocation).total;
}

static void check_allocations(Test *test, const Trial *trial)
{
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        Allocation allocation = allocate(&test->arena, trial->plan, &trial->candidates[i], NULL);
        if (!allocation_check(&trial->method, &allocation, &test->diag))
            FAIL("seed %d, candidate %zu: %s", (int)trial->seed, i, test->diag.message);
    }
}

static void check_batch_scores(Test *test, const Trial *trial)
{
    double scores[CANDIDATE_COUNT];
    batch_score(trial->plan, trial->candidates, CANDIDATE_COUNT, &test->arena, scores);
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        double plain = plain_score(test, trial, &trial->candidates[i]);
        if (scores[i] != plain)
            FAIL("seed %d, candidate %zu: %.17g, not %.17g", (int)trial->seed, i, scores[i], plain);
    }
}

static void check_canonical_forms(Test *test, const Trial *trial)
{
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        Candidate canonical = trial->candidates[i];
        canonical.ordering = ordering_canonical(&canonical.ordering);
        if (plain_score(test, trial, &canonical) != plain_score(test, trial, &trial->candidates[i]))
            FAIL("seed %d, candidate %zu differs from its canonical form", (int)trial->seed, i);
    }
}

static void test_every_allocation_passes_the_checker(void **state)
{
    for_each_trial(*state, check_allocations);
}

static void test_batch_scores_equal_plain_scores(void **state)
{
    for_each_trial(*state, check_batch_scores);
}

static void test_canonical_orderings_score_the_same(void **state)
{
    for_each_trial(*state, check_canonical_forms);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_allocation_passes_the_checker),
        TEST(test_batch_scores_equal_plain_scores),
        TEST(test_canonical_orderings_score_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
