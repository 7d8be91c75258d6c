/* When stored fitnesses may be reused. */
#include "tests/support/tuning.h"
#include "tune/measure/scorer.h"

/* An allocator that someone has changed without raising its version. */
static bool score_all_alike(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                            Evaluation *evaluations, Diag *diag)
{
    (void)evaluator;
    (void)diag;
    for (size_t i = 0; i < request->candidate_count; i++)
        evaluations[i] = (Evaluation){.scores = ARENA_NEW(arena, double, request->method_count)};
    return true;
}

static const char *score_hash_of(Test *test, Workload *workload)
{
    Scorer *scorer = scorer_new(workload, &test->diag);
    assert_succeeds(test, scorer);
    const char *hash = arena_string(&test->arena, scorer->score_hash);
    scorer_free(scorer);
    return hash;
}

static void test_a_changed_allocator_changes_the_key_of_stored_scores(void **state)
{
    Test *test = *state;
    const Config *config =
        config_load(&test->arena, kernels_config(test, "kernels", ""), &test->diag);
    assert_succeeds(test, config);
    Workload *workload =
        workload_open(config, &config->first, &(Resources){.jobs = 1}, &test->diag);
    assert_succeeds(test, workload);
    const char *before = score_hash_of(test, workload);
    assert_string_equal(score_hash_of(test, workload), before);
    workload->builtin->evaluate = score_all_alike;
    assert_string_not_equal(score_hash_of(test, workload), before);
    workload_close(workload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_changed_allocator_changes_the_key_of_stored_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
