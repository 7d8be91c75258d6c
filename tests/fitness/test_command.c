#include <math.h>
#include <sys/stat.h>

#include "fitness/program.h"
#include "tests/support/evaluating.h"

static const ProgramSettings *read_settings(Test *test, const char *section)
{
    const char *text = arena_format(&test->arena, "command: {%s}\n", section);
    const Setting *root =
        settings_load(&test->arena, test_write(test, "c.yaml", text), &test->diag);
    assert_succeeds(test, root);
    return command_settings_read(&test->arena, settings_get(root, "command"), &test->diag);
}

static Evaluator *open_with(Test *test, const char *section, const char *corpus, size_t jobs)
{
    const ProgramSettings *settings = read_settings(test, section);
    assert_succeeds(test, settings);
    return program_evaluator_open(&test->arena, settings, &corpus, corpus != NULL ? 1 : 0, jobs,
                                  NULL, &test->diag);
}

/* The script gets one of the orderings of A, B and C as $1. */
static Evaluator *open_script(Test *test, const char *script, size_t jobs)
{
    test_write(test, "s.sh", script);
    return open_with(test, "run: [sh, s.sh, '{ordering}'], letters: 3, retries: 0", NULL, jobs);
}

static void test_a_number_is_one_method(void **state)
{
    Test *test = *state;
    Evaluator *evaluator = open_script(test, "echo $1 | tr ABC 123\n", 2);
    assert_succeeds(test, evaluator);
    assert_int_equal(evaluator->method_count, 1);
    const Evaluation *results = test_evaluate(test, evaluator, "CAB ABC BCA");
    assert_succeeds(test, results);
    assert_true(results[0].scores[0] == 312 && results[1].scores[0] == 123);
    assert_true(results[2].scores[0] == 231);
}

static void test_a_csv_may_be_as_spreadsheets_save_it(void **state)
{
    Test *test = *state;
    test_write(test, "ABC",
               "\xEF\xBB\xBFScore,Method,weight,source\r\n"
               "2.5,\"f(a, \"\"b\"\")\",3,f\r\n \r\n,,,\r\n 4 ,g,,");
    test_write(test, "CBA", "method,score\nnew,1\ng,failed\n\"f(a, \"\"b\"\")\",0\n");
    Evaluator *evaluator = open_script(test, "cat $1\n", 1);
    assert_succeeds(test, evaluator);
    assert_int_equal(evaluator->method_count, 2);
    assert_string_equal(evaluator->methods[0].name, "f(a, \"b\")");
    assert_string_equal(evaluator->methods[0].source_name, "f");
    assert_true(evaluator->methods[0].weight == 3 && evaluator->methods[1].weight == 1);

    const Evaluation *results = test_evaluate(test, evaluator, "ABC CBA");
    assert_succeeds(test, results);
    assert_true(results[0].scores[0] == 2.5 && results[0].scores[1] == 4);
    assert_true(results[1].scores[0] == 0 && isnan(results[1].scores[1]));
    assert_contains(results[1].failure, "failed on 1 of 2 methods");
}

static void test_words_reach_the_program_untouched_by_a_shell(void **state)
{
    Test *test = *state;
    const char *corpus = test_write(test, "é $(x) {ordering}/in put", "7\n");
    chmod(test_write(test, "my score",
                     "#!/bin/sh\n"
                     "[ \"$1\" = '; `false` *' ] && [ \"$ORDER\" = \"-$LSRATUNE_ORDERING-\" ] &&\n"
                     "echo chatter && cat \"$2\" > \"$3\"\n"),
          0700);
    Evaluator *evaluator = open_with(test,
                                     "run: [./my score, '; `false` *', '{corpus}', '{output}'], "
                                     "environment: {ORDER: '-{ordering}-'}, letters: 26",
                                     corpus, 1);
    assert_succeeds(test, evaluator);
    const Evaluation *result = test_evaluate(test, evaluator, "ZYXWVUTSRQPONMLKJIHGFEDCBA");
    assert_succeeds(test, result);
    assert_true(result->scores[0] == 7);
}

