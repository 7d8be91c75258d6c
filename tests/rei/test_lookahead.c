/* The look-ahead leaves out contexts by rules that depend on how much is cached. So it is tried
 * with every number of levels, up to the one that holds the answer itself. */
#include <math.h>
#include <string.h>

#include "rei/cpu/backend.h"
#include "rei/search/lookahead.h"
#include "tests/support/random_examples.h"
#include "tests/support/testing.h"

enum {
    MAX_CANDIDATES = 30000,
};

static bool finds(Test *test, const Levels *levels, Backend *backend, int64_t least, int64_t most)
{
    Lookahead lookahead = {.levels = levels, .backend = backend, .jobs = 1, .deadline = HUGE_VAL};
    Answer answer;
    LookaheadOutcome outcome = lookahead_search(&lookahead, least, most, &answer, &test->diag);
    lookahead_free(&lookahead);
    return outcome == LOOKAHEAD_FOUND;
}

/* Returns how many sizes of cache could reach the answer. */
static size_t check_every_level(Test *test, const Examples *examples, RegexCosts costs)
{
    InferOptions options = {.costs = costs, .backend = INFER_CPU, .jobs = 1};
    InferResult result;
    Problem problem;
    assert_succeeds(test, infer_regex(&test->arena, examples, &options, &result, &test->diag));
    assert_succeeds(test, problem_build(&test->arena, examples, &options, &problem, &test->diag));
    int64_t cost = (int64_t)(result.cost / problem.cost_unit);

    Backend *backend = cpu_backend_open(&(BackendSettings){&problem, 1, 0}, vector_kernels(0));
    Levels levels;
    levels_start(&levels, &test->arena, &problem);
    size_t tried = 0;
    while (cost > costs.letter && levels.next_cost <= cost &&
           levels.next_candidates < MAX_CANDIDATES) {
        backend->add_level(backend, levels.next_products.items, levels.next_products.count,
                           HUGE_VAL, &test->diag);
        levels_advance(&levels, backend->language_count);
        if (lookahead_cost_limit(&levels) < cost)
            continue;
        if (!finds(test, &levels, backend, cost, cost) ||
            finds(test, &levels, backend, 1, cost - 1))
            FAIL("%s is not the cheapest with costs below %d cached", result.regex,
                 (int)levels.next_cost);
        tried++;
    }
    backend->close(backend);
    return tried;
}

static void test_random_examples(void **state)
{
    static const RegexCosts costs[] = {{1, 1, 1, 1, 1}, {2, 3, 1, 1, 2}, {1, 1, 4, 2, 1}};
    Test *test = *state;
    size_t tried = 0;
    for (uint64_t seed = 0; seed < 90; seed++) {
        Examples examples =
            random_examples(&test->arena, &(ExampleShape){2, 4, 10, 0}, &(Random){seed});
        tried += check_every_level(test, &examples, costs[seed % COUNT_OF(costs)]);
    }
    assert_in_range(tried, 300, SIZE_MAX);
}

/* A few words against all others of up to three letters: the answers are chains of unions. */
static void test_finite_languages(void **state)
{
    static const char *const languages[] = {
        " ab bc ca ", " aa bb cc ", " ab bc ca  ", " abc bca cab ", " ab bca cab ", " a bb cc abc ",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        Examples examples = {0};
        for (size_t number = 0; number < 1 + 3 + 9 + 27; number++) {
            char *word = ARENA_NEW(&test->arena, char, 4);
            for (size_t rest = number, length = 0; rest > 0; rest = (rest - 1) / 3)
                word[length++] = (char)('a' + (rest - 1) % 3);
            bool is_listed = strstr(languages[i], arena_format(&test->arena, " %s ", word)) != NULL;
            ExampleList *side = is_listed ? &examples.positives : &examples.negatives;
            ARRAY_PUSH(&test->arena, side, (Example){.word = word});
        }
        assert_int_not_equal(check_every_level(test, &examples, (RegexCosts){1, 2, 30, 1, 1}), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_random_examples),
        TEST(test_finite_languages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
