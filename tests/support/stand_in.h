/* stand_in.h: sets up tests/data/superpmi/superpmi.sh in a test's folder. */
#ifndef TESTS_SUPPORT_STAND_IN_H
#define TESTS_SUPPORT_STAND_IN_H
#include "tests/support/testing.h"

enum {
    STAND_IN_METHODS = 40, /* that have a score; one more is always a miss */
};

/* Writes "jit" with the behaviour given, as the script describes it, and the collection "app.mch".
 * Returns a config's superpmi section, to which more keys can be added, indented by two spaces. */
const char *stand_in_prepare(Test *test, const char *behaviour);

/* The orderings that it has been run with, one a line. */
const char *stand_in_log(Test *test);
#endif
