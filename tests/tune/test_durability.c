/* Whatever happens to a run, what it stored is kept and the same command finishes it. */

#include "base/clock.h"
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "tests/support/tuning.h"

#define QUICK "analysis: {per_method: off, explanation: off}\nsearch: {budget: 150}\n"

enum {
    KILLS = 6,
};

/* Runs a shell script in the scratch folder, with the program as $0 and a config as $1. */
static ProcessResult run_script(Test *test, const char *config, const char *script)
{
    const char *line = arena_format(&test->arena, "cd \"$2\" && { %s\n}", script);
    return test_run(test, (const char *[]){"bash", "-c", line,
                                           path_absolute(&test->arena, test_program()), config,
                                           test->folder, NULL});
}

static const char *query(Test *test, const char *sql)
{
    return test_query(test, test_path(test, "a.db"), sql);
}

static bool is_finished(Test *test, const char *table)
{
    return text_equals(query(test, "SELECT count(*) > 0 FROM sqlite_schema"), "1") &&
           text_equals(
               query(test, arena_format(&test->arena, "SELECT count(finished) FROM %s", table)),
               "1");
}

/* `arguments` has room for the database's path, at index 3. `table` is where the work is listed. */
static void expect_kills_to_change_nothing(Test *test, const char **arguments, const char *table)
{
    arguments[3] = test_path(test, "unbroken.db");
    double started = clock_seconds();
    assert_status(test_run(test, arguments), 0);
    double duration = clock_seconds() - started;

    arguments[3] = test_path(test, "a.db");
    Random random = {8};
    for (size_t i = 0; i < KILLS && !is_finished(test, table); i++) {
        ProcessRequest request = {
            arguments, .timeout_seconds = duration * (0.05 + 0.5 * random_fraction(&random))};
        ProcessResult result;
        assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
        if (!result.timed_out)
            assert_status(result, 0);
    }
    if (!is_finished(test, table))
        assert_status(test_run(test, arguments), 0);
    assert_string_equal(test_dump(test, arguments[3]),
                        test_dump(test, test_path(test, "unbroken.db")));
}

static void test_a_killed_run_ends_as_an_unbroken_one(void **state)
{
    Test *test = *state;
    const char *config =
        kernels_config(test, "kernels", QUICK "fitness: {racing: on, check_one_in: 20}\n");
    expect_kills_to_change_nothing(
        test, (const char *[]){test_program(), "tune", "--db", "", config, NULL},
        "runs WHERE extends IS NULL");
}

static void test_a_killed_night_ends_as_an_unbroken_one(void **state)
{
    Test *test = *state;
    const char *arguments[] = {
        test_program(),
        "nightly",
        "--db",
        "",
        "--budget",
        "40",
        "-o",
        test_path(test, "site"),
        kernels_config(test, "plain", QUICK),
        kernels_config(test, "total", QUICK "fitness: {objective: total}\n"),
        toy_config(test, "toy", "", ""),
        NULL,
    };
    expect_kills_to_change_nothing(test, arguments, "nights");
}

/* Leaves a run in the background, as $pid, stuck in its evaluator until the file `hang` goes. */
#define STUCK_RUN                                                                     \
    "set -m; : > hang; \"$0\" tune \"$1\" --db a.db --budget 30 2> errors & pid=$!\n" \
    "until [ -s hang ]; do sleep 0.01; done\n"

static void test_signals_stop_a_run_cleanly(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "HANG: hang", "");
    static const char *const signals[] = {"INT", "TERM"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const char *script =
            arena_format(&test->arena, STUCK_RUN "kill -%s $pid; wait $pid", signals[i]);
        assert_status(run_script(test, config, script), 3);
        assert_contains(test_read(test, test_path(test, "errors")), "stopped by SIG");
        assert_false(path_exists(test_path(test, "a.db-wal")));
    }
    assert_string_equal(query(test, "SELECT count(failure) FROM measurements"), "0");
    assert_contains(RUN(test, "runs", "--db", test_path(test, "a.db")).output, "(interrupted)");

    ProcessResult result =
        run_script(test, config, "rm hang; \"$0\" tune \"$1\" --db a.db --budget 20");
    assert_contains(result.errors,
                    "new run, 2, since the budget has changed from unfinished run 1");
    result = run_script(test, config, "\"$0\" tune \"$1\" --db a.db --budget 30");
    assert_contains(result.errors, "resuming run 1");
    assert_string_equal(query(test, "SELECT count(*), count(finished) FROM runs"), "2|2");
}

