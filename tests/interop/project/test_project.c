/* Importing whole projects: folders, and the compile commands of their builds. */
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "interop/project/project.h"
#include "tests/support/testing.h"

#define IMPORT(test, ...) \
    RUN((test), "import", "--target", "linux-x64", "-o", test_path((test), "out.lir"), __VA_ARGS__)

static const char *put(Test *test, const char *name, const char *text)
{
    const char *folder = path_beside(&test->arena, test_path(test, name), ".");
    assert_succeeds(test, folder_create(folder, &test->diag));
    return test_write(test, name, text);
}

static json_int_t count_of(const json_t *summary, const char *key)
{
    const json_t *value = json_object_get(summary, key);
    assert_non_null(value);
    return json_is_array(value) ? (json_int_t)json_array_size(value) : json_integer_value(value);
}

/* The names of the imported methods, in order, each with a space after it. */
static const char *imported_names(Test *test)
{
    Corpus corpus = {0};
    assert_succeeds(test,
                    corpus_read(&test->arena, test_path(test, "out.lir"), &corpus, &test->diag));
    const char *names = "";
    for (size_t i = 0; i < corpus.methods.count; i++)
        names = arena_format(&test->arena, "%s%s ", names, corpus.methods.items[i].name);
    return names;
}

static const char *list_tree(Test *test)
{
    const char *find[] = {"find", test_path(test, "app"), "-printf", "%p %s\n", NULL};
    return test_run(test, find).output;
}

static const char *put_built_project(Test *test)
{
    put(test,
        "app/my h\xC3\xA9"
        "aders/names.h",
        "#define SECOND from_header\n");
    put(test, "app/build/config.h", "#define THIRD from_config\n");
    put(test, "app/build/config.h.gch", "another compiler's");
    put(test, "app/build/flags.rsp", "-include config.h\n");
    put(test, "app/a.c",
        "#include <names.h>\nint FIRST(void) { return undeclared(); }\nvoid SECOND(void) {}\n");
    put(test, "app/b.c", "void THIRD(void) {}\n");
    put(test, "app/nested.c",
        "int f(void) { int only_gcc(void) { return 1; } return only_gcc(); }\n");
    put(test, "app/start.S", "ret\n");
    put(test, "app/unbuilt.c", "void unbuilt(void) {}\n");
    return put(
        test, "app/build/compile_commands.json",
        "\xEF\xBB\xBF[\r\n"
        "{\"directory\": \".\", \"file\": \"../a.c\", \"command\": \"ccache /absent/gcc "
        "-DFIRST=first "
        "'-I../my h\xC3\xA9"
        "aders' -Werror -O0 -fconserve-stack -save-temps -MD -MF a.d -o a.o -c ../a.c\"},\r\n"
        "{\"directory\": \"..\", \"file\": \"a.c\", \"command\": \"cc -DFIRST=again a.c\"},\r\n"
        "{\"directory\": \".\", \"file\": \"../nested.c\", \"command\": \"cc ../nested.c\"},\r\n"
        "{\"directory\": \".\", \"file\": \"../start.S\", \"command\": \"cc ../start.S\"},\r\n"
        "{\"directory\": \".\", \"file\": \"../b.c\", \"arguments\": [\"cc\", "
        "\"@flags.rsp\"]}\r\n]");
}

static void a_build_gives_the_files_and_flags_and_failures_are_named(void **state)
{
    Test *test = *state;
    const char *commands = put_built_project(test);
    const char *tree = list_tree(test);
    ProcessResult result = IMPORT(test, commands, "--json", "--jobs", "3");
    assert_status(result, 0);
    assert_string_equal(imported_names(test), "first from_header from_config ");
    const json_t *summary = test_json(test, result.output);
    assert_int_equal(count_of(summary, "files"), 2);
    assert_int_equal(count_of(summary, "skipped_files"), 2);
    assert_int_equal(count_of(summary, "repeated_files"), 1);
    assert_int_equal(count_of(summary, "dropped_flags"), 3);
    assert_string_equal(list_tree(test), tree);

    const char *corpus = test_read(test, test_path(test, "out.lir"));
    result = IMPORT(test, test_path(test, "app"), "--jobs", "1");
    assert_string_equal(test_read(test, test_path(test, "out.lir")), corpus);
    assert_contains(result.errors, "app/build/compile_commands.json");
    assert_contains(result.output, "2 imported, 2 left out");
    assert_contains(result.output, "start.S: it is in another language");
    assert_contains(result.output, "error: function definition is not allowed here");
}

