/* `nightly`, `prune` and the scheduler examples, as a user runs them. */
#include "base/files.h"
#include "base/settings.h"
#include "tests/support/tuning.h"
#include "tune/tune.h"

#define NIGHTLY(test, ...)                                                                     \
    RUN((test), "nightly", "--db", test_path((test), "a.db"), "-o", test_path((test), "site"), \
        "--json", __VA_ARGS__)

static const char *query(Test *test, const char *sql)
{
    return test_query(test, test_path(test, "a.db"), sql);
}

/* The toy over RyuJIT's 17 letters, with `best` as its best ordering. */
static const char *toy_for(Test *test, const char *name, const char *best, const char *more)
{
    const char *text = arena_format(
        &test->arena, "evaluator: command\ncommand: {run: ['%s', '{ordering}', %s]}\n%s",
        toy_program(test), best, more);
    return test_write(test, arena_format(&test->arena, "%s.yaml", name), text);
}

static void test_a_night_tunes_compares_explains_and_reports(void **state)
{
    Test *test = *state;
    const char *first = kernels_config(test, "first", "analysis: {per_method: off}\n");
    const char *second = kernels_config(
        test, "second", "fitness: {objective: total}\nanalysis: {explanation: off}\n");
    ProcessResult result = NIGHTLY(test, first, second, "--budget", "40");
    assert_status(result, 0);
    assert_string_equal(json_text_at(test_json(test, result.output), "1.config"), "second");
    assert_true(path_exists(test_path(test, "site/index.html")));

    assert_string_equal(query(test, "SELECT count(*) FROM cross_matrix"), "4");
    assert_string_equal(query(test, "SELECT count(*) FROM cross_scores JOIN winners USING (run, "
                                    "ordering, holdout) WHERE source = run"),
                        "2");
    assert_string_equal(query(test, "SELECT criterion FROM shared_picks"), "mean\nworst");
    assert_string_equal(query(test, "SELECT run FROM explanations"), "1");
}

static void test_a_failing_config_stops_no_other(void **state)
{
    Test *test = *state;
    const char *good = toy_config(test, "good", "", "");
    const char *bad = test_write(test, "bad.yaml", "corpora: [a]\nsearch: {budgt: 5}\n");
    ProcessResult result = NIGHTLY(test, bad, good, "--budget", "10");
    assert_status(result, 2);
    assert_contains(result.errors, "bad.yaml:2:10: error: unknown key 'budgt'");
    assert_contains(result.errors, "bad has failed, and the others go on");
    json_t *configs = test_json(test, result.output);
    assert_string_equal(json_text_at(configs, "0.verdict"), "failed");
    assert_string_equal(json_text_at(configs, "1.verdict"), "candidate");
    assert_contains(test_read(test, test_path(test, "site/index.html")), "budgt");

    const char *crashing = toy_config(test, "crashing", "CRASH: E", "search: {pattern: 'E.*'}\n");
    assert_status(NIGHTLY(test, crashing, good, "--budget", "10"), 3);
    assert_contains(query(test, "SELECT error FROM runs WHERE config = 'crashing'"),
                    "every ordering");
    assert_string_equal(query(test, "SELECT verdict FROM runs WHERE night = 2 AND config = 'good'"),
                        "candidate");
}

static void test_a_night_that_could_not_report_does_not_start(void **state)
{
    Test *test = *state;
    test_write(test, "site", "a file");
    ProcessResult result = NIGHTLY(test, toy_config(test, "toy", "", ""));
    assert_status(result, 2);
    assert_contains(result.errors, "cannot write a report");
    assert_false(path_exists(test_path(test, "a.db")));
}

static void test_a_better_winner_is_fed_back(void **state)
{
    Test *test = *state;
    const char *weak = toy_config(test, "weak", "", "search: {budget: 1}\n");
    const char *strong = toy_config(test, "strong", "", "incumbent: EDCBA\nsearch: {budget: 2}\n");
    assert_status(NIGHTLY(test, weak, strong), 0);
    assert_string_equal(
        query(test, "SELECT ordering, origin FROM picks WHERE run = 1 AND role = 'winner'"),
        "EDCBA|strong");
    assert_string_equal(query(test, "SELECT verdict FROM runs"), "candidate\nkeep");
}

