/* Runs whose allocator has been tampered with. */
#include <math.h>

#include "tests/support/tuning.h"
#include "tune/tune.h"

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

/* A checker that rejects what gains most: the first method, under any ordering that starts with
 * B. Unchecked, those orderings halve every score, and those that start with C save a tenth. */
static bool score_wrongly(Evaluator *evaluator, const EvaluationRequest *request, Arena *arena,
                          Evaluation *evaluations, Diag *diag)
{
    score_all_alike(evaluator, request, arena, evaluations, diag);
    for (size_t i = 0; i < request->candidate_count; i++) {
        char first = ordering_text(&request->candidates[i].ordering).letters[0];
        double score = first == 'C' ? 90 : 100;
        for (size_t j = 0; j < request->method_count; j++)
            evaluations[i].scores[j] = first == 'B' ? 50 : score;
        if (first == 'B' && request->check) {
            evaluations[i].scores[0] = NAN;
            evaluations[i].failure = "a spill is missing";
        }
    }
    return true;
}

static Run *open_run(Test *test, const char *more)
{
    const Config *config =
        config_load(&test->arena, kernels_config(test, "kernels", more), &test->diag);
    assert_succeeds(test, config);
    Run *run = run_open(config, &(Resources){.jobs = 1}, &test->diag);
    assert_succeeds(test, run);
    return run;
}

static const char *score_hash_of(Test *test, bool is_changed)
{
    Run *run = open_run(test, "");
    if (is_changed)
        run->first->allocator->evaluate = score_all_alike;
    FitnessCache *cache = fitness_cache_new(run->first, run->config, &test->diag);
    assert_succeeds(test, cache);
    const char *hash = arena_string(&test->arena, cache->score_hash);
    fitness_cache_free(cache);
    run_close(run);
    return hash;
}

static void test_a_changed_allocator_changes_the_key_of_stored_scores(void **state)
{
    const char *before = score_hash_of(*state, false);
    assert_string_equal(score_hash_of(*state, false), before);
    assert_string_not_equal(score_hash_of(*state, true), before);
}

static void test_what_the_checker_rejects_cannot_win(void **state)
{
    Test *test = *state;
    Run *run = open_run(test, "search: {budget: 200}\nfitness: {check_one_in: 0}\n"
                              "extended: off\nanalysis: {per_method: off}\n");
    run->first->allocator->evaluate = score_wrongly;
    const char *path = test_path(test, "a.db");
    Database *db = db_open(path, DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && run_alone(run, db, &test->diag));
    run_close(run);
    db_close(db);
    assert_string_equal(test_query(test, path,
                                   "SELECT substr(ordering, 1, 1) FROM evaluations "
                                   "ORDER BY fitness LIMIT 1"),
                        "B");
    assert_string_equal(test_query(test, path, "SELECT substr(ordering, 1, 1) FROM winners"), "C");
    assert_string_equal(test_query(test, path, "SELECT check_failures > 0 FROM runs WHERE id = 1"),
                        "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_changed_allocator_changes_the_key_of_stored_scores),
        TEST(test_what_the_checker_rejects_cannot_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
