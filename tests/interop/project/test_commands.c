/* From the text of a compile_commands.json to the flags that clang gets. */
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "base/text.h"
#include "interop/project/build_flags.h"
#include "interop/project/shell_words.h"
#include "tests/support/testing.h"

static const char *joined(Test *test, TextList words)
{
    const char *text = "";
    for (size_t i = 0; i < words.count; i++)
        text = arena_format(&test->arena, "%s[%s]", text, words.items[i]);
    return text;
}

static CompileCommand command_of(Test *test, const char *file, const char *line)
{
    CompileCommand command = {.folder = "/build", .file = file};
    assert_true(shell_words_split(&test->arena, line, &command.words));
    return command;
}

static void words_are_split_and_never_expanded(void **state)
{
    static const char *const cases[][2] = {
        {" a\tb \r\n", "[a][b]"},
        {"-DS=\\\"x\\ y\\\"", "[-DS=\"x y\"]"},
        {"-DS=\"\\\"x y\\\"\" '' 'a\\'\"b\\c\"", "[-DS=\"x y\"][][a\\b\\c]"},
        {"a \\\n b\\\nc d\\", "[a][bc][d\\]"},
        {"$(date) `date` $HOME * a;b #c", "[$(date)][`date`][$HOME][*][a;b][#c]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(joined(*state, command_of(*state, "", cases[i][0]).words), cases[i][1]);
}

static void random_lines_are_split_as_the_shell_splits_them(void **state)
{
    Test *test = *state;
    static const char letters[] = "ab  '\"\\";
    Random random = {3};
    const char *script = "";
    const char *expected = "";
    for (size_t i = 0; i < 300; i++) {
        char line[] = "x ..........x";
        for (char *next = line; (next = strchr(next, '.')) != NULL;)
            *next = letters[random_below(&random, strlen(letters))];
        TextList words = {0};
        if (!shell_words_split(&test->arena, line, &words))
            continue;
        script = arena_format(&test->arena, "%sprintf '[%%s]' %s\n", script, line);
        expected = arena_format(&test->arena, "%s%s", expected, joined(test, words));
    }
    assert_true(strlen(expected) > 500);
    assert_string_equal(test_run(test, (const char *[]){"sh", "-c", script, NULL}).output,
                        expected);
}

static void only_flags_that_say_what_the_source_means_are_kept(void **state)
{
    Test *test = *state;
    static const struct {
        const char *line, *kept, *dropped;
    } cases[] = {
        {"ccache cc -c -o -Da.o -MD -MT a.o -MF a.d -Werror -g3 -O2 -pipe a.c", "", ""},
        {"cc -DA -D B=1 -UC -std=gnu99 -pthread", "[-DA][-DB=1][-UC][-std=gnu99][-pthread]", ""},
        {"cc -I. -I /abs -isystem ../x -I=/y --sysroot r",
         "[-I/build/.][-I/abs][-isystem/build/../x][-I=/y][--sysroot=/build/r]", ""},
        {"cc -O0 -flto -march=native -m32 -fsanitize=address --coverage -fconserve-stack", "",
         "[-O0][-flto][-march=native][-m32][-fsanitize=address][--coverage][-fconserve-stack]"},
        {"cc -save-temps -fplugin=p.so -Xclang -load -Xclang p.so", "",
         "[-save-temps][-fplugin=p.so][-load]"},
        {"cc -fwrapv -fno-builtin-free -fwrapv-pointer", "[-fwrapv][-fno-builtin-free]",
         "[-fwrapv-pointer]"},
        {"cc -Wp,-MD,a.d,-DF=2 -Xlinker -Dx", "[-DF=2]", ""},
        {"cc -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang a.h",
         "[-Xclang=-includea.h]", ""},
        {"cc -fpch-preprocess -include pch.h -DA", "[-DA]", ""},
        {"cc -D@words -I '' -D", "[-D@words]", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CompileCommand command = command_of(test, "a.c", cases[i].line);
        BuildFlags flags;
        assert_true(build_flags_choose(&test->arena, &command, &flags));
        assert_string_equal(joined(test, flags.kept), cases[i].kept);
        assert_string_equal(joined(test, flags.dropped), cases[i].dropped);
    }
}

static void the_language_is_the_one_that_the_build_chose(void **state)
{
    Test *test = *state;
    static const struct {
        const char *file, *line;
        InputKind kind;
    } cases[] = {
        {"a.c", "/opt/c++/bin/cc a.c", INPUT_C},
        {"a.c", "ccache /usr/bin/g++-12 -c a.c", INPUT_CPP},
        {"a.C", "cc -x none a.C", INPUT_CPP},
        {"a.inc", "cc -xc a.inc", INPUT_C},
        {"pch.h.c", "cc -x c-header pch.h.c", INPUT_OTHER_LANGUAGE},
        {"a.S", "cc a.S", INPUT_OTHER_LANGUAGE},
        {"a.asm", "nasm a.asm", INPUT_OTHER_LANGUAGE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CompileCommand command = command_of(test, cases[i].file, cases[i].line);
        BuildFlags flags;
        assert_true(build_flags_choose(&test->arena, &command, &flags));
        assert_int_equal(flags.kind, cases[i].kind);
    }
}

static const char *expanded(Test *test, const char *line)
{
    CompileCommand command = command_of(test, "a.c", line);
    command.folder = test->folder;
    if (compile_command_expand(&test->arena, &command, &test->diag))
        return joined(test, command.words);
    return test->diag.message;
}

static void response_files_nest_up_to_a_limit(void **state)
{
    Test *test = *state;
    test_write(test, "outer.rsp", "\xEF\xBB\xBF-DA\r\n@inner.rsp -DC");
    test_write(test, "inner.rsp", "-I\"b c\"\n");
    test_write(test, "loop.rsp", "@loop.rsp @loop.rsp");
    test_write(test, "open.rsp", "'");
    assert_string_equal(expanded(test, "cc @outer.rsp @a.modmap"),
                        "[cc][-DA][-Ib c][-DC][@a.modmap]");
    assert_contains(expanded(test, "cc @loop.rsp"), "over 32 response files");
    assert_contains(expanded(test, "cc @absent.rsp"), "absent.rsp: there is no such file");
    assert_contains(expanded(test, "cc @open.rsp"), "never closed");
}

static void sizes_are_limited(void **state)
{
    Test *test = *state;
    test_write(test, "long.rsp",
               arena_format(&test->arena, "%*s", MAX_RESPONSE_FILE_BYTES + 1, ""));
    assert_contains(expanded(test, "cc @long.rsp"), "limit");

    const char *line = arena_format(&test->arena, "cc -D%0*d", MAX_KEPT_FLAG_BYTES, 0);
    CompileCommand command = command_of(test, "a.c", line);
    assert_false(build_flags_choose(&test->arena, &command, &(BuildFlags){0}));

    const char *path = test_write(test, "large.json", "");
    assert_int_equal(truncate(path, MAX_COMPILE_COMMANDS_BYTES + 1), 0);
    assert_false(compile_commands_read(&test->arena, path, &(CompileCommands){0}, &test->diag));
    assert_contains(test->diag.message, "limit");
}

static void a_malformed_file_is_refused_with_its_place(void **state)
{
    Test *test = *state;
#define GOOD "{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"cc\"}"
    static const struct {
        const char *text, *cause, *help;
        size_t line;
    } cases[] = {
        {"[\n" GOOD ",\n]", "not valid JSON", "again", 3},
        {"[{\"file\": \"a\",\n\"file\": \"b\"}]", "duplicate", "again", 2},
        {"{}", "not a list", "compile_commands.json", 0},
        {"[" GOOD ", 7]", "entry 2: it is not an object", "again", 0},
        {"[{\"comand\": \"cc\"}]", "unknown key 'comand'", "'command'", 0},
        {"[{\"directory\": \".\", \"file\": 1}]", "'file' is missing, or is not a path", "again",
         0},
        {"[{\"directory\": \".\", \"file\": \"a.c\"}]", "neither", "again", 0},
        {"[{\"directory\": \".\", \"file\": \"a.c\", \"arguments\": \"cc\"}]",
         "not a list of strings", "again", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = test_write(test, "commands.json", cases[i].text);
        assert_false(compile_commands_read(&test->arena, path, &(CompileCommands){0}, &test->diag));
        assert_contains(test->diag.message, cases[i].cause);
        assert_contains(test->diag.help, cases[i].help);
        assert_int_equal(test->diag.line, cases[i].line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(words_are_split_and_never_expanded),
        TEST(random_lines_are_split_as_the_shell_splits_them),
        TEST(only_flags_that_say_what_the_source_means_are_kept),
        TEST(the_language_is_the_one_that_the_build_chose),
        TEST(response_files_nest_up_to_a_limit),
        TEST(sizes_are_limited),
        TEST(a_malformed_file_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
