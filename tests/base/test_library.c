#include <string.h>

#include "base/library.h"
#include "tests/support/testing.h"

static void test_a_missing_library_is_named(void **state)
{
    Test *test = *state;
    assert_false(library_load("libnothing.so.1", "Nothing", &test->diag));
    assert_int_equal(test->diag.kind, DIAG_FAILURE);
    assert_contains(test->diag.message, "libnothing.so.1");
    assert_contains(test->diag.help, "install Nothing");
}

/* The dynamic loader lists what it would load at the start. */
static void test_the_program_starts_without_z3_and_mpi(void **state)
{
    Test *test = *state;
    ProcessRequest request = {.arguments = (const char *[]){test_program(), NULL},
                              .environment = (const char *[]){"LD_TRACE_LOADED_OBJECTS=1", NULL}};
    ProcessResult run;
    assert_succeeds(test, process_run(&test->arena, &request, &run, &test->diag));
    assert_contains(run.output, "libsqlite3");
    assert_null(strstr(run.output, "libz3"));
    assert_null(strstr(run.output, "libmpi"));
    assert_true(strstr(run.output, "libstdc++") == NULL || strstr(run.output, "san.so") != NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_missing_library_is_named),
        TEST(test_the_program_starts_without_z3_and_mpi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
