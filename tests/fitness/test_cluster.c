/* Runs `tune` on ranks of this machine alone, which talk through shared memory and loopback. */
#include <string.h>

#include "base/files.h"
#include "tests/support/evaluating.h"
#include "tests/support/tuning.h"

#define LOCAL_MPIRUN                                                                         \
    "mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--mca", "plm", \
        "isolated", "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca",            \
        "oob_tcp_if_include", "lo", "--mca", "odls_base_sigkill_timeout", "0"
#define MPIRUN(test, ...) run_ranks((test), (const char *const[]){LOCAL_MPIRUN, __VA_ARGS__, NULL})

#define QUICK "analysis: {explanation: false, per_method: false}\n"

static ProcessResult run_ranks(Test *test, const char *const *arguments)
{
    const char *choice = test_read(test, path_beside(&test->arena, test_program(), "mpi.choice"));
    if (strcmp(choice, "yes\n") != 0) {
        print_message("# SKIP clusters: built without MPI\n");
        skip();
    }
    /* Open MPI does not free all that it allocates, and hwloc would look for displays. */
    const char *environment[] = {"ASAN_OPTIONS=detect_leaks=0", "HWLOC_COMPONENTS=-gl,-opencl",
                                 arena_format(&test->arena, "TMPDIR=%s", test->folder), NULL};
    ProcessRequest request = {arguments, environment, .timeout_seconds = 120};
    ProcessResult result;
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    assert_false(result.timed_out);
    return result;
}

static const char *results_in(Test *test, const char *database)
{
    return test_query(test, database,
                      "SELECT * FROM evaluations; SELECT * FROM generations; SELECT * FROM picks; "
                      "SELECT * FROM ablation; SELECT id, verdict, reason FROM runs");
}

static void test_three_ranks_give_the_result_of_one_process(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "k", "search: {budget: 120}\n" QUICK);
    const char *alone = test_path(test, "alone.db");
    const char *together = test_path(test, "together.db");
    ProcessResult run = MPIRUN(test, "-n", "3", test_program(), "tune", config, "--db", together,
                               "--jobs", "1", "--json");
    assert_status(run, 0);
    assert_true(json_number_at(test_json(test, run.output), "evaluations") == 120);
    assert_status(RUN(test, "tune", config, "--db", alone), 0);
    assert_string_equal(results_in(test, together), results_in(test, alone));
}

/* Its sixth run on rank 2, if the file "armed" exists, kills that rank. */
static const char *write_killing_config(Test *test)
{
    test_write(test, "score.sh",
               arena_format(&test->arena,
                            "echo \"$1\" >> \"rank$OMPI_COMM_WORLD_RANK.log\"\n"
                            "if [ \"$OMPI_COMM_WORLD_RANK\" = 2 ] && [ -e armed ] &&\n"
                            "   [ \"$(wc -l < rank2.log)\" -ge 6 ]; then\n"
                            "    rm armed; kill -KILL \"$PPID\"; exit 1\n"
                            "fi\n"
                            "sleep 0.02; exec '%s' \"$1\"\n",
                            toy_program(test)));
    return test_write(test, "c.yaml",
                      "evaluator: command\n"
                      "command: {run: [sh, score.sh, '{ordering}'], letters: 6}\n"
                      "search: {budget: 60}\n" QUICK);
}

static size_t count_runs(Test *test, const char *rank)
{
    return count_lines(
        test_read(test, test_path(test, arena_format(&test->arena, "rank%s.log", rank))));
}

static void test_a_killed_rank_costs_only_the_work_in_flight(void **state)
{
    Test *test = *state;
    const char *config = write_killing_config(test);
    const char *alone = test_path(test, "alone.db");
    const char *together = test_path(test, "together.db");
    test_write(test, "armed", "");
    ProcessResult run = MPIRUN(test, "-n", "3", test_program(), "tune", config, "--db", together);
    assert_int_not_equal(run.status, 0);
    assert_false(path_exists(test_path(test, "armed")));
    assert_string_equal(
        test_query(test, together, "SELECT count(*) > 2, count(failure) FROM measurements"), "1|0");

    assert_status(MPIRUN(test, "-n", "3", test_program(), "tune", config, "--db", together), 0);
    assert_status(RUN(test, "tune", config, "--db", alone, "--jobs", "4"), 0);
    assert_string_equal(results_in(test, together), results_in(test, alone));

    /* Six ranks in all opened the program, with two runs each, against the lone process. And each
     * of three may have had a run in flight. */
    size_t runs = count_runs(test, "0") + count_runs(test, "1") + count_runs(test, "2");
    assert_in_range(runs - count_runs(test, ""), 10, 10 + 3);
    assert_true(count_runs(test, "0") > 4 && count_runs(test, "1") > 4);
}

static void test_ranks_must_hold_the_same_corpus(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(test, "k", "");
    const char *database = test_path(test, "a.db");
    ProcessResult run =
        MPIRUN(test, "-n", "1", test_program(), "tune", config, "--db", database, ":", "-n", "1",
               test_program(), "tune", config, "--corpus", "tests/data/lir/tour.lir");
    assert_status(run, 2);
    assert_contains(run.errors, "rank 1 holds a different corpus");

    run = MPIRUN(test, "-n", "1", test_program(), "tune", config, "--db", database, ":", "-n", "1",
                 test_program(), "tune", config, "--corpus", "absent.lir");
    assert_status(run, 2);
    assert_contains(run.errors, "on rank 1: ");
    assert_contains(run.errors, "absent.lir");
    assert_false(path_exists(database));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_three_ranks_give_the_result_of_one_process),
        TEST(test_a_killed_rank_costs_only_the_work_in_flight),
        TEST(test_ranks_must_hold_the_same_corpus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