static void test_others_can_work_beside_a_run(void **state)
{
    Test *test = *state;
    toy_config(test, "other", "", "");
    ProcessResult result = run_script(
        test, toy_config(test, "toy", "HANG: hang", ""),
        STUCK_RUN
        "\"$0\" tune \"$1\" --db a.db --budget 30; same=$?\n"
        "\"$0\" tune other.yaml --db a.db --budget 10 > /dev/null; other=$?\n"
        "\"$0\" report --db a.db -o site > /dev/null; report=$?\n"
        "\"$0\" prune --db a.db --keep 1 > /dev/null; prune=$?\n"
        "\"$0\" runs --db a.db; kill $pid; wait; echo statuses $same $other $report $prune");
    assert_contains(result.output, "statuses 3 0 0 0");
    assert_contains(result.errors, "another process is at work on run 1");
    assert_contains(result.output, "(running)");
}

static void test_a_night_resumes_after_another_has_come_between(void **state)
{
    Test *test = *state;
    toy_config(test, "other", "", "");
    ProcessResult result =
        run_script(test, toy_config(test, "toy", "HANG: hang", ""),
                   "flags='--db a.db --budget 12 -o site'\n"
                   ": > hang; \"$0\" nightly \"$1\" $flags & pid=$!\n"
                   "until [ -s hang ]; do sleep 0.01; done; kill $pid; wait; rm hang\n"
                   "\"$0\" nightly other.yaml $flags && \"$0\" nightly \"$1\" $flags");
    assert_status(result, 0);
    assert_contains(result.errors, "resuming run 1");
    assert_string_equal(query(test, "SELECT count(*), count(finished) FROM nights"), "2|2");
}

static void test_two_runs_can_create_one_database(void **state)
{
    Test *test = *state;
    ProcessResult result =
        run_script(test, toy_config(test, "toy", "", ""),
                   "\"$0\" tune \"$1\" --db a.db --budget 25 --cold --seed 1 & first=$!\n"
                   "\"$0\" tune \"$1\" --db a.db --budget 25 --cold --seed 2 && wait $first");
    assert_status(result, 0);
    assert_string_equal(
        query(test,
              "SELECT count(*) FROM evaluations JOIN runs ON id = run WHERE finished NOT NULL"),
        "50");
}

/* A limit on the size of files fails writes just as a full disk does. */
static void test_a_full_disk_loses_nothing(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "kernels", QUICK);
    ProcessResult result = run_script(test, config, "ulimit -f 200; \"$0\" tune \"$1\" --db a.db");
    assert_status(result, 3);
    assert_contains(result.errors, "check that the disk has room");
    assert_string_equal(query(test, "SELECT count(*) BETWEEN 1 AND 149 FROM evaluations"), "1");

    result =
        run_script(test, config, "\"$0\" tune \"$1\" --db a.db && \"$0\" tune \"$1\" --db b.db");
    assert_status(result, 0);
    assert_string_equal(test_dump(test, test_path(test, "a.db")),
                        test_dump(test, test_path(test, "b.db")));
}

/* The program is copied, since it finds its files by where it really is. */
static void test_runs_outlive_a_move_of_the_program(void **state)
{
    Test *test = *state;
    ProcessResult result = run_script(
        test, path_absolute(&test->arena, "."),
        "set -e; mkdir -p old/build; cp \"$0\" old/build; ln -s \"$1\"/{configs,corpus} old\n"
        "old/build/lsratune tune linux-arm64 --db a.db --budget 10");
    assert_status(result, 0);
    query(test, "UPDATE runs SET finished = NULL");

    result = run_script(test, "",
                        "set -e; mv old new\n"
                        "new/build/lsratune explain --db a.db --run 1 --samples 20 || [ $? = 1 ]\n"
                        "new/build/lsratune tune linux-arm64 --db a.db --budget 10");
    assert_status(result, 0);
    assert_contains(result.errors, "resuming run 1");
}

static void test_a_run_whose_corpus_has_moved_says_so(void **state)
{
    Test *test = *state;
    test_write(test, "ends in a space ", test_read(test, "corpus/linux-x64/kernels.lir"));
    ProcessResult result =
        run_script(test, test_write(test, "a.yaml", QUICK),
                   "\"$0\" tune \"$1\" --db a.db --budget 10 --corpus ends* &&\n"
                   "{ \"$0\" explain --db a.db --samples 20 || [ $? = 1 ]; } && mv ends* b.lir");
    assert_status(result, 0);
    result = RUN(test, "explain", "--db", test_path(test, "a.db"));
    assert_status(result, 2);
    assert_contains(result.errors, "run 1 cannot be opened again: there is no corpus at");
    assert_contains(result.errors, "tune again");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_killed_run_ends_as_an_unbroken_one),
        TEST(test_a_killed_night_ends_as_an_unbroken_one),
        TEST(test_signals_stop_a_run_cleanly),
        TEST(test_others_can_work_beside_a_run),
        TEST(test_a_night_resumes_after_another_has_come_between),
        TEST(test_two_runs_can_create_one_database),
        TEST(test_a_full_disk_loses_nothing),
        TEST(test_runs_outlive_a_move_of_the_program),
        TEST(test_a_run_whose_corpus_has_moved_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
