/* What the program shows on a terminal and in a log. script(1) provides the terminal. */
#include <string.h>

#include "base/text.h"
#include "tests/support/testing.h"

static const char *on_terminal(Test *test, const char *settings, const char *arguments)
{
    const char *line = arena_format(&test->arena, "env -u NO_COLOR TERM=xterm %s %s %s", settings,
                                    text_shell_word(&test->arena, test_program()), arguments);
    return test_run(test, (const char *const[]){"script", "-qc", line, "/dev/null", NULL}).output;
}

static void test_errors_are_coloured_only_where_wanted(void **state)
{
    Test *test = *state;
    assert_contains(on_terminal(test, "", "scroe"), "\033[1;31merror:");
    assert_contains(on_terminal(test, "NO_COLOR=", "scroe"), "\033[1;31merror:");
    const char *const plain[] = {
        on_terminal(test, "NO_COLOR=1", "scroe"),
        on_terminal(test, "TERM=dumb", "scroe"),
        RUN(test, "scroe").errors,
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        assert_contains(plain[i], "lsratune: error: unknown command");
        assert_null(strchr(plain[i], '\033'));
    }
}

/* An import whose compiler sleeps, for longer than a log waits between lines. */
static const char *slow_import(Test *test)
{
    const char *compiler = test_write(test, "slow-clang",
                                      "#!/bin/sh\n"
                                      "case \"$*\" in *second.c*) sleep 2.1;; esac\n"
                                      "exec clang-19 \"$@\"\n");
    assert_status(test_run(test, (const char *const[]){"chmod", "+x", compiler, NULL}), 0);
    test_write(test, "first.c", "int first(int x) { return x + 1; }\n");
    test_write(test, "second.c", "int second(int x) { return x + 2; }\n");
    test_write(test, "third.c", "int third(int x) { return x + 3; }\n");
    return arena_format(&test->arena, "import %s/*.c --target linux-x64 --jobs 1 -o %s",
                        test->folder, test_path(test, "out.lir"));
}

static void test_progress_is_a_bar_on_a_terminal_and_lines_in_a_log(void **state)
{
    Test *test = *state;
    const char *import = slow_import(test);
    const char *settings =
        arena_format(&test->arena, "NO_COLOR=1 LSRATUNE_CLANG=%s", test_path(test, "slow-clang"));
    const char *screen = on_terminal(test, settings, import);
    assert_contains(screen, "[###########-----] 2/3, ");
    assert_contains(screen, " s left");
    assert_null(strchr(screen, '\033'));

    const char *to_log = arena_format(&test->arena, "%s 2>%s", import, test_path(test, "log"));
    on_terminal(test, settings, to_log);
    const char *log = test_read(test, test_path(test, "log"));
    assert_contains(log, " 2/3, ");
    assert_contains(log, "/s, ");
    assert_null(strpbrk(log, "#\033"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_errors_are_coloured_only_where_wanted),
        TEST(test_progress_is_a_bar_on_a_terminal_and_lines_in_a_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
