/* The commands that the tutorial and the help show, run as an installed user would. */
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "tests/support/installing.h"

static const char gap[] = "...";

static const char *output_of(Test *test, const char *prefix, const char *command, int worst_status)
{
    ProcessResult result = test_shell(test, prefix, command);
    if (result.status > worst_status)
        FAIL("%s\nended with status %d:\n%s", command, result.status, result.errors);
    return result.output;
}

/* Whether `shown` is all of `printed`, with each gap standing for any text. */
static bool abridges(const char *shown, const char *printed)
{
    for (; !text_starts_with(shown, gap); shown++, printed++) {
        if (*shown != *printed)
            return false;
        if (*shown == '\0')
            return true;
    }
    while (!abridges(shown + strlen(gap), printed)) {
        if (*printed++ == '\0')
            return false;
    }
    return true;
}

static void test_an_abridgement_may_only_leave_text_out(void **state)
{
    (void)state;
    assert_true(abridges("gain ...%\n...\n", "gain 0.32%\nnext\nmore\n"));
    assert_false(abridges("gain 0.33%\n...\n", "gain 0.32%\nnext\n"));
    assert_false(abridges("gain ...%\n", "gain 0.32%\nnext\n"));
    assert_false(abridges("next\n", "gain\nnext\n"));
}

static const char *read_to_fence(Test *test, LineReader *reader)
{
    const char *block = "";
    for (char *line = text_next_line(reader); line != NULL && !text_equals(line, "```");
         line = text_next_line(reader))
        block = arena_format(&test->arena, "%s%s\n", block, line);
    return block;
}

/* Returns what the block's last command printed. */
static const char *run_block(Test *test, const char *prefix, LineReader *reader)
{
    const char *printed = "";
    for (char *line = text_next_line(reader); line != NULL && !text_equals(line, "```");
         line = text_next_line(reader))
        printed = output_of(test, prefix, line, 0);
    return printed;
}

/* And empties the folder. */
static const char *take_summary(Test *test)
{
    const char *summary = test_read(test, test_path(test, "work/site/summary.md"));
    folder_remove(test_path(test, "work"));
    return summary;
}

static void test_the_tutorial_shows_what_its_commands_print(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    LineReader reader = {.rest = test_read(test, "docs/tutorial.md")};
    const char *printed = "";
    const char *measured = "";
    size_t compared_count = 0;
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        if (text_equals(line, "```sh")) {
            printed = run_block(test, prefix, &reader);
        } else if (text_starts_with(line, "```")) {
            const char *shown = read_to_fence(test, &reader);
            if (!abridges(shown, printed))
                FAIL("the tutorial shows:\n%s\nbut the command prints:\n%s", shown, printed);
            compared_count++;
        } else if (text_starts_with(line, "Work in an empty folder")) {
            measured = take_summary(test);
        }
    }
    assert_true(compared_count > 0);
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
        output_of(test, prefix, example, text_equals(name, "confirm") ? 1 : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_abridgement_may_only_leave_text_out),
        TEST(test_the_tutorial_shows_what_its_commands_print),
        TEST(test_each_command_has_an_example_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
