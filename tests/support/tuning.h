/* tuning.h: configs to tune in tests, and a way to look into the databases that result. */
#ifndef TESTS_SUPPORT_TUNING_H
#define TESTS_SUPPORT_TUNING_H
#include "tests/support/testing.h"

/* The path of tests/data/tune/toy.sh, which describes itself. */
const char *toy_program(Test *test);

/* Writes NAME.yaml for the toy over five letters, of which EDCBA is the best ordering.
 * `environment` goes between braces, and `more` is further top-level YAML. */
const char *toy_config(Test *test, const char *name, const char *environment, const char *more);

/* Writes NAME.yaml for the built-in allocator, on the bundled linux-x64 kernels. */
const char *kernels_config(Test *test, const char *name, const char *more);

/* What the statements select: '|' between columns, and a newline between rows. */
const char *test_query(Test *test, const char *database, const char *sql);

/* All that the database holds but for times and paths. */
const char *test_dump(Test *test, const char *database);

/* The value at a dotted path, such as "best.ordering" or "0.verdict". It must be there. */
json_t *json_at(json_t *root, const char *path);
const char *json_text_at(json_t *root, const char *path);
double json_number_at(json_t *root, const char *path);
#endif
