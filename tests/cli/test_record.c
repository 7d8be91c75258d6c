/* `record`, on shell scripts that print what a runtime would. */
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "ir/corpus.h"
#include "tests/support/testing.h"

#define RUNTIME "tests/data/dotnet/runtime.sh "
#define CHECKED "tests/data/dotnet/forms/checked.asm"
#define INPUTS "tests/fuzz/listing/inputs/"

static ProcessResult record(Test *test, const char *script)
{
    return RUN(test, "record", "-o", test_path(test, "app.lir"), "--listing",
               test_path(test, "app.asm"), "--", "sh", "-c", script);
}

static Corpus recorded(Test *test)
{
    Corpus corpus = {0};
    assert_succeeds(test,
                    corpus_read(&test->arena, test_path(test, "app.lir"), &corpus, &test->diag));
    return corpus;
}

static void test_streams_and_status_are_the_programs(void **state)
{
    Test *test = *state;
    const char *script = "echo in | \"$0\" record -o \"$1\" -- sh -c '" RUNTIME CHECKED
                         "; cat; echo error >&2; exit 7'";
    ProcessResult result = test_run(test, (const char *const[]){"sh", "-c", script, test_program(),
                                                                test_path(test, "app.lir"), NULL});
    assert_status(result, 7);
    assert_string_equal(result.output, "in\n");
    assert_contains(result.errors, "error\n");
    assert_contains(result.errors, "5000  C:Loop");
    assert_int_equal(recorded(test).methods.count, 1);
}

/* The second process prints a whole method while the first is in the midst of one. */
static void test_processes_are_kept_apart_and_their_calls_add_up(void **state)
{
    Test *test = *state;
    const char *script =
        "exec 3>>\"$DOTNET_JitStdOutFile\"; head -n 20 " CHECKED " >&3\n"
        "timeout 60 sh -c 'while [ -e \"$DOTNET_JitStdOutFile\" ]; do :; done'\n" RUNTIME CHECKED
        "; tail -n +21 " CHECKED " >&3";
    assert_status(record(test, script), 0);
    Corpus corpus = recorded(test);
    assert_int_equal(corpus.methods.count, 1);
    assert_int_equal(corpus.skipped.count, 0);
    assert_near(corpus.methods.items[0].weight, 10000, 0);
    assert_contains(test_read(test, test_path(test, "app.asm")), "; Total bytes");
}

static void test_a_request_to_stop_reaches_the_program_and_loses_nothing(void **state)
{
    Test *test = *state;
    assert_status(record(test, RUNTIME CHECKED "; kill -TERM $PPID; exec sleep 60"), 128 + 15);
    assert_int_equal(recorded(test).methods.count, 1);
}

static void test_sources_of_one_name_are_all_listed(void **state)
{
    Test *test = *state;
    Arena *arena = &test->arena;
    const char *sdk = path_absolute(arena, "tests/data/dotnet/sdk.sh");
    assert_int_equal(symlink(sdk, test_path(test, "dotnet")), 0);
    const char *first = test_write(test, "a/Code.cs", test_read(test, INPUTS "sum.asm"));
    const char *second = test_write(test, "b/Code.cs", test_read(test, INPUTS "clamp.asm"));
    const char *path = arena_format(arena, "PATH=%s:%s", test->folder, getenv("PATH"));
    const char *command[] = {"env",    path,   test_program(),
                             "record", "-o",   test_path(test, "app.lir"),
                             first,    second, NULL};
    assert_status(test_run(test, command), 0);
    Corpus corpus = recorded(test);
    assert_int_equal(corpus.methods.count, 2);
    assert_string_equal(corpus.methods.items[0].source_name, "Sample:Sum");
    assert_string_equal(corpus.methods.items[1].source_name, "Sample:Clamp");
}

static void test_refusals(void **state)
{
    Test *test = *state;
    ProcessResult silent = record(test, "true");
    assert_status(silent, 2);
    assert_contains(silent.errors, "no .NET runtime");
    assert_status(record(test, "exit 5"), 5);
    assert_false(path_exists(test_path(test, "app.lir")));

    const char *program = test_write(test, "app.dll", "code");
    assert_status(RUN(test, "record", "-o", test_path(test, "app.lir")), 2);
    assert_status(RUN(test, "record", "-o", test_path(test, "app.lir"), "--", "/no/dotnet"), 2);
    ProcessResult early = RUN(test, "record", "-o", program, "--", "echo", program);
    assert_status(early, 2);
    assert_string_equal(early.output, "");
    assert_string_equal(test_read(test, program), "code");
}

static void test_two_outputs_cannot_be_one_file(void **state)
{
    Test *test = *state;
    const char *path = test_path(test, "both");
    const char *same = test_path(test, "./both");
    const char *link = test_path(test, "link");
    assert_int_equal(symlink("both", link), 0);
    ProcessResult results[] = {
        RUN(test, "record", "-o", path, "--listing", link, "--", "true"),
        RUN(test, "record", "-o", path, "--listing", same, "--", "true"),
        RUN(test, "compile", "a.c", "--target", "linux-x64", "-o", path, "--mir", same),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_status(results[i], 2);
        assert_contains(results[i].errors, "two outputs");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_streams_and_status_are_the_programs),
        TEST(test_processes_are_kept_apart_and_their_calls_add_up),
        TEST(test_a_request_to_stop_reaches_the_program_and_loses_nothing),
        TEST(test_sources_of_one_name_are_all_listed),
        TEST(test_refusals),
        TEST(test_two_outputs_cannot_be_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
