/* Whole programs, built and run. The walk-through's test takes the path on which all goes well. */
#include <string.h>

#include "fitness/measure.h"
#include "tests/support/tuning.h"

#define BACKWARDS "QPONMLKJIHGFEDCBA"

/* The script with which a build calls us is the only thing that tells one build from another. */
#define IS_CANDIDATE "grep -v ORDERING=ABCDEFGHIJKLMNOPQ $(command -v cc) | grep -q ORDERING="

static const char *write_project(Test *test, const char *build, const char *run, const char *more)
{
    test_write(test, "my app/main.c",
               "int printf(const char *, ...);\n"
               "volatile int rounds = ROUNDS;\n"
               "int main(void)\n{\n"
               "    for (int i = 0; i < rounds; i++) {}\n"
               "    return printf(\"one\\n%d\\n\", ANSWER) < 0;\n}\n");
    test_write(test, "my app/Makefile",
               "CC = gcc\nROUNDS = 100000\nANSWER = 42\n"
               "app: main.c\n\t$(CC) -O2 -g -DROUNDS=$(ROUNDS) -DANSWER=$(ANSWER) main.c -o app\n");
    test_write(test, "my app/app", "left by an earlier build");
    const char *text = arena_format(&test->arena,
                                    "measure:\n  folder: my app\n  repeats: 4\n"
                                    "  build: '%s'\n  run: '%s'\n%s",
                                    build, run, more);
    return test_write(test, "app.yaml", text);
}

static void test_a_changed_output_gets_a_log_and_no_figures(void **state)
{
    Test *test = *state;
    const char *config =
        write_project(test, "if " IS_CANDIDATE "; then make ANSWER=41; else make; fi", "./app", "");
    const char *database = test_path(test, "a.db");
    ProcessResult run =
        RUN(test, "measure", config, "--ordering", BACKWARDS, "--db", database, "--json");
    assert_status(run, 1);
    json_t *result = test_json(test, run.output);
    for (size_t i = 0; i < 2; i++) {
        json_t *build = json_array_get(json_at(result, "builds"), i);
        assert_true(json_number_at(build, "instructions") > 300000);
        assert_true(json_number_at(build, "data_references") > 100000);
        assert_true(json_number_at(build, "code_bytes") > 0 &&
                    json_number_at(build, "seconds") > 0);
    }
    assert_true(json_number_at(result, "builds.1.methods") == 1);
    assert_contains(json_text_at(result, "builds.2.failure"), "differs from clang's at line 2");
    assert_contains(test_read(test, json_text_at(result, "builds.2.log")), "found:    41");
    assert_string_equal(
        test_query(test, database, "SELECT name FROM builds WHERE instructions IS NULL"),
        "ordering");
    assert_string_equal(test_read(test, test_path(test, "my app/app")), "left by an earlier build");
}

static void test_nothing_is_stored_without_a_baseline(void **state)
{
    static const char *const cases[][4] = {
        {"echo no rule >&2; exit 2", "./app", "", "exited with status 2\nno rule"},
        {"true", "echo waiting; sleep 90", "  timeout: 1\n", "timed out after 1 s"},
        {"true", "echo $$", "", "send what varies to standard error"},
        {"true", "echo same", "", "our allocator had no part in the build"},
        {"make", "echo same", "", "the same without the build"},
        {"-j4", "./app", "", "'-j4' is not a command"},
    };
    Test *test = *state;
    const char *database = test_path(test, "a.db");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *config = write_project(test, cases[i][0], cases[i][1], cases[i][2]);
        ProcessResult run = RUN(test, "measure", config, "--db", database);
        assert_true(run.status >= 2);
        assert_contains(run.errors, cases[i][3]);
    }
    assert_string_equal(test_query(test, database, "SELECT count(*) FROM builds"), "0");
}

/* Its command finds every ordering that does not start with A a tenth better. */
static const char *write_night(Test *test, const char *build)
{
    test_write(test, "score.sh",
               "case $LSRATUNE_ORDERING in A*) s=100;; *) s=90;; esac\n"
               "echo method,score; for i in $(seq 100); do echo m$i,$s; done\n");
    return write_project(test, build, "./app",
                         "evaluator: command\ncommand: {run: [sh, score.sh]}\n");
}