static void test_nights_with_one_seed_still_build_on_each_other(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "", "search: {budget: 4}\n");
    for (int night = 0; night < 2; night++)
        assert_status(NIGHTLY(test, config, "--seed", "1"), 0);
    assert_string_equal(query(test, "SELECT ordering FROM seeds WHERE run = 2"),
                        query(test, "SELECT ordering FROM winners WHERE run = 1"));
}

static void test_the_worst_target_can_veto(void **state)
{
    Test *test = *state;
    const char *backward =
        toy_for(test, "backward", "QPONMLKJIHGFEDCBA", "gates: {worst_target: 1.01}\n");
    const char *forward = toy_for(test, "forward", "ABCDEFGHIJKLMNOPQ", "");
    ProcessResult result = NIGHTLY(test, backward, forward, "--budget", "5");
    assert_status(result, 0);
    assert_contains(json_text_at(test_json(test, result.output), "0.reason"),
                    "the geometric mean on forward");
    assert_string_equal(query(test, "SELECT ordering FROM shared_picks WHERE criterion = 'worst'"),
                        "ABCDEFGHIJKLMNOPQ");
}

static void test_the_worst_target_does_not_pass_over_a_failed_config(void **state)
{
    Test *test = *state;
    const char *gated = toy_config(test, "gated", "", "gates: {worst_target: 1.01}\n");
    const char *failing[] = {
        test_write(test, "unreadable.yaml", "corpora: [nowhere]\n"),
        toy_config(test, "crashing", "CRASH: E", "search: {pattern: 'E.*'}\n"),
    };
    for (size_t i = 0; i < COUNT_OF(failing); i++) {
        json_t *configs =
            test_json(test, NIGHTLY(test, gated, failing[i], "--budget", "10").output);
        assert_string_equal(json_text_at(configs, "0.verdict"), "inconclusive");
        assert_contains(json_text_at(configs, "0.reason"), json_text_at(configs, "1.config"));
        assert_contains(json_text_at(configs, "0.next"), "mend the config");
    }
}

static void test_what_is_best_for_each_is_best_for_all(void **state)
{
    Test *test = *state;
    static const char best[] = "QPONMLKJIHGFEDCBA";
    const char *knowing = toy_for(test, "knowing", best, "incumbent: QPONMLKJIHGFEDCBA\n");
    assert_status(NIGHTLY(test, toy_for(test, "other", best, ""), knowing, "--budget", "2"), 0);
    assert_string_equal(query(test, "SELECT criterion, ordering, train < 1, "
                                    "  abs(holdout - (SELECT max(holdout) FROM winners)) < 1e-12 "
                                    "FROM shared_picks"),
                        "mean|QPONMLKJIHGFEDCBA|1|1\nworst|QPONMLKJIHGFEDCBA|1|1");
}

static void test_too_many_configs_are_refused(void **state)
{
    Test *test = *state;
    const char *arguments[NIGHT_MAX_CONFIGS + 6] = {test_program(), "nightly", "-o", test->folder};
    for (size_t i = 4; i + 1 < COUNT_OF(arguments); i++)
        arguments[i] = "absent.yaml";
    ProcessResult result = test_run(test, arguments);
    assert_status(result, 2);
    assert_contains(result.errors, "257 configs are past the limit");
}

static void test_names_that_are_not_utf8_still_give_json(void **state)
{
    Test *test = *state;
    ProcessResult result = NIGHTLY(test, toy_config(test, "caf\xE9", "", ""),
                                   test_path(test, "th\xE9.yaml"), "--budget", "2");
    assert_status(result, 2);
    json_t *configs = test_json(test, result.output);
    assert_string_equal(json_text_at(configs, "0.config"), "caf?");
    assert_contains(json_text_at(configs, "1.error"), "th?.yaml");

    json_t *runs =
        test_json(test, RUN(test, "runs", "--db", test_path(test, "a.db"), "--json").output);
    assert_string_equal(json_text_at(runs, "0.config"), "caf?");
    assert_contains(json_text_at(runs, "0.command"), "caf?.yaml");
}

