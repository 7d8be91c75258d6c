/* Runs whose allocator has been tampered with. */
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "lsra/options.h"
#include "tests/support/tuning.h"
#include "tune/passes.h"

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

static Run *open_config(Test *test, const char *path)
{
    const Config *config = config_load(&test->arena, path, &test->diag);
    assert_succeeds(test, config);
    Run *run = run_open(config, &(Resources){.jobs = 1}, &test->diag);
    assert_succeeds(test, run);
    return run;
}

static Run *open_run(Test *test, const char *more)
{
    return open_config(test, kernels_config(test, "kernels", more));
}

/* Gives the database's path. */
static const char *run_whole(Test *test, Run *run)
{
    const char *path = test_path(test, "a.db");
    Database *db = db_open(path, DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && run_alone(run, db, &test->diag));
    run_close(run);
    db_close(db);
    return path;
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
    const char *path = run_whole(test, run);
    assert_string_equal(test_query(test, path,
                                   "SELECT substr(ordering, 1, 1) FROM evaluations "
                                   "ORDER BY fitness LIMIT 1"),
                        "B");
    assert_string_equal(test_query(test, path, "SELECT substr(ordering, 1, 1) FROM winners"), "C");
    assert_string_equal(test_query(test, path, "SELECT check_failures > 0 FROM runs WHERE id = 1"),
                        "1");
}

/* Orderings that start with B gain most in the mean, but ruin every second method. Those that start
 * with C gain a tenth on all, and the rest lose. */
static bool score_by_first_letter(Evaluator *evaluator, const EvaluationRequest *request,
                                  Arena *arena, Evaluation *evaluations, Diag *diag)
{
    score_all_alike(evaluator, request, arena, evaluations, diag);
    for (size_t i = 0; i < request->candidate_count; i++) {
        char first = ordering_text(&request->candidates[i].ordering).letters[0];
        for (size_t j = 0; j < request->method_count; j++) {
            double bold = j % 2 == 0 ? 110 : 50;
            double others = first == 'C' ? 90 : 100 + first - 'A';
            evaluations[i].scores[j] = first == 'B' ? bold : others;
        }
    }
    return true;
}

static void test_a_race_sends_on_what_will_pass_the_gates(void **state)
{
    Test *test = *state;
    Run *run = open_run(test, "fitness: {check_one_in: 0}\n");
    run->first->allocator->evaluate = score_by_first_letter;
    FitnessCache *cache = fitness_cache_new(run->first, run->config, &test->diag);
    assert_succeeds(test, cache);
    Candidate field[6]; /* they start with B, C, D and so on */
    for (size_t i = 0; i < COUNT_OF(field); i++) {
        field[i] = run->first->baseline;
        ordering_move(&field[i].ordering, i + 1 + (i > 3), 0);
    }
    EvaluationRow rows[COUNT_OF(field)];
    assert_succeeds(
        test, cache_race(cache, &run->first->baseline, field, COUNT_OF(field), rows, &test->diag));
    for (size_t i = 0; i < COUNT_OF(field); i++) {
        assert_int_equal(rows[i].is_estimate, i != 1);
        assert_true(i == 1 ? rows[i].fitness < 0.99 : rows[i].fitness > 1);
    }
    fitness_cache_free(cache);
    run_close(run);
}

static void test_the_extended_winner_is_never_worse_than_the_ordering(void **state)
{
    Test *test = *state;
    Run *run = open_run(test, "search: {budget: 1, pattern: C.*}\nportable: off\n"
                              "analysis: {per_method: off, ablation: off}\n");
    run->first->allocator->evaluate = score_by_first_letter;
    const char *path = run_whole(test, run);
    assert_string_equal(test_query(test, path, "SELECT train FROM extended_winners"),
                        test_query(test, path, "SELECT train FROM winners WHERE train < 1"));
}

static bool score_by_loop_awareness(Evaluator *evaluator, const EvaluationRequest *request,
                                    Arena *arena, Evaluation *evaluations, Diag *diag)
{
    score_all_alike(evaluator, request, arena, evaluations, diag);
    for (size_t i = 0; i < request->candidate_count; i++) {
        bool is_on = option_is_on(&request->candidates[i], OPTION_LOOP_AWARENESS);
        for (size_t j = 0; j < request->method_count; j++)
            evaluations[i].scores[j] = is_on ? 90 : 100;
    }
    return true;
}

