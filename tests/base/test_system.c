/* Files, processes, threads and tables. */
#include <stdatomic.h>
#include <string.h>

#include "base/files.h"
#include "base/key_table.h"
#include "base/parallel.h"
#include "base/text.h"
#include "tests/support/testing.h"

static void test_text_is_read_line_by_line(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "lines", "\xEF\xBB\xBFone \r\n\r two");
    LineReader reader = {.rest = test_read(test, path)};
    assert_string_equal(text_next_line(&reader), "one");
    assert_string_equal(text_next_line(&reader), "");
    assert_string_equal(text_next_line(&reader), " two");
    assert_null(text_next_line(&reader));
    assert_int_equal(reader.position.line, 3);
}

static void test_unreadable_text_is_bad_input(void **state)
{
    Test *test = *state;
    const char *const cases[][2] = {
        {test_path(test, "absent"), "No such file"},
        {test->folder, "Is a directory"},
        {"/dev/zero", "larger than the limit"},
        {"/proc/self/cmdline", "NUL bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(text_read_file(&test->arena, cases[i][0], 100000, &test->diag));
        assert_contains(test->diag.message, cases[i][1]);
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    }
}

static void test_discarded_output_leaves_the_old_file(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "new/folder/file", "old");
    OutputFile output;
    assert_succeeds(test, output_file_open(&output, &test->arena, path, &test->diag));
    fputs("new", output.stream);
    output_file_discard(&output);
    assert_string_equal(test_read(test, path), "old");
    assert_false(path_exists(output.temporary_path));
}

static void test_full_disk_is_a_failure(void **state)
{
    Test *test = *state;
    OutputFile output;
    assert_succeeds(test, output_file_open(&output, &test->arena, "/dev/full", &test->diag));
    fputs("text", output.stream);
    assert_false(output_file_commit(&output, &test->diag));
    assert_contains(test->diag.message, "No space left");
    assert_int_equal(test->diag.kind, DIAG_FAILURE);
}

static void test_process_gives_streams_and_status(void **state)
{
    Test *test = *state;
    ProcessRequest request = {
        .arguments =
            (const char *const[]){"sh", "-c", "echo $HOME $0; echo no >&2; exit 4", "$(a b)", NULL},
        .environment = (const char *const[]){"HOME=elsewhere", NULL},
    };
    ProcessResult result;
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    assert_string_equal(result.output, "elsewhere $(a b)\n");
    assert_string_equal(result.errors, "no\n");
    assert_int_equal(result.status, 4);

    request.arguments = (const char *const[]){"sleep", "600", NULL};
    request.timeout_seconds = 0.01;
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    assert_true(result.timed_out);

    request.arguments = (const char *const[]){test_path(test, "absent"), NULL};
    assert_false(process_run(&test->arena, &request, &result, &test->diag));
}

static void test_a_flood_of_output_takes_bounded_memory(void **state)
{
    Test *test = *state;
    const char *script = "exec >&2; echo first; head -c 30000000 /dev/zero | tr '\\0' x; echo last";
    ProcessRequest request = {.arguments = (const char *const[]){"sh", "-c", script, NULL}};
    ProcessResult result;
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    assert_true(text_starts_with(result.errors, "first") &&
                text_ends_with(result.errors, "last\n"));
    assert_true(strlen(result.errors) < 2 << 20);

    request.arguments = (const char *const[]){"yes", NULL};
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    assert_true(result.flooded && result.status != 0);
}

static void count_visit(void *context, size_t index, size_t worker)
{
    atomic_int *visits = context;
    visits[index] += worker < 3 ? 1 : 100;
}

static void test_parallel_loop_visits_each_index_once(void **state)
{
    (void)state;
    atomic_int visits[500] = {0};
    parallel_for(COUNT_OF(visits), 3, count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        assert_int_equal(visits[i], 1);
}

static void test_keys_are_numbered_in_order_of_arrival(void **state)
{
    Test *test = *state;
    KeyTable table = {.arena = &test->arena};
    assert_int_equal(key_table_find_string(&table, ""), KEY_ABSENT);
    for (size_t i = 0; i < 2000; i++) {
        size_t key = 7 * (i % 1000);
        assert_int_equal(key_table_add(&table, &key, sizeof key), i % 1000);
    }
    assert_int_equal(key_table_find(&table, &(size_t){21}, sizeof(size_t)), 3);
    assert_int_equal(key_table_find(&table, &(size_t){22}, sizeof(size_t)), KEY_ABSENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_text_is_read_line_by_line),
        TEST(test_unreadable_text_is_bad_input),
        TEST(test_discarded_output_leaves_the_old_file),
        TEST(test_full_disk_is_a_failure),
        TEST(test_process_gives_streams_and_status),
        TEST(test_a_flood_of_output_takes_bounded_memory),
        TEST(test_parallel_loop_visits_each_index_once),
        TEST(test_keys_are_numbered_in_order_of_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
