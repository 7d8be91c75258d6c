#include "base/files.h"
#include "base/text.h"
#include "tests/support/installing.h"

static void assert_main_job_runs(Test *test, const char *prefix)
{
    ProcessResult result = test_shell(test, prefix,
                                      "lsratune tune linux-arm64 --budget 60 &&"
                                      "lsratune explain --samples 200 &&"
                                      "lsratune report -o site");
    assert_status(result, 0);
    assert_contains(result.output, "Winners");
    assert_contains(test_read(test, test_path(test, "work/site/index.html")), "linux-arm64");
}

static void test_an_installation_works_wherever_it_is_moved(void **state)
{
    Test *test = *state;
    const char *moved = test_path(test, "moved [1]");
    assert_int_equal(rename(test_install(test), moved), 0);
    assert_main_job_runs(test, moved);

    ProcessResult linked = test_shell(
        test, moved, "ln -s \"$PREFIX/bin/lsratune\" link && ./link score windows-x86 --json");
    assert_status(linked, 0);
    assert_contains(linked.output, "\"windows-x86\"");

    ProcessResult mistyped = test_shell(test, moved, "lsratune tune linux-x46");
    assert_status(mistyped, 2);
    assert_contains(mistyped.errors, "did you mean 'linux-x");
}

static void test_uninstall_removes_all_that_was_installed_and_no_more(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    assert_status(test_shell(test, prefix, "touch \"$PREFIX/bin/other\""), 0);
    const char *const uninstall[] = {"packaging/uninstall.sh", prefix, NULL};
    assert_status(test_run(test, uninstall), 0);
    assert_string_equal(test_shell(test, prefix, "cd \"$PREFIX\" && find . ! -type d").output,
                        "./bin/other\n");
    assert_contains(test_run(test, uninstall).errors, "not installed");
}

static void test_the_package_holds_a_working_program(void **state)
{
    Test *test = *state;
    if (!path_exists("/usr/bin/dpkg-shlibdeps"))
        skip();
    const char *const build[] = {"packaging/deb.sh", test_program(), test->folder, NULL};
    assert_status(test_run(test, build), 0);
    const char *prefix = test_path(test, "root/usr");
    ProcessResult fields = test_shell(
        test, prefix, "dpkg-deb --extract ../*.deb ../root && dpkg-deb --field ../*.deb");
    assert_status(fields, 0);
    assert_contains(fields.output, "libsqlite3");
    ProcessResult library =
        test_shell(test, prefix,
                   "export PKG_CONFIG_PATH=$(echo \"$PREFIX\"/lib/*/pkgconfig);"
                   "ls \"$PREFIX/..$(pkg-config --variable=libdir lsratune)\" \"$PREFIX/include\"");
    assert_contains(library.output, "liblsratune.a\nliblsratune.so\nliblsratune.so.1\n");
    assert_contains(library.output, "lsratune.h");
    assert_main_job_runs(test, prefix);
}

static void test_the_man_page_is_sound_and_has_every_flag(void **state)
{
    Test *test = *state;
    const char *prefix = test_install(test);
    ProcessResult page = test_shell(
        test, prefix, "groff -man -ww -Tascii -P-cbou \"$PREFIX/share/man/man1/lsratune.1\"");
    assert_status(page, 0);
    assert_string_equal(page.errors, "");
    assert_contains(page.output, "EXIT STATUS");
    assert_contains(page.output, "lsratune c++ [FLAGS]");
    assert_contains(page.output, "[ASSEMBLY...] [-- COMMAND...]");

    ProcessResult flags = test_shell(test, prefix,
                                     "for name in $(lsratune --help | grep -Eo '^  [a-z]+'); do"
                                     "  lsratune $name --help | grep -Eo '^  -[^ ]+( [^ ]+)?';"
                                     "done");
    assert_contains(flags.output, "--costs");
    LineReader reader = {.rest = flags.output};
    for (char *flag = text_next_line(&reader); flag != NULL; flag = text_next_line(&reader))
        assert_contains(page.output, flag);
}

static void test_completion_offers_commands_flags_and_bundled_names(void **state)
{
    static const struct {
        const char *typed;
        const char *offered;
    } cases[] = {
        {"co", "confirm compile compare"},
        {"c+", "c++"},
        {"measure --co", "--collect"},
        {"record --li", "--listing"},
        {"confirm linux-x64 e", "extended"},
        {"tune --bu", "--budget"},
        {"tune windows-x", "windows-x64 windows-x86"},
        {"tune --cold windows-a", "windows-arm64"},
        {"tune linux-x", "linux-x64 linux-x86 linux-x.yaml"},
        {"tune --db l", ""},
        {"tune --strategy l", "local"},
        {"import a.c --target windows-a", "windows-arm64"},
        {"prove loop_fu", "loop_fusion"},
    };
    Test *test = *state;
    const char *prefix = test_install(test);
    test_write(test, "work/linux-x.yaml", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *script =
            arena_format(&test->arena,
                         "source \"$PREFIX/share/bash-completion/completions/lsratune\";"
                         "COMP_WORDS=(lsratune %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                         "_lsratune lsratune ${COMP_WORDS[-1]} ${COMP_WORDS[-2]};"
                         "echo -n ${COMPREPLY[*]}",
                         cases[i].typed);
        assert_string_equal(test_shell(test, prefix, script).output, cases[i].offered);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_an_installation_works_wherever_it_is_moved),
        TEST(test_uninstall_removes_all_that_was_installed_and_no_more),
        TEST(test_the_package_holds_a_working_program),
        TEST(test_the_man_page_is_sound_and_has_every_flag),
        TEST(test_completion_offers_commands_flags_and_bundled_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