static void test_bad_output_is_a_failure_with_its_cause(void **state)
{
    static const struct {
        const char *script;
        const char *message;
    } cases[] = {
        {"echo 5; echo oh no >&2; exit 4", "exited with status 4:\noh no"},
        {"true", "is empty"},
        {"echo working; echo 5", "is not one number from 0 up, and starts 'working' (print"},
        {"printf 'method,score\\n\\nscore,1,5\\n'", "on line 3: the row has 3 cells"},
        {"head -c 300000000 /dev/zero | tr '\\0' 1", "more than the limit"},
        {"for i in $(seq 700); do printf é; done >&2; printf . >&2; exit 1", "1:\néé"},
        {"printf '\\377' >&2; exit 1", "status 1:\n?"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script =
            arena_format(&test->arena, "[ $1 = ABC ] && echo 1 && exit\n%s\n", cases[i].script);
        Evaluator *evaluator = open_script(test, script, 1);
        assert_succeeds(test, evaluator);
        const Evaluation *result = test_evaluate(test, evaluator, "BAC");
        assert_succeeds(test, result);
        assert_true(isnan(result->scores[0]));
        assert_contains(result->failure, cases[i].message);
    }
}

static void test_noise_is_noticed(void **state)
{
    Test *test = *state;
    Evaluator *evaluator = open_script(test, "echo >> runs; wc -l < runs\n", 1);
    assert_succeeds(test, evaluator);
    assert_true(evaluator->is_noisy);
    const Evaluation *result = test_evaluate(test, evaluator, "ABC");
    assert_succeeds(test, result);
    assert_true(result->scores[0] == 3);
}

static void test_jobs_run_together_but_no_more_than_allowed(void **state)
{
    Test *test = *state;
    /* Each run waits until a second has begun, and prints how many are then running. */
    test_write(test, "s.sh",
               "[ $1 = ABC ] && echo 1 && exit\n"
               "touch running.$1 begun.$1\n"
               "while [ $(ls begun.* | wc -l) -lt 2 ]; do sleep 0.01; done\n"
               "echo running.* | wc -w; rm running.$1\n");
    Evaluator *evaluator = open_with(
        test, "run: [sh, s.sh, '{ordering}'], letters: 3, max_jobs: 2, timeout: 20", NULL, 8);
    assert_succeeds(test, evaluator);
    const Evaluation *results = test_evaluate(test, evaluator, "ACB BAC BCA CAB CBA");
    assert_succeeds(test, results);
    for (size_t i = 0; i < 5; i++)
        assert_true(results[i].scores[0] == 1 || results[i].scores[0] == 2);
}

static void test_a_broken_program_is_not_charged_to_candidates(void **state)
{
    Test *test = *state;
    Evaluator *evaluator = open_script(test, "[ -e down ] && echo no licence >&2 || echo 1\n", 1);
    assert_succeeds(test, evaluator);
    test_write(test, "down", "");
    assert_null(test_evaluate(test, evaluator, "ACB"));
    assert_contains(test->diag.message, "stopped working even for the default");
    assert_contains(test->diag.message, "no licence");
}

static void test_a_changed_input_changes_the_identity_or_stops_the_run(void **state)
{
    Test *test = *state;
    const char *section = "run: [echo, 1], inputs: [data], letters: 3";
    test_write(test, "data/deep/file", "one");
    Evaluator *before = open_with(test, section, NULL, 1);
    assert_succeeds(test, before);
    test_write(test, "data/.hidden", "");
    assert_int_equal(open_with(test, section, NULL, 1)->identity, before->identity);
    test_write(test, "data/deep/file", "three");
    assert_int_not_equal(open_with(test, section, NULL, 1)->identity, before->identity);
    assert_null(test_evaluate(test, before, "CBA"));
    assert_contains(test->diag.message, "data/deep/file changed during the run");

    uint64_t first = open_script(test, "echo 1\n", 1)->identity;
    assert_int_not_equal(open_script(test, "echo 1.0\n", 1)->identity, first);

    /* Ranks that time one program differently still hold the same program. */
    test_write(test, "unlisted", "1");
    before = open_script(test, "cat unlisted\n", 1);
    test_write(test, "unlisted", "2");
    Evaluator *after = open_script(test, "cat unlisted\n", 1);
    assert_int_not_equal(after->identity, before->identity);
    assert_int_equal(after->inputs_hash, before->inputs_hash);
}

static void test_bad_settings_name_cause_and_remedy(void **state)
{
    static const struct {
        const char *section;
        const char *message;
        const char *help;
    } cases[] = {
        {"letters: 3", "lacks the key 'run'", "add 'run:'"},
        {"run: []", "names no program", "./score.sh"},
        {"run: echo 1", "no program in PATH is called 'echo 1'", "no shell"},
        {"run: [./absent]", "there is nothing at", "config's folder"},
        {"run: [./c.yaml]", "not a program", "chmod"},
        {"run: [echo, {ordering}]", "must be a single value", "quote"},
        {"run: [echo], letters: 27", "letters cannot be '27'", "from 2 to 26"},
        {"run: [echo], timout: 1", "unknown key 'timout'", "'timeout'"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_settings(test, cases[i].section));
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
        assert_int_equal(test->diag.line, 1);
        assert_contains(test->diag.message, cases[i].message);
        assert_contains(test->diag.help, cases[i].help);
    }
}

static void test_the_shipped_example_works(void **state)
{
    Test *test = *state;
    const Setting *root =
        settings_load(&test->arena, "configs/examples/llvm-passes.yaml", &test->diag);
    assert_succeeds(test, root);
    const ProgramSettings *settings =
        command_settings_read(&test->arena, settings_get(root, "command"), &test->diag);
    assert_succeeds(test, settings);
    test_write(test, "c/loops.c", test_read(test, "corpus/kernels/loops.c"));
    const char *corpus = test_path(test, "c");
    Evaluator *evaluator =
        program_evaluator_open(&test->arena, settings, &corpus, 1, 1, NULL, &test->diag);
    assert_succeeds(test, evaluator);
    const Evaluation *results = test_evaluate(test, evaluator, "ABCDEFGH HEABGDCF");
    assert_succeeds(test, results);
    assert_null(results[1].failure);
    assert_memory_not_equal(results[0].scores, results[1].scores,
                            evaluator->method_count * sizeof(double));
}

static uint64_t inputs_hash_of(Test *test, const char *section)
{
    Evaluator *evaluator = open_with(test, section, NULL, 1);
    assert_succeeds(test, evaluator);
    return evaluator->inputs_hash;
}

static void test_a_file_counts_however_it_is_named(void **state)
{
    static const char *const sections[] = {
        "run: [sh, my.sh], inputs: [s.sh]", "run: [sh, s.sh, --cfg=my.sh]",
        "run: [sh, s.sh, -fmy.sh]",         "run: [sh, s.sh, '@my.sh']",
        "run: [sh, -c, 'sh my.sh | cat']",
    };
    Test *test = *state;
    test_write(test, "s.sh", "echo 1");
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        test_write(test, "my.sh", "echo 1");
        uint64_t before = inputs_hash_of(test, sections[i]);
        assert_true(inputs_hash_of(test, sections[i]) == before);
        test_write(test, "my.sh", "echo  1");
        assert_true(inputs_hash_of(test, sections[i]) != before);
    }
}

