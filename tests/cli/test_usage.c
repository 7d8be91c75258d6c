#include <string.h>

#include "base/text.h"
#include "tests/support/testing.h"

static void test_help_shows_flags_and_an_example(void **state)
{
    ProcessResult overview = RUN(*state, "--help");
    assert_status(overview, 0);
    assert_contains(overview.output, "nightly");

    ProcessResult help = RUN(*state, "score", "--help");
    assert_status(help, 0);
    assert_contains(help.output, "--ordering");
    assert_contains(help.output, "example: lsratune score");
}

static void test_version_names_the_backends_that_are_built_in(void **state)
{
    Test *test = *state;
    ProcessResult version = RUN(test, "--version");
    assert_status(version, 0);
    assert_true(text_starts_with(version.output, "lsratune "));
    assert_contains(version.output, "backends: cpu");

    const char *words = test_write(test, "words.txt", "title\n++\na\n--\nb\n");
    ProcessResult on_cuda = RUN(test, "infer", words, "--backend", "cuda");
    assert_int_equal(strstr(version.output, "cuda") == NULL,
                     strstr(on_cuda.errors, "built without CUDA") != NULL);
}

static void test_bad_usage_names_the_remedy(void **state)
{
    static const struct {
        const char *words[4];
        const char *error;
    } cases[] = {
        {{NULL}, "usage: lsratune COMMAND"},
        {{"scroe"}, "did you mean 'score'?"},
        {{"score"}, "score needs CORPUS"},
        {{"score", "x", "--chek"}, "did you mean '--check'?"},
        {{"score", "x", "--jobs"}, "--jobs needs a value"},
        {{"score", "x", "--jobs=0"}, "from 1 to 1024"},
        {{"score", "x", "--check=no"}, "takes no value"},
        {{"score", "x", "--json", "--json"}, "given twice"},
        {{"score", "x", "--", "-O2"}, "nothing after '--'"},
        {{"score", "x", "--option", "loop-aware=on"}, "loop-awareness"},
        {{"score", "x", "--option=loop-awareness=on", "--option=loop-awareness=off"}, "repeated"},
        {{"prove", "zzz"}, ", ...\n"},
        {{"infer", "x", "y"}, "unexpected 'y'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *words = cases[i].words;
        ProcessResult result = RUN(*state, words[0], words[1], words[2], words[3]);
        assert_status(result, 2);
        assert_contains(result.errors, cases[i].error);
        assert_string_equal(result.output, "");
    }
}

static void test_json_holds_names_that_are_not_utf8(void **state)
{
    Test *test = *state;
    test_write(test, "m.lir", test_read(test, "corpus/linux-x64/kernels.lir"));
    const char *config = test_write(test, "caf\xE9.yaml", "corpora: [m.lir]\n");
    ProcessResult result =
        RUN(test, "tune", config, "--budget", "1", "--db", test_path(test, "runs.db"), "--json");
    assert_status(result, 0);
    assert_contains(result.output, "\"config\": \"caf?\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_help_shows_flags_and_an_example),
        TEST(test_version_names_the_backends_that_are_built_in),
        TEST(test_bad_usage_names_the_remedy),
        TEST(test_json_holds_names_that_are_not_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
