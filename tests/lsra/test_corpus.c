/* The allocator on the bundled corpora, or on those under CORPUS_FOLDER. */
#include <stdlib.h>

#include "base/text.h"
#include "fitness/batch.h"
#include "fitness/builtin.h"
#include "fitness/perfscore.h"
#include "ir/corpus.h"
#include "lsra/alphabet.h"
#include "lsra/checker.h"
#include "lsra/options.h"
#include "lsra/orderings.h"
#include "tests/support/allocator_checks.h"
#include "tests/support/testing.h"

enum {
    BATCH_SIZE = 12,
};

static Corpus corpus_for(Test *test, const char *target)
{
    const char *folder = getenv("CORPUS_FOLDER");
    const char *path = arena_format(&test->arena, "%s/%s", folder ? folder : "corpus", target);
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, path, &corpus, &test->diag));
    return corpus;
}

static const Plan *plan_for(Test *test, Arena *arena, const Method *method)
{
    const Plan *plan = plan_build(arena, method, &test->diag);
    assert_succeeds(test, plan);
    return plan;
}

static Candidate near_published(Random *random)
{
    Candidate candidate = {.ordering = published_ordering(random_below(random, 2)).ordering};
    if (random_chance(random, 0.5))
        candidate.toggles = (uint8_t)random_below(random, 1U << OPTION_COUNT);
    for (size_t moves = random_below(random, 4); moves > 0; moves--) {
        size_t from = random_below(random, HEURISTIC_COUNT);
        ordering_move(&candidate.ordering, from, random_below(random, HEURISTIC_COUNT));
    }
    return candidate;
}

static void check_method(Test *test, Arena *arena, const Method *method, const Candidate *builtin,
                         Random *random)
{
    const Plan *plan = plan_for(test, arena, method);
    Candidate candidates[BATCH_SIZE];
    double scores[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++)
        candidates[i] =
            i < BATCH_SIZE / 2 ? near_published(random) : random_neighbour(*builtin, random);
    candidates[BATCH_SIZE / 2] = random_policy(random);
    batch_score_candidates(plan, candidates, BATCH_SIZE, scores);

    Checker *checker = checker_create(arena, method);
    for (size_t i = 0; i < BATCH_SIZE; i += 3) {
        Allocation allocation = allocate(arena, plan, &candidates[i], NULL);
        assert_succeeds(test, checker_accepts(checker, &allocation, &test->diag));
        if (scores[i] != perfscore_of(method, &allocation).total)
            FAIL("%s: the batch's score is not the plain one", method->name);
    }
    assert_succeeds(test, merging_is_exact(arena, plan, random, &test->diag));
}

static void test_batches_are_exact_and_options_correct(void **state)
{
    static const char *const targets[] = {"linux-x64",    "linux-x86",   "linux-arm",
                                          "linux-arm64",  "windows-x64", "windows-x86",
                                          "windows-arm64"};
    Candidate builtin = policy_builtin();
    Random random = {11};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        Corpus corpus = corpus_for(*state, targets[i]);
        for (size_t j = 0; j < corpus.methods.count; j++) {
            check_method(*state, &arena, &corpus.methods.items[j], &builtin, &random);
            arena_reset(&arena);
        }
    }
    arena_free(&arena);
}

static const Method *motivating_case(Test *test)
{
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, "corpus/linux-x64", &corpus, &test->diag));
    size_t index = 0;
    while (!text_equals(corpus.methods.items[index].name, "motivating_case"))
        assert_true(++index < corpus.methods.count);
    return &corpus.methods.items[index];
}

static void test_more_candidates_than_a_roster_holds_get_their_own_scores(void **state)
{
    Test *test = *state;
    Corpus corpus = corpus_for(test, "linux-x64");
    Method method = *motivating_case(test);
    corpus.methods.items = &method;
    corpus.methods.count = 1;
    size_t count = 2 * ROSTER_LIMIT + 70;
    Candidate *candidates = ARENA_NEW(&test->arena, Candidate, count);
    Random random = {3};
    for (size_t i = 0; i < count; i++)
        candidates[i].ordering = ordering_random(HEURISTIC_COUNT, &random);

    const Plan *plan = plan_for(test, &test->arena, &method);
    double *scores = ARENA_NEW(&test->arena, double, count);
    batch_score_candidates(plan, candidates, count, scores);
    Evaluator *evaluator = builtin_evaluator_open(&test->arena, &corpus, 3, &test->diag);
    assert_succeeds(test, evaluator);
    EvaluationRequest request = {candidates, count, .methods = &(uint32_t){0}, .method_count = 1};
    Evaluation *evaluations = ARENA_NEW(&test->arena, Evaluation, count);
    assert_succeeds(
        test, evaluator->evaluate(evaluator, &request, &test->arena, evaluations, &test->diag));
    evaluator->close(evaluator);

    for (size_t i = 0; i < count; i++) {
        Allocation allocation = allocate(&test->arena, plan, &candidates[i], NULL);
        double plain = perfscore_of(&method, &allocation).total;
        assert_true(scores[i] == plain && evaluations[i].scores[0] == plain);
    }
}

static void test_each_heuristic_decides_some_pick(void **state)
{
    Test *test = *state;
    Corpus corpus = corpus_for(test, "linux-x64");
    Random random = {5};
    uint32_t undecided = (1U << HEURISTIC_COUNT) - 1;
    for (size_t i = 0; i < 10 * corpus.methods.count && undecided != 0; i++) {
        Arena arena = {0};
        Candidate candidate = {.ordering = ordering_random(HEURISTIC_COUNT, &random)};
        Trace trace = {0};
        allocate(&arena, plan_for(test, &arena, &corpus.methods.items[i % corpus.methods.count]),
                 &candidate, &trace);
        for (size_t j = 0; j < trace.count; j++) {
            if (trace.items[j].decided_by != DECIDED_BY_CONSTRAINTS)
                undecided &= ~(1U << trace.items[j].decided_by);
        }
        arena_free(&arena);
    }
    assert_int_equal(undecided, 0);
}

static int loop_traffic(Test *test, const Method *method, const char *ordering)
{
    Candidate candidate = {0};
    assert_true(
        ordering_parse(ordering, HEURISTIC_COUNT, NO_POSITION, &candidate.ordering, &test->diag));
    Allocation allocation =
        allocate(&test->arena, plan_for(test, &test->arena, method), &candidate, NULL);
    int traffic = 0;
    for (size_t block = 0; block < method->blocks.count; block++) {
        const Code *code = &allocation.blocks[block];
        for (size_t i = 0; method->blocks.items[block].weight > 1 && i < code->count; i++)
            traffic += code->items[i].kind == STEP_LOAD || code->items[i].kind == STEP_STORE;
    }
    return traffic;
}

static void test_an_ordering_fixes_the_motivating_case(void **state)
{
    const Method *method = motivating_case(*state);
    assert_true(loop_traffic(*state, method, "ABCDEFGHIJKLMNOPQ") > 0);
    assert_true(loop_traffic(*state, method, "ABCDEFGHIJKLMONPQ") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_batches_are_exact_and_options_correct),
        TEST(test_more_candidates_than_a_roster_holds_get_their_own_scores),
        TEST(test_each_heuristic_decides_some_pick),
        TEST(test_an_ordering_fixes_the_motivating_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