static void test_a_named_file_that_the_program_writes_is_no_input(void **state)
{
    Test *test = *state;
    test_write(test, "s.sh", "echo more >> run.log; echo 1");
    const char *section = "run: [sh, s.sh, --log=run.log], letters: 2";
    uint64_t first = inputs_hash_of(test, section);
    Evaluator *evaluator = open_with(test, section, NULL, 1);
    assert_succeeds(test, evaluator);
    assert_true(evaluator->inputs_hash == first);
    assert_succeeds(test, test_evaluate(test, evaluator, "BA"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_number_is_one_method),
        TEST(test_a_csv_may_be_as_spreadsheets_save_it),
        TEST(test_words_reach_the_program_untouched_by_a_shell),
        TEST(test_bad_output_is_a_failure_with_its_cause),
        TEST(test_noise_is_noticed),
        TEST(test_jobs_run_together_but_no_more_than_allowed),
        TEST(test_a_broken_program_is_not_charged_to_candidates),
        TEST(test_a_changed_input_changes_the_identity_or_stops_the_run),
        TEST(test_bad_settings_name_cause_and_remedy),
        TEST(test_the_shipped_example_works),
        TEST(test_a_file_counts_however_it_is_named),
        TEST(test_a_named_file_that_the_program_writes_is_no_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
