/* rule_files.h: rewrite rules and the programs they apply to, for tests. */
#ifndef TESTS_SUPPORT_RULE_FILES_H
#define TESTS_SUPPORT_RULE_FILES_H
#include "pec/language/program.h"
#include "pec/language/rule.h"
#include "tests/support/testing.h"

typedef ARRAY(const Rule *) Rules;

/* In the order of their file names, which must be the rules' names. */
Rules test_rules_in(Test *test, const char *folder);

/* `text` is a rule without its first two words. */
const Rule *test_rule(Test *test, const char *text);

/* A .prog file's text, read and written. */
const Program *test_prog(Test *test, const char *text);
const char *test_prog_text(Test *test, const Program *program);
#endif
