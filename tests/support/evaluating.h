/* evaluating.h: asks an Evaluator for scores, in one call. */
#ifndef TESTS_SUPPORT_EVALUATING_H
#define TESTS_SUPPORT_EVALUATING_H
#include "fitness/evaluator.h"
#include "tests/support/testing.h"

/* `orderings` has spaces between them. Scores every method; NULL if the evaluator gives up. */
Evaluation *test_evaluate(Test *test, Evaluator *evaluator, const char *orderings);

size_t count_failed(const Evaluator *evaluator, const Evaluation *evaluation);
size_t count_lines(const char *text);
#endif