static void strictness_makes_any_failure_final(void **state)
{
    Test *test = *state;
    const char *commands = put_built_project(test);
    ProcessResult result = IMPORT(test, commands, "--strict");
    assert_status(result, 2);
    assert_contains(result.errors, "nested.c:1:");
    remove(test_path(test, "app/nested.c"));
    result = IMPORT(test, commands, "--strict");
    assert_status(result, 2);
    assert_contains(result.errors, "if it is generated");
    assert_false(path_exists(test_path(test, "out.lir")));
}

static void a_folder_is_walked_in_order_of_name(void **state)
{
    Test *test = *state;
    put(test, "app/z.c", "#include <lib/api.h>\nvoid NAME(void) {}\n");
    put(test, "app/include/lib/api.h", "#define NAME last\n");
    put(test, "app/top.h", "#define NAME middle\n");
    put(test, "app/sub/m.c", "#include \"top.h\"\nvoid NAME(void) {}\n");
    put(test, "app/A.ll", "define void @first() { ret void }\n");
    put(test, "app/.git/hidden.c", "void hidden(void) {}\n");
    put(test, "app/CMakeFiles/probe.c", "void probe(void) {}\n");
    put(test, "app/boot.asm", "mov eax, 1\n");
    put(test, "app/solver.f90", "end\n");
    put(test, "app/package.json", "{}");
    assert_int_equal(symlink("..", test_path(test, "app/sub/loop")), 0);
    assert_int_equal(symlink("m.c", test_path(test, "app/sub/same.c")), 0);

    ProcessResult result = IMPORT(test, test_path(test, "app"));
    assert_status(result, 0);
    assert_string_equal(imported_names(test), "first middle last ");
    assert_contains(result.output, "3 imported, 3 left out");
    assert_contains(result.output, "boot.asm: ");
    assert_contains(result.output, "solver.f90: ");
    assert_contains(result.output, "loop: it is a link to a folder");

    const char *source = test_path(test, "app/z.c");
    result = RUN(test, "import", test_path(test, "app"), "--target", "linux-x64", "-o", source);
    assert_status(result, 2);
    assert_contains(test_read(test, source), "#include");
}

static void inline_functions_are_kept_once_and_static_ones_each_time(void **state)
{
    Test *test = *state;
    const char *shared = "[[gnu::noinline]] inline int shared(int x) { return x * x; }\n"
                         "[[gnu::noinline]] static int own(int x) { return shared(x) + 1; }\n";
    put(test, "app/a.cpp", arena_format(&test->arena, "%sauto a = own;\n", shared));
    put(test, "app/b.cpp", arena_format(&test->arena, "%sauto b = own;\n", shared));
    ProcessResult result = IMPORT(test, test_path(test, "app"), "--json");
    assert_string_equal(imported_names(test), "_ZL3owni _Z6sharedi _ZL3owni.2 ");
    const json_t *summary = test_json(test, result.output);
    assert_int_equal(count_of(summary, "merged"), 1);
    const json_t *renamed = json_array_get(json_object_get(summary, "renamed_methods"), 0);
    assert_contains(json_string_value(json_object_get(renamed, "file")), "b.cpp");
}

static void a_project_with_nothing_to_import_is_refused(void **state)
{
    Test *test = *state;
    put(test, "app/README", "");
    ProcessResult result = IMPORT(test, test_path(test, "app"));
    assert_status(result, 2);
    assert_contains(result.errors, "no functions");
    put(test, "app/broken.c", "#include \"absent.h\"\n");
    result = IMPORT(test, test_path(test, "app"));
    assert_status(result, 2);
    assert_contains(result.errors, "'absent.h' file not found");
    assert_false(path_exists(test_path(test, "out.lir")));
}

static int forget_tools(void **state)
{
    unsetenv("LSRATUNE_CLANG");
    return test_teardown(state);
}

static void a_missing_compiler_is_not_blamed_on_the_files(void **state)
{
    Test *test = *state;
    put(test, "app/a.ll", "define void @f() { ret void }\n");
    put(test, "app/b.c", "void g(void) {}\n");
    setenv("LSRATUNE_CLANG", test_path(test, "no-clang"), 1);
    assert_status(IMPORT(test, test_path(test, "app")), 3);
}

