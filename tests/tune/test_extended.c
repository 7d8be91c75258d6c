/* The search for a policy, and users' own heuristics, as a user runs them. */
#include <string.h>

#include "tests/support/tuning.h"

#define IN_DATABASE(test, ...) RUN((test), __VA_ARGS__, "--db", test_path((test), "a.db"), "--json")

static json_t *succeeded(Test *test, ProcessResult result)
{
    assert_status(result, 0);
    return test_json(test, result.output);
}

static const char *query(Test *test, const char *sql)
{
    return test_query(test, test_path(test, "a.db"), sql);
}

static void test_a_night_gives_two_answers_and_exports_the_policy(void **state)
{
    Test *test = *state;
    const char *config = test_write(test, "two.yaml",
                                    "target: linux-x64\ngates: {p99: none, total: none}\n"
                                    "analysis: {explanation: off, per_method: off}\n");
    json_t *night = succeeded(test, IN_DATABASE(test, "nightly", config, "--budget", "12", "-o",
                                                test_path(test, "site")));
    assert_int_equal(strlen(json_text_at(night, "0.best.ordering")), 17);
    assert_int_equal(strlen(json_text_at(night, "0.extended.ordering")), 18);
    assert_true(json_number_at(night, "0.extended.train") < json_number_at(night, "0.best.train"));
    assert_string_equal(json_text_at(night, "0.extended.verdict"), "candidate");
    assert_contains(json_text_at(night, "0.extended.next"), "two.yaml extended --db ");
    assert_string_equal(query(test, "SELECT count(*) FROM winners"), "1");
    assert_string_equal(query(test, "SELECT count(listing) > 3, min(left_out) < 0.999, "
                                    "count(DISTINCT kind) FROM traits"),
                        "1|1|2");

    /* The file is the whole of the policy. */
    const char *policy = test_path(test, "site/exports/two.policy.yaml");
    json_t *by_file = succeeded(test, IN_DATABASE(test, "confirm", config, "--policy", policy));
    json_t *by_name = succeeded(test, IN_DATABASE(test, "confirm", config, "extended"));
    assert_string_equal(json_text_at(by_file, "genes"), json_text_at(night, "0.extended.genes"));
    assert_near(json_number_at(by_file, "corpora.0.ratio"),
                json_number_at(by_name, "corpora.0.ratio"), 0);
    json_t *scored = succeeded(test, RUN(test, "score", "linux-x64", "--policy", policy, "--json"));
    assert_true(json_number_at(scored, "results.0.geomean") < 0.99);

    json_t *runs = succeeded(test, IN_DATABASE(test, "runs"));
    assert_int_equal(json_array_size(runs), 1);
    assert_string_equal(json_text_at(runs, "0.extended.verdict"), "candidate");
}

static void test_it_can_be_turned_off_and_needs_the_allocator(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "off", "extended: off\n");
    json_t *run = succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "2"));
    assert_true(json_is_null(json_at(run, "extended")));
    ProcessResult result = IN_DATABASE(test, "confirm", config, "extended");
    assert_status(result, 2);
    assert_contains(result.errors, "no finished extended search");

    run = succeeded(test,
                    IN_DATABASE(test, "tune", toy_config(test, "toy", "", ""), "--budget", "2"));
    assert_true(json_is_null(json_at(run, "extended")));
    result = IN_DATABASE(test, "tune", toy_config(test, "toy", "", "extended: on\n"));
    assert_status(result, 2);
    assert_contains(result.errors, "built-in evaluator");
}

static void test_a_users_heuristic_joins_the_alphabet_of_best(void **state)
{
    Test *test = *state;
    const char *config =
        kernels_config(test, "own",
                       "heuristics:\n  R: {name: MINE, cost: {opens_saved_register: 1, eviction: "
                       "search}}\nanalysis: {per_method: off, explanation: off}\n");
    json_t *night = succeeded(test, IN_DATABASE(test, "nightly", config, "--budget", "60", "--cold",
                                                "-o", test_path(test, "site")));
    assert_int_equal(strlen(json_text_at(night, "0.best.ordering")), 18);
    assert_int_equal(strlen(json_text_at(night, "0.portable.ordering")), 17);
    assert_int_equal(strlen(json_text_at(night, "0.extended.ordering")), 19);
    assert_contains(json_text_at(night, "0.extended.policy"), "MINE");
    assert_string_equal(query(test,
                              "SELECT count(DISTINCT options) > 2, "
                              "min(options = '' OR options LIKE '%R.opens_saved_register=1,%') "
                              "FROM evaluations WHERE run = 1"),
                        "1|1");

    config = kernels_config(test, "bad", "heuristics:\n  R:\n    cost: {evicton: 1}\n");
    ProcessResult result = IN_DATABASE(test, "tune", config);
    assert_status(result, 2);
    assert_contains(result.errors, "bad.yaml:4:");
    assert_contains(result.errors, "did you mean 'eviction'");
}

static void test_a_corpus_can_be_priced_by_another_target_file(void **state)
{
    Test *test = *state;
    static const char script[] =
        "cd \"$1\" && sed -E 's/^name:.*/name: dear/; s/load: [0-9.]+/load: 50/; /^llvm:/,$d' "
        "\"$OLDPWD/configs/targets/linux-x64.yaml\" > dear.yaml";
    assert_status(test_run(test, (const char *[]){"sh", "-c", script, "sh", test->folder, NULL}),
                  0);
    static const char corpus[] = "corpus/linux-x64/kernels.lir";
    double plain =
        json_number_at(succeeded(test, RUN(test, "score", corpus, "--json")), "default_total");
    json_t *dear = succeeded(
        test, RUN(test, "score", corpus, "--target", test_path(test, "dear.yaml"), "--json"));
    assert_true(json_number_at(dear, "default_total") > 1.01 * plain);

    const char *config = kernels_config(test, "priced", "target: dear.yaml\nextended: off\n");
    succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "1"));
    succeeded(test, IN_DATABASE(test, "tune", kernels_config(test, "plain", "extended: off\n"),
                                "--budget", "1"));
    assert_string_equal(query(test,
                              "SELECT sum(iif(run = 1, default_score, -1.01 * default_score)) > 0 "
                              "FROM method_scores"),
                        "1");
}

