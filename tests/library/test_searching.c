/* The public calls that search, infer and explain. */
#include <math.h>
#include <string.h>

#include "base/key_table.h"
#include "base/pattern.h"
#include "library/lsratune.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "tests/support/testing.h"

/* Lowest for the alphabet backwards. */
static double ascents(const char *text)
{
    double count = 0;
    for (const char *left = text; *left != '\0' && *left != ','; left++) {
        for (const char *right = left; *right != '\0' && *right != ','; right++)
            count += *left < *right;
    }
    return count;
}

/* Returns all that was asked, and then the best. */
static TextList run_search(Test *test, const LsratuneSearchOptions *options)
{
    LsratuneError error;
    LsratuneSearch *search = lsratune_search_new(options, &error);
    if (search == NULL)
        FAIL("%s", error.message);
    TextList asked = {0};
    for (LsratuneBatch batch; (batch = lsratune_search_ask(search)).count > 0;) {
        double *fitness = ARENA_NEW(&test->arena, double, batch.count);
        for (size_t i = 0; i < batch.count; i++) {
            fitness[i] = ascents(batch.candidates[i]);
            ARRAY_PUSH(&test->arena, &asked, arena_string(&test->arena, batch.candidates[i]));
        }
        assert_true(lsratune_search_tell(search, fitness, batch.count, NULL));
    }
    ARRAY_PUSH(&test->arena, &asked,
               arena_string(&test->arena, lsratune_search_best(search, NULL)));
    lsratune_search_free(search);
    return asked;
}

static void test_a_search_finds_the_best_that_its_constraints_allow(void **state)
{
    LsratuneSearchOptions options = {
        .space = LSRATUNE_SPACE_LETTERS,
        .letter_count = 7,
        .budget = 500,
        .starts = (const char *const[]){"acbdefg"},
        .start_count = 1,
        .precedences = (const char *const[]){"A before B"},
        .precedence_count = 1,
        .pattern = "[^G].*",
    };
    TextList asked = run_search(*state, &options);
    assert_string_equal(asked.items[0], "ABCDEFG");
    assert_string_equal(asked.items[1], "ACBDEFG");
    assert_string_equal(asked.items[asked.count - 1], "FGEDCAB");
    assert_string_equal(run_search(*state, &options).items[30], asked.items[30]);
    options.seed = 2;
    assert_string_not_equal(run_search(*state, &options).items[30], asked.items[30]);
}

static void test_each_space_of_the_allocator_asks_distinct_policies_of_its_kind(void **state)
{
    Test *test = *state;
    for (LsratuneSpace space = 0; space < LSRATUNE_SPACE_LETTERS; space++) {
        TextList asked = run_search(test, &(LsratuneSearchOptions){.space = space, .budget = 100});
        KeyTable distinct = {.arena = &test->arena};
        size_t unpatched = 0;
        for (size_t i = 0; i + 1 < asked.count; i++) {
            Candidate candidate = {0};
            assert_true(candidate_parse_any(asked.items[i], NO_POSITION, &candidate, &test->diag));
            assert_int_equal(candidate_has_genes(&candidate), space == LSRATUNE_SPACE_POLICIES);
            unpatched += candidate_runs_unpatched(&candidate);
            candidate = candidate_canonical(&candidate);
            key_table_add(&distinct, &candidate, sizeof candidate);
        }
        assert_int_equal(distinct.keys.count, 100);
        assert_int_equal(unpatched == 100, space == LSRATUNE_SPACE_UNPATCHED);
    }
}