static void test_a_night_keeps_the_incumbent_over_a_winner_that_is_measured_worse(void **state)
{
    Test *test = *state;
    const char *database = test_path(test, "a.db");
    const char *site = test_path(test, "site");
    const char *verdicts = "SELECT runs.verdict, measured_picks.verdict FROM runs "
                           "JOIN measured_picks ON id = run";
    const char *config = write_night(test, "false");
    assert_status(RUN(test, "nightly", config, "--budget", "8", "--db", database, "-o", site), 3);
    assert_string_equal(test_query(test, database, verdicts), "inconclusive|candidate");

    write_night(test, "if " IS_CANDIDATE "; then make ROUNDS=200000; else make; fi");
    ProcessResult run =
        RUN(test, "nightly", config, "--budget", "8", "--db", database, "-o", site, "--json");
    assert_status(run, 0);
    json_t *night = test_json(test, run.output);
    assert_string_equal(json_text_at(night, "0.verdict"), "keep");
    assert_contains(json_text_at(night, "0.reason"), "more instructions than the incumbent");
    assert_string_equal(json_text_at(night, "0.measured.2.name"), "best");
    assert_contains(test_query(test, database, verdicts), "keep|candidate");

    const char *summary = test_read(test, test_path(test, "site/summary.md"));
    assert_contains(summary, "more instructions than the incumbent");
    assert_true(strstr(summary, "Instructions run") < strstr(summary, "Held-out"));
    assert_contains(test_read(test, test_path(test, "site/index.html")), "as measured");
}

static void test_a_profile_gives_the_corpus_its_weights(void **state)
{
    Test *test = *state;
    const char *config = write_project(test, "make", "./app; ./app; ./app", "  profile: on\n");
    const char *path = test_path(test, "app.lir");
    assert_status(RUN(test, "measure", config, "--collect", path), 0);
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, path, &corpus, &test->diag));
    assert_int_equal(corpus.methods.count, 1);
    assert_near(corpus.methods.items[0].weight, 3, 0);
}

static void test_a_verdict_allows_for_noise_and_no_more(void **state)
{
    static const struct {
        double instructions;
        double least_time;
        Verdict verdict;
    } cases[] = {
        {999000, 0.9, VERDICT_CANDIDATE},
        {1000050, 1.01, VERDICT_CANDIDATE},
        {1000200, 0.9, VERDICT_KEEP},
        {999000, 1.03, VERDICT_KEEP},
    };
    Test *test = *state;
    MeasuredBuilds builds = builds_start(&test->arena, &(Candidate){0});
    builds.items[BUILD_INCUMBENT].instructions = 1000000;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MeasuredBuild build = {.instructions = cases[i].instructions,
                               .to_incumbent.low = cases[i].least_time};
        assert_int_equal(build_verdict(&builds, &build), cases[i].verdict);
    }
    builds.items[BUILD_INCUMBENT].failure = "it crashed";
    assert_int_equal(build_verdict(&builds, &(MeasuredBuild){0}), VERDICT_INCONCLUSIVE);
}

static void test_an_ordering_is_built_with_the_options_of_its_config(void **state)
{
    Test *test = *state;
    const char *config = write_project(test, "make", "./app", "options: {loop-awareness: on}\n");
    ProcessResult run = RUN(test, "measure", config, "--ordering", BACKWARDS, "--db",
                            test_path(test, "a.db"), "--json");
    assert_string_equal(json_text_at(test_json(test, run.output), "builds.2.options"),
                        "loop-awareness=on");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_changed_output_gets_a_log_and_no_figures),
        TEST(test_nothing_is_stored_without_a_baseline),
        TEST(test_a_night_keeps_the_incumbent_over_a_winner_that_is_measured_worse),
        TEST(test_a_profile_gives_the_corpus_its_weights),
        TEST(test_a_verdict_allows_for_noise_and_no_more),
        TEST(test_an_ordering_is_built_with_the_options_of_its_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