static void depth_and_number_of_files_are_limited(void **state)
{
    Test *test = *state;
    const char *deep = "a.c";
    for (size_t i = 0; i <= MAX_FOLDER_DEPTH; i++)
        deep = arena_format(&test->arena, "d/%s", deep);
    put(test, deep, "");
    Project project = project_start(&test->arena, NULL);
    assert_succeeds(test, project_add(&project, test->folder, &test->diag));
    assert_int_equal(project.inputs.count, 0);
    assert_contains(project.first_failure.reason, "100 folders deep");

    TextStream text;
    FILE *stream = text_stream_open(&text);
    for (size_t i = 0; i <= MAX_PROJECT_FILES; i++)
        fprintf(stream, "%c{\"directory\":\"/absent\",\"file\":\"%zu.s\",\"command\":\"\"}",
                i == 0 ? '[' : ',', i);
    fputc(']', stream);
    const char *path = put(test, "many.json", text_stream_close(&text, &test->arena));
    assert_false(project_add(&project, path, &test->diag));
    assert_contains(test->diag.message, "more than 100000 files");
}

static void put_halve(Test *test)
{
    put(test, "app/my include/name.h", "#define NAME named\n");
    put(test, "app/build/forced.h", "#define FORCED forced\n");
    put(test, "app/src/a.c",
        "#include <name.h>\nvoid NAME(void) {}\nvoid FORCED(void) {}\n"
        "#if WIDTH == 2\nconst char *wide(void) { return TEXT; }\n#endif\n");
}

static void commands_from_another_machine_find_their_files(void **state)
{
    Test *test = *state;
    put_halve(test);
    put(test, "app/build/a.c", "void namesake(void) {}\n");
    const char *path =
        put(test, "app/build/compile_commands.json",
            "[{\"directory\": \"/elsewhere/old/build\", \"file\": \"../src/a.c\", \"command\": "
            "\"cc '-I/elsewhere/old/my include' -include forced.h -c ../src/a.c\"}]");
    ProcessResult result = IMPORT(test, path);
    assert_status(result, 0);
    assert_contains(result.errors, "files in /elsewhere/old, which are now in");
    assert_string_equal(imported_names(test), "named forced ");

    result = IMPORT(
        test, put(test, "lost.json",
                  "[{\"directory\": \"/elsewhere\", \"file\": \"lost.c\", \"command\": \"cc\"}]"));
    assert_status(result, 2);
    assert_contains(result.errors, "built in a folder that is not here");
}

static void commands_from_windows_keep_their_meaning(void **state)
{
    Test *test = *state;
    put_halve(test);
    json_t *commands = json_pack(
        "[{ss ss ss}]", "directory", "C:\\Work\\App\\build", "file", "c:/Work/App/src/a.c",
        "command",
        "C:\\PROGRA~1\\VC\\cl.exe /nologo -TC /D WIDTH#2 -DTEXT=\\\"a\\\" \"/IC:\\Work\\App\\my "
        "include\\\\\" "
        "/FI..\\build\\forced.h /W4 -MD /Gy /FoCMakeFiles\\a.obj -c C:\\Work\\App\\src\\a.c");
    const char *path = test_path(test, "app/build/compile_commands.json");
    assert_int_equal(json_dump_file(commands, path, 0), 0);
    json_decref(commands);
    ProcessResult result = IMPORT(test, path);
    assert_status(result, 0);
    assert_contains(result.output, " -MD /Gy\n");
    assert_string_equal(imported_names(test), "named forced wide ");
}

static void a_file_that_fails_names_its_dropped_flags(void **state)
{
    Test *test = *state;
    put(test, "a.c", "#ifndef __AVX2__\n#error too old\n#endif\nvoid f(void) {}\n");
    const char *path =
        put(test, "a.json",
            "[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"gcc -mavx2 a.c\"}]");
    assert_contains(IMPORT(test, path).errors, "too old (dropped from its build: -mavx2)");
    assert_contains(IMPORT(test, path, "--strict").errors, "after --: -mavx2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_build_gives_the_files_and_flags_and_failures_are_named),
        TEST(strictness_makes_any_failure_final),
        TEST(a_folder_is_walked_in_order_of_name),
        TEST(inline_functions_are_kept_once_and_static_ones_each_time),
        TEST(a_project_with_nothing_to_import_is_refused),
        cmocka_unit_test_setup_teardown(a_missing_compiler_is_not_blamed_on_the_files, test_setup,
                                        forget_tools),
        TEST(depth_and_number_of_files_are_limited),
        TEST(commands_from_another_machine_find_their_files),
        TEST(commands_from_windows_keep_their_meaning),
        TEST(a_file_that_fails_names_its_dropped_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