static void test_a_night_keeps_to_its_time(void **state)
{
    Test *test = *state;
    assert_status(NIGHTLY(test, kernels_config(test, "kernels", ""), "--budget", "1000000",
                          "--minutes", "0.002"),
                  0);
    assert_string_equal(query(test, "SELECT stop_reason, verdict NOT NULL FROM runs"),
                        "time|1\ntime|1");

    /* A program's first generation is cut short too. */
    assert_status(
        NIGHTLY(test, toy_config(test, "toy", "", "search: {seconds: 1e-9}\n"), "--jobs", "1"), 0);
    assert_string_equal(query(test, "SELECT stop_reason, evaluations FROM runs WHERE id = 3"),
                        "time|2");
}

static void test_pruning_keeps_the_history(void **state)
{
    Test *test = *state;
    const char *database = test_path(test, "a.db");
    for (int night = 0; night < 3; night++) {
        const char *build = arena_format(&test->arena, "BUILD: %d", night);
        assert_status(NIGHTLY(test, toy_config(test, "toy", build, ""), "--budget", "10"), 0);
    }
    assert_string_equal(query(test, "SELECT seed FROM runs"), "1\n2\n3");
    const char *winners = query(test, "SELECT * FROM winners");
    assert_status(RUN(test, "prune", "--db", database, "--keep", "1"), 0);
    assert_string_equal(
        query(test, "SELECT run FROM evaluations UNION SELECT run FROM method_scores"), "3");
    assert_string_equal(query(test, "SELECT count(DISTINCT evaluator_hash) FROM measurements"),
                        "1");
    assert_string_equal(query(test, "SELECT * FROM winners"), winners);
    assert_status(RUN(test, "report", "--db", database, "-o", test_path(test, "site")), 0);
}

/* Runs the example's own command line, in a folder laid out as the example expects. */
static void test_the_scheduler_examples_run(void **state)
{
    Test *test = *state;
    static const char script[] =
        "command=$(grep --only-matching 'lsratune nightly [^>\"]*' \"$1\") || exit\n"
        "PATH=${0%/*}:$PATH; cd \"$2\" && rm -rf site && eval \"$command\" && test -f "
        "site/summary.md";
    static const char *const examples[] = {"crontab", "lsratune.service", "github-actions.yml"};
    assert_succeeds(test, folder_create(test_path(test, "configs"), &test->diag));
    toy_config(test, "configs/toy", "", "search: {budget: 3}\n");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *path = arena_format(&test->arena, "examples/nightly/%s", examples[i]);
        const char *program = path_absolute(&test->arena, test_program());
        assert_status(
            test_run(test, (const char *[]){"sh", "-c", script, program, path, test->folder, NULL}),
            0);
    }
    assert_succeeds(
        test, settings_load(&test->arena, "examples/nightly/github-actions.yml", &test->diag));
}

static void test_a_commands_letters_are_not_taken_for_a_policys(void **state)
{
    Test *test = *state;
    const char *text = arena_format(
        &test->arena, "evaluator: command\ncommand: {run: ['%s', '{ordering}'], letters: 18}\n",
        toy_program(test));
    const char *kernels = kernels_config(
        test, "kernels", "extended: off\nanalysis: {per_method: off, explanation: off}\n");
    assert_status(NIGHTLY(test, test_write(test, "toy.yaml", text), kernels, "--budget", "3"), 0);
    assert_string_equal(query(test, "SELECT run, source FROM cross_scores"), "1|1\n2|2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_night_tunes_compares_explains_and_reports),
        TEST(test_a_failing_config_stops_no_other),
        TEST(test_a_night_that_could_not_report_does_not_start),
        TEST(test_a_better_winner_is_fed_back),
        TEST(test_nights_with_one_seed_still_build_on_each_other),
        TEST(test_the_worst_target_can_veto),
        TEST(test_the_worst_target_does_not_pass_over_a_failed_config),
        TEST(test_a_commands_letters_are_not_taken_for_a_policys),
        TEST(test_what_is_best_for_each_is_best_for_all),
        TEST(test_too_many_configs_are_refused),
        TEST(test_names_that_are_not_utf8_still_give_json),
        TEST(test_a_night_keeps_to_its_time),
        TEST(test_pruning_keeps_the_history),
        TEST(test_the_scheduler_examples_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