static void test_a_start_with_a_letter_more_is_for_the_extended_search(void **state)
{
    Test *test = *state;
    static const char ordering[] = "BACDEFGHIJKLMNOPQ";
    const char *config = kernels_config(test, "k", "analysis: {per_method: off, ablation: off}\n");
    succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "3", "--cold", "--start",
                                ordering, "--start", "RAMQBCDEFGHIJKLNOP,R.hints=77"));
    assert_string_equal(query(test, "SELECT run, substr(ordering, 1, 2) FROM seeds"), "1|BA\n2|RA");
    assert_string_equal(
        query(test, "SELECT DISTINCT run FROM evaluations WHERE options LIKE '%R.hints=77%'"), "2");
    const char *command = json_text_at(succeeded(test, IN_DATABASE(test, "runs")), "0.command");
    assert_contains(command, ordering);
    assert_contains(command, "R.hints=77");

    ProcessResult result = IN_DATABASE(test, "tune", config, "--start", "SRAMQBCDEFGHIJKLNOP");
    assert_status(result, 2);
    assert_contains(result.errors, "letters after R");
}

static void test_the_portable_pick_is_a_look_after_the_winner(void **state)
{
    Test *test = *state;
    const char *config = test_write(test, "p.yaml",
                                    "target: linux-x64\noptions: {resolution-cleanup: on}\n"
                                    "extended: off\ngates: {p99: none, total: none, mean: 0.9}\n"
                                    "analysis: {per_method: off, ablation: off}\n");
    json_t *run = succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "8"));
    assert_null(strstr(json_text_at(run, "best.reason"), "candidates that"));
    assert_contains(json_text_at(run, "portable.reason"), "the 2 candidates that");
}

static void test_a_winner_whose_new_letter_is_idle_is_not_offered_to_ryujit(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "idle",
                                        "heuristics: {R: {cost: {}}}\nextended: off\n"
                                        "search: {precedences: [A before M, A before Q, "
                                        "M before N, M before P]}\n"
                                        "analysis: {per_method: off, explanation: off}\n");
    json_t *night = succeeded(test, IN_DATABASE(test, "nightly", config, "--budget", "30", "-o",
                                                test_path(test, "site")));
    assert_int_equal(strlen(json_text_at(night, "0.best.ordering")), 18);
    assert_int_equal(strlen(json_text_at(night, "0.portable.ordering")), 17);
    assert_contains(test_read(test, test_path(test, "site/exports/idle.env")),
                    "The winner has idle letters after Q");
}

static void test_a_policy_is_held_to_hot_methods_beside_an_outside_stage(void **state)
{
    Test *test = *state;
    test_write(test, "jit.sh", "printf 'method,score\\nmotivating_case,1\\nelsewhere,1\\n'\n");
    const char *config = kernels_config(
        test, "hot",
        "gates: {hot_methods: [motivating_case, elsewhere], hot: 0.5}\n"
        "analysis: {per_method: off, ablation: off}\n"
        "second_stage: {evaluator: command, command: {run: [sh, jit.sh, '{ordering}']}}\n");
    succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "2"));
    assert_string_equal(query(test, "SELECT outcome FROM gates WHERE run = 2 AND name = 'hot'"),
                        "failed");
    ProcessResult result =
        IN_DATABASE(test, "confirm", config, "ABCDEFGHIJKLMNOPQ,loop-awareness=on");
    assert_status(result, 1);
    assert_contains(result.output, "\"hot\"");
}

static void test_an_incumbent_that_needs_a_patch_is_pointed_out(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "k", "incumbent: NABCDEFGHIJKLMOPQ\nextended: off\n");
    assert_contains(IN_DATABASE(test, "tune", config, "--budget", "1").errors, "portable: off");
}

static void test_its_budget_is_its_own_unless_the_flag_sets_both(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(
        test, "short",
        "search: {budget: 9, extended_budget: 4}\nanalysis: {ablation: off, per_method: off}\n");
    succeeded(test, IN_DATABASE(test, "tune", config));
    succeeded(test, IN_DATABASE(test, "tune", config, "--budget", "6"));
    assert_string_equal(query(test, "SELECT evaluations, command LIKE '%--budget%' FROM runs"),
                        "9|0\n4|0\n6|1\n6|1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_night_gives_two_answers_and_exports_the_policy),
        TEST(test_it_can_be_turned_off_and_needs_the_allocator),
        TEST(test_a_users_heuristic_joins_the_alphabet_of_best),
        TEST(test_a_corpus_can_be_priced_by_another_target_file),
        TEST(test_a_start_with_a_letter_more_is_for_the_extended_search),
        TEST(test_the_portable_pick_is_a_look_after_the_winner),
        TEST(test_a_winner_whose_new_letter_is_idle_is_not_offered_to_ryujit),
        TEST(test_a_policy_is_held_to_hot_methods_beside_an_outside_stage),
        TEST(test_an_incumbent_that_needs_a_patch_is_pointed_out),
        TEST(test_its_budget_is_its_own_unless_the_flag_sets_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
