#include "tests/support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"

int test_setup(void **state)
{
    Test *test = MEMORY_NEW(Test, 1);
    test->folder = folder_create_temporary(&test->arena, &test->diag);
    test->parsed = json_array();
    *state = test;
    return test->folder != NULL ? 0 : -1;
}

int test_teardown(void **state)
{
    Test *test = *state;
    folder_remove(test->folder);
    json_decref(test->parsed);
    arena_free(&test->arena);
    free(test);
    return 0;
}

const char *test_path(Test *test, const char *name)
{
    return arena_format(&test->arena, "%s/%s", test->folder, name);
}

const char *test_write(Test *test, const char *name, const char *text)
{
    OutputFile file;
    assert_succeeds(test,
                    output_file_open(&file, &test->arena, test_path(test, name), &test->diag));
    fputs(text, file.stream);
    assert_succeeds(test, output_file_commit(&file, &test->diag));
    return file.path;
}

char *test_read(Test *test, const char *path)
{
    char *text = text_read_file(&test->arena, path, SIZE_MAX, &test->diag);
    assert_succeeds(test, text);
    return text;
}

json_t *test_json(Test *test, const char *text)
{
    json_error_t error;
    json_t *value = json_loads(text, 0, &error);
    if (value == NULL)
        FAIL("not JSON (%s): %s", error.text, text);
    json_array_append_new(test->parsed, value);
    return value;
}

const char *test_program(void)
{
    const char *program = getenv("LSRATUNE");
    return program != NULL ? program : "build/lsratune";
}

ProcessResult test_run(Test *test, const char *const *arguments)
{
    ProcessResult result;
    ProcessRequest request = {.arguments = arguments};
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    return result;
}

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "%.17g is not within %g of %.17g", actual, tolerance, expected);
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (text == NULL || strstr(text, part) == NULL)
        test_fail(file, line, "'%s' is not in:\n%s", part, text != NULL ? text : "(nothing)");
}

void test_status(ProcessResult result, int expected, const char *file, int line)
{
    if (result.status != expected)
        test_fail(file, line, "exit status %d, not %d:\n%s", result.status, expected,
                  result.errors);
}
