/* Loads a report in headless Chromium. */
#include <string.h>

#include "reports/report.h"
#include "tests/support/sample_results.h"
#include "tests/support/testing.h"

#define HOSTILE "List<T>'\"&amp;</code></script><img id=injected src=x onerror=alert(1)>"

/* The path of a report that has `script` added to it. */
static const char *page_with(Test *test, const char *script)
{
    static const char *const configs[] = {"first", "second", HOSTILE};
    const SampleNights sample = {configs, COUNT_OF(configs), 3, 20, 100, .text = HOSTILE};
    const char *database = test_path(test, "results.db");
    Database *db = db_open(database, DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && sample_nights_store(db, &sample, &test->diag));
    db_close(db);
    assert_succeeds(test, report_write(database, test->folder, &test->diag));

    const char *page = test_read(test, test_path(test, "index.html"));
    page = arena_format(&test->arena, "%s<script>%s</script>", page, script);
    return test_write(test, "used.html", page);
}

/* Chromium's log, which holds what the page wrote to the console. */
static char *load(Test *test, const char *path)
{
    Arena *arena = &test->arena;
    const char *const arguments[] = {
        "chromium",
        "--headless",
        "--no-sandbox", /* which containers and root do not have */
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--enable-logging=stderr",
        "--window-size=390,800",
        arena_format(arena, "--user-data-dir=%s", test_path(test, "profile")),
        "--dump-dom",
        arena_format(arena, "file://%s", path),
        NULL,
    };
    const char *const environment[] = {
        arena_format(arena, "HOME=%s", test->folder),
        "DBUS_SESSION_BUS_ADDRESS=disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS=disabled:",
        NULL,
    };
    ProcessRequest request = {arguments, environment, .timeout_seconds = 180};
    ProcessResult result;
    assert_succeeds(test, process_run(arena, &request, &result, &test->diag));
    assert_status(result, 0);
    return result.errors;
}

/* The first message on the console that our own script did not log, or "". */
static const char *first_complaint(char *log)
{
    for (char *line = strsep(&log, "\n"); line != NULL; line = strsep(&log, "\n")) {
        if (strstr(line, ":CONSOLE") != NULL && strstr(line, "\"seen ") == NULL)
            return line;
    }
    return "";
}

static void test_page_sorts_and_switches_without_errors(void **state)
{
    Test *test = *state;
    char *log = load(test, page_with(test, test_read(test, "tests/data/reports/use_page.js")));
    assert_contains(log, "seen name: " HOSTILE "_9;");
    assert_contains(log, "seen injected: 0;");
    assert_contains(log, "seen at first: −10.0%,−9.00%,−8.00%;");
    assert_contains(log, "seen ascending: −10.0%,−9.00%,−8.00%;");
    assert_contains(log, "seen descending: −1.00%,−2.00%,−3.00%;");
    assert_contains(log, "seen overflows: false;");
    assert_contains(log, "seen shown: first;");
    assert_contains(log, "seen then shown: second;");
    assert_string_equal(first_complaint(log), "");
}

static void test_a_planted_error_is_noticed(void **state)
{
    Test *test = *state;
    char *log = load(test, page_with(test, "plantedError();"));
    assert_contains(first_complaint(log), "plantedError is not defined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_page_sorts_and_switches_without_errors),
        TEST(test_a_planted_error_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
