#include "tests/support/evaluating.h"

#include <math.h>
#include <string.h>

Evaluation *test_evaluate(Test *test, Evaluator *evaluator, const char *orderings)
{
    ARRAY(Candidate) candidates = {0};
    for (char *rest = arena_string(&test->arena, orderings); rest != NULL;) {
        Candidate candidate = {0};
        assert_succeeds(test, ordering_parse(strsep(&rest, " "), evaluator->letter_count,
                                             NO_POSITION, &candidate.ordering, &test->diag));
        ARRAY_PUSH(&test->arena, &candidates, candidate);
    }
    uint32_t *methods = ARENA_NEW(&test->arena, uint32_t, evaluator->method_count);
    for (uint32_t i = 0; i < evaluator->method_count; i++)
        methods[i] = i;
    EvaluationRequest request = {
        .candidates = candidates.items,
        .candidate_count = candidates.count,
        .methods = methods,
        .method_count = evaluator->method_count,
    };
    Evaluation *results = ARENA_NEW(&test->arena, Evaluation, candidates.count);
    bool is_done = evaluator->evaluate(evaluator, &request, &test->arena, results, &test->diag);
    return is_done ? results : NULL;
}

size_t count_failed(const Evaluator *evaluator, const Evaluation *evaluation)
{
    size_t count = 0;
    for (size_t i = 0; i < evaluator->method_count; i++)
        count += isnan(evaluation->scores[i]) != 0;
    return count;
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += *text == '\n';
    return count;
}