static void test_bad_options_are_refused(void **state)
{
    (void)state;
    const LsratuneSearchOptions cases[] = {
        {.space = LSRATUNE_SPACE_LETTERS},
        {.space = LSRATUNE_SPACE_LETTERS, .letter_count = 27},
        {.space = (LsratuneSpace)9},
        {.letter_count = 5},
        {.budget = UINT64_MAX},
        {.strategy = "annealing"},
        {.pattern = "("},
        {.start_count = 1},
        {.starts = (const char *const[]){"ABC"}, .start_count = 1},
        {.precedences = (const char *const[]){"A before Z"}, .precedence_count = 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LsratuneError error = {0};
        assert_null(lsratune_search_new(&cases[i], &error));
        assert_true(error.is_bad_input && error.help[0] != '\0');
    }
}

static void test_a_tell_must_answer_an_ask(void **state)
{
    Test *test = *state;
    LsratuneSearch *search = lsratune_search_new(NULL, NULL);
    assert_false(lsratune_search_tell(search, &(double){1}, 1, NULL));
    LsratuneBatch batch = lsratune_search_ask(search);
    assert_ptr_equal(lsratune_search_ask(search).candidates, batch.candidates);
    double *failures = ARENA_NEW(&test->arena, double, batch.count);
    for (size_t i = 0; i < batch.count; i++)
        failures[i] = NAN;
    assert_false(lsratune_search_tell(search, failures, batch.count - 1, NULL));
    assert_true(lsratune_search_tell(search, failures, batch.count, NULL));
    assert_false(lsratune_search_tell(search, failures, batch.count, NULL));
    assert_null(lsratune_search_best(search, NULL));
    lsratune_search_free(search);
}

static void test_inference_gives_a_regex_a_limit_or_a_refusal(void **state)
{
    (void)state;
    LsratuneExamples examples = {(const char *const[]){"", "é", "ééé"}, 3,
                                 (const char *const[]){"b", "éb"}, 2};
    LsratuneInference *found = lsratune_infer(&examples, NULL, NULL);
    assert_string_equal(found->regex, "é*");
    assert_int_equal(found->cost, 2);
    lsratune_inference_free(found);

    LsratuneInferOptions options = {.costs = "3,3,3,3,3", .max_cost = 5};
    LsratuneInference *limited = lsratune_infer(&examples, &options, NULL);
    assert_string_equal(limited->status, "cost_limit");
    assert_null(limited->regex);
    lsratune_inference_free(limited);

    LsratuneInference *empty = lsratune_infer(&(LsratuneExamples){0}, NULL, NULL);
    assert_string_equal(empty->status, "found");
    lsratune_inference_free(empty);

    LsratuneError error;
    examples.negatives = examples.positives;
    assert_null(lsratune_infer(&examples, NULL, &error));
    assert_contains(error.message, "both sides");
    examples.negatives = (const char *const[]){"b", "\xC3"};
    assert_null(lsratune_infer(&examples, NULL, &error));
    assert_contains(error.message, "negative 1 is NULL, or is not UTF-8");
}

static void test_an_explanation_finds_a_planted_rule(void **state)
{
    Test *test = *state;
    TextList sides[2] = {{0}};
    Random random = {5};
    for (size_t i = 0; i < 200; i++) {
        Ordering ordering = ordering_random(6, &random);
        char *word = arena_string(&test->arena, ordering_text(&ordering).letters);
        bool wins = strchr(word, 'E') < strchr(word, 'B') && strchr(word, 'A') < strchr(word, 'C');
        ARRAY_PUSH(&test->arena, &sides[wins], word);
    }
    LsratuneExamples examples = {sides[1].items, sides[1].count, sides[0].items, sides[0].count};
    LsratuneExplanation *explanation = lsratune_explain(&examples, NULL);
    assert_int_equal(explanation->chosen->errors, 0);
    assert_contains(explanation->chosen->sentence, "E");
    Pattern *pattern = pattern_compile(explanation->chosen->regex, NO_POSITION, &test->diag);
    assert_true(pattern_matches(pattern, "EABCDF"));
    assert_false(pattern_matches(pattern, "ECBADF"));
    pattern_free(pattern);
    lsratune_explanation_free(explanation);

    explanation = lsratune_explain(&(LsratuneExamples){sides[0].items, 1, sides[0].items, 1}, NULL);
    assert_null(explanation->chosen);
    lsratune_explanation_free(explanation);

    assert_null(lsratune_explain(&(LsratuneExamples){sides[0].items, 1, NULL, 0}, NULL));
    sides[0].items[3] = "ABCDE";
    assert_null(lsratune_explain(&examples, NULL));
}

static void test_every_strategy_ends_on_any_alphabet_and_any_fitness(void **state)
{
    Test *test = *state;
    static const char *const strategies[] = {"ga", "random", "local", "article"};
    static const size_t letter_counts[] = {1, 2, 3, 26};
    static const double told[] = {0, 1, -1, 1e308, -1e308, INFINITY, -INFINITY, NAN};
    Random random = {9};
    for (size_t i = 0; i < COUNT_OF(strategies) * COUNT_OF(letter_counts); i++) {
        LsratuneSearchOptions options = {.space = LSRATUNE_SPACE_LETTERS,
                                         .letter_count = letter_counts[i % COUNT_OF(letter_counts)],
                                         .strategy = strategies[i / COUNT_OF(letter_counts)],
                                         .budget = 150};
        LsratuneSearch *search = lsratune_search_new(&options, NULL);
        double least = INFINITY;
        for (LsratuneBatch batch; (batch = lsratune_search_ask(search)).count > 0;) {
            double *fitness = ARENA_NEW(&test->arena, double, batch.count);
            for (size_t j = 0; j < batch.count; j++) {
                fitness[j] = told[random_below(&random, COUNT_OF(told))];
                least = fmin(least, fitness[j]);
            }
            assert_true(lsratune_search_tell(search, fitness, batch.count, NULL));
        }
        double best = INFINITY;
        lsratune_search_best(search, &best);
        assert_true(best == least);
        lsratune_search_free(search);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_search_finds_the_best_that_its_constraints_allow),
        TEST(test_each_space_of_the_allocator_asks_distinct_policies_of_its_kind),
        TEST(test_bad_options_are_refused),
        TEST(test_a_tell_must_answer_an_ask),
        TEST(test_inference_gives_a_regex_a_limit_or_a_refusal),
        TEST(test_an_explanation_finds_a_planted_rule),
        TEST(test_every_strategy_ends_on_any_alphabet_and_any_fitness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
