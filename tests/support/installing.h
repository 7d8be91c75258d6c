/* installing.h: the program as a user has it: installed, and far from the checkout. */
#ifndef TESTS_SUPPORT_INSTALLING_H
#define TESTS_SUPPORT_INSTALLING_H
#include "tests/support/testing.h"

/* Installs under the test's folder, and returns the prefix. */
const char *test_install(Test *test);

/* Runs a bash script in the test's folder "work", with the prefix's program first on PATH. */
ProcessResult test_shell(Test *test, const char *prefix, const char *script);
#endif
