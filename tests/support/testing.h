/* testing.h: cmocka, a scratch folder for each test, and a way to run the program.
 * Tests run from the project's root. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

#include "base/arena.h"
#include "base/diag.h"
#include "base/memory.h"
#include "base/process.h"

/* What `*state` points to in a test listed with TEST. All of it goes when the test ends. */
typedef struct {
    Arena arena;
    Diag diag;
    const char *folder;
    json_t *parsed; /* keeps what test_json returned */
} Test;

#define TEST(function) cmocka_unit_test_setup_teardown(function, test_setup, test_teardown)
int test_setup(void **state);
int test_teardown(void **state);

/* Paths in the scratch folder. */
const char *test_path(Test *test, const char *name);
const char *test_write(Test *test, const char *name, const char *text);

char *test_read(Test *test, const char *path);
json_t *test_json(Test *test, const char *text);

/* The program under test, and a run of it with the given arguments. */
const char *test_program(void);
#define RUN(test, ...) test_run((test), (const char *const[]){test_program(), __VA_ARGS__, NULL})
ProcessResult test_run(Test *test, const char *const *arguments);

/* Ends the test, in a way that the static analyzer can see. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

/* Fails with the test's diagnostic unless the call returns true or a pointer. */
#define assert_succeeds(test, call)                                                         \
    do {                                                                                    \
        if (!(call))                                                                        \
            FAIL("%s:%zu: %s", (test)->diag.path, (test)->diag.line, (test)->diag.message); \
    } while (0)

/* cmocka's own assertion on numbers passes NaN, which is our value for a failure. */
#undef assert_float_equal
#define assert_near(actual, expected, tolerance) \
    test_near((actual), (expected), (tolerance), __FILE__, __LINE__)
void test_near(double actual, double expected, double tolerance, const char *file, int line);

#define assert_contains(text, part) test_contains((text), (part), __FILE__, __LINE__)
void test_contains(const char *text, const char *part, const char *file, int line);

/* Fails with the run's standard error unless it ended with this status. */
#define assert_status(result, expected) test_status((result), (expected), __FILE__, __LINE__)
void test_status(ProcessResult result, int expected, const char *file, int line);
#endif
