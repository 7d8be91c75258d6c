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
    const SampleNights sample = {configs,         COUNT_OF(configs),   1, 40, 100,
                                 .text = HOSTILE, .has_policies = true};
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
        "--virtual-time-budget=10000", /* so that the script's timers fire first */
        "--dump-dom",
        arena_format(arena, "file://%s#second.method", path),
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

static void test_page_is_usable_on_a_phone(void **state)
{
    static const char *const findings[] = {
        "a mistyped section shows: second",
        "history shows: first true",
        "an unknown config shows: [] 1",
        "sections without a link: 0 of 13",
        ("name: " HOSTILE "_9"),
        "by gain: 10 from −10.0%",
        "by copies: 20",
        "by gain again: 10 from −10.0%",
        "comparisons at first: 0",
        "opened: true It loses by reloads: +6.75.",
        "unified: true",
        "config in view: true",
        "last tab in view: true",
        "back: first, off by 0",
        "injected: 0",
        "overflows: false",
    };
    Test *test = *state;
    char *log = load(test, page_with(test, test_read(test, "tests/data/reports/use_page.js")));
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        assert_contains(log, arena_format(&test->arena, "seen %s;", findings[i]));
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
        TEST(test_page_is_usable_on_a_phone),
        TEST(test_a_planted_error_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
