/* The commands that the walk-through and the help show, run as an installed user would. */
#include "base/files.h"
#include "base/text.h"
#include "tests/support/installing.h"

static void assert_runs(Test *test, const char *prefix, const char *command, int worst_status)
{
    ProcessResult result = test_shell(test, prefix, command);
    if (result.status > worst_status)
        FAIL("%s\nended with status %d:\n%s", command, result.status, result.errors);
}

/* And empties the folder. */
static const char *take_summary(Test *test)
{
    const char *summary = test_read(test, test_path(test, "work/site/summary.md"));
    folder_remove(test_path(test, "work"));
    return summary;
}

static void test_the_walkthrough_runs(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    LineReader reader = {.rest = test_read(test, "docs/walkthrough.md")};
    bool is_script = false;
    const char *measured = "";
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        if (text_starts_with(line, "```"))
            is_script = text_equals(line, "```sh");
        else if (is_script)
            assert_runs(test, prefix, line, 0);
        else if (text_starts_with(line, "Work in an empty folder"))
            measured = take_summary(test);
    }
    assert_contains(measured, ": when measured, it runs");
    const char *page = test_read(test, test_path(test, "work/site/index.html"));
    assert_contains(page, "linux-arm64");
    assert_contains(test_read(test, test_path(test, "work/site/exports/app.env")),
                    "DOTNET_JitLsraOrdering=");
}

static void test_each_command_has_an_example_that_runs(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    const char *source = "int twice(int x) { return 2 * x; }\n";
    test_write(test, "work/main.c", source);
    test_write(test, "work/src/twice.c", source);
    const char *runtime = arena_format(&test->arena, "%s/bin/dotnet", prefix);
    assert_status(
        test_run(test, (const char *const[]){"cp", "tests/data/dotnet/runtime.sh", runtime, NULL}),
        0);
    test_write(test, "work/app.dll", test_read(test, "tests/data/dotnet/linux.asm"));
    test_write(test, "work/app.yaml",
               "measure: {build: cc -O2 src/main.c -o app, run: ./app, repeats: 4}\n");
    test_write(test, "work/src/main.c", "int main(void) { return 0; }\n");
    test_write(test, "work/words.txt", "Words\n++\nab\n--\nba\n");

    ProcessResult names =
        test_shell(test, prefix, "lsratune --help | sed -nE 's/^  ([a-z]+) .*/\\1/p'");
    assert_contains(names.output, "rewrite");
    LineReader reader = {.rest = names.output};
    for (char *name = text_next_line(&reader); name != NULL; name = text_next_line(&reader)) {
        const char *script =
            arena_format(&test->arena, "lsratune help %s | sed -n 's/^example: //p'", name);
        const char *example = test_shell(test, prefix, script).output;
        assert_contains(example, arena_format(&test->arena, "lsratune %s", name));
        assert_runs(test, prefix, example, text_equals(name, "confirm") ? 1 : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_walkthrough_runs),
        TEST(test_each_command_has_an_example_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