static void test_genes_that_earn_nothing_are_dropped(void **state)
{
    Test *test = *state;
    Run *run = open_run(test, "search: {budget: 1}\nanalysis: {per_method: off}\n");
    run->first->allocator->evaluate = score_by_loop_awareness;
    const char *policy =
        test_query(test, run_whole(test, run), "SELECT policy FROM extended_winners");
    assert_contains(policy, "loop-awareness: on");
    assert_contains(policy, "cost: {}");
    assert_null(strstr(policy, "store-placement: on"));
}

static void test_a_heat_sees_each_corpus_and_each_hot_method(void **state)
{
    Test *test = *state;
    Run *run = open_run(test, "");
    const MethodSet *training = &run->first->sets[METHODS_TRAINING];
    const StagedMethod *largest = method_set_at(training, 0);
    for (size_t i = 1; i < training->count; i++) {
        if (method_set_at(training, i)->about.size > largest->about.size)
            largest = method_set_at(training, i);
    }
    assert_false(largest->is_in_heat);
    size_t count = run->first->sets[METHODS_HEAT].count;
    const char *hot =
        arena_format(&test->arena, "gates: {hot_methods: [%s]}\n", largest->about.name);
    run_close(run);
    run = open_run(test, hot);
    assert_int_equal(run->first->sets[METHODS_HEAT].count, count + 1);
    run_close(run);

    const char *folder = path_absolute(&test->arena, "corpus/linux-x64");
    run = open_config(
        test, test_write(test, "two.yaml",
                         arena_format(&test->arena, "corpora: [%s/lsratune.lir, %s/kernels.lir]\n",
                                      folder, folder)));
    assert_int_equal(run->first->sets[METHODS_HEAT].corpora[1].count, count);
    run_close(run);
}

/* Returns how many candidates were scored on all the training methods. */
static size_t search_beside(Test *test, const char *settings)
{
    Run *run = open_run(test, settings);
    run->cache = fitness_cache_new(run->first, run->config, &test->diag);
    assert_succeeds(test, run->cache);
    SideSearch side = {
        .problem = config_problem(run->config),
        .settings = run->config->search,
        .oracle = cache_fitness_oracle(run->cache),
        .racer = run,
    };
    side.problem.canonical = run->first->canonical;
    side.settings.budget = 200;
    Candidate best;
    assert_succeeds(test, search_aside(&side, &best, &test->diag));

    size_t scored = run->cache->rows.count;
    EvaluationRow row;
    assert_succeeds(test, cache_rate(run->cache, &best, 1, false, &row, &test->diag));
    for (size_t i = 0; i < scored; i++)
        assert_true(row.fitness <= run->cache->rows.items[i].fitness);
    run_close(run);
    return scored;
}

static void test_a_side_search_races_as_its_run_does(void **state)
{
    assert_int_equal(search_beside(*state, "fitness: {racing: off}\n"), 200);
    assert_in_range(search_beside(*state, "fitness: {racing: on}\n"), 20, 70);
}

static bool races_on(Test *test, size_t count, size_t size)
{
    StagedMethod method = {.about.size = size};
    MethodSet training = {&method, ARENA_NEW(&test->arena, uint32_t, count), .count = count};
    return is_worth_racing_on(&training);
}

static void test_racing_needs_both_many_methods_and_much_code(void **state)
{
    assert_true(races_on(*state, 200, 250));
    assert_false(races_on(*state, 199, 5000));
    assert_false(races_on(*state, 4999, 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_changed_allocator_changes_the_key_of_stored_scores),
        TEST(test_what_the_checker_rejects_cannot_win),
        TEST(test_a_race_sends_on_what_will_pass_the_gates),
        TEST(test_the_extended_winner_is_never_worse_than_the_ordering),
        TEST(test_genes_that_earn_nothing_are_dropped),
        TEST(test_a_heat_sees_each_corpus_and_each_hot_method),
        TEST(test_a_side_search_races_as_its_run_does),
        TEST(test_racing_needs_both_many_methods_and_much_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
