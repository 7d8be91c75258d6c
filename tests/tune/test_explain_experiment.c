#include <math.h>

#include "base/key_table.h"
#include "lsra/orderings.h"
#include "tests/support/testing.h"
#include "tune/explain/experiment.h"
#include "tune/explain/rules.h"

static Candidate canonical(const Candidate *candidate)
{
    return (Candidate){.ordering = ordering_canonical(&candidate->ordering),
                       .toggles = candidate->toggles};
}

static bool precedes(const Candidate *candidate, char first, char second)
{
    return ordering_position(&candidate->ordering, (uint8_t)(first - 'A')) <
           ordering_position(&candidate->ordering, (uint8_t)(second - 'A'));
}

/* H before A and E before K gain a tenth each. */
static bool measure(void *context, const Candidate *candidates, size_t count, double *fitness,
                    Diag *diag)
{
    (void)context;
    (void)diag;
    for (size_t i = 0; i < count; i++)
        fitness[i] =
            1 - 0.1 * precedes(&candidates[i], 'H', 'A') - 0.1 * precedes(&candidates[i], 'E', 'K');
    return true;
}

static Evidence experiment(Test *test, Candidate (*canonical_form)(const Candidate *),
                           const Constraints *constraints, size_t *near_misses)
{
    Candidate winner = {.ordering = published_ordering(0).ordering};
    Experiment plan = {
        .problem = {.letter_count = 17,
                    .canonical = canonical_form,
                    .seeds = &winner,
                    .seed_count = 1},
        .constraints = constraints,
        .oracle = {.measure = measure},
        .samples = 800,
    };
    Evidence evidence = {.has_fitness = true, .winner_threshold = 0.85, .loser_threshold = 0.95};
    assert_succeeds(test, experiment_run(&test->arena, &plan, &evidence, near_misses, &test->diag));
    return evidence;
}

static void test_one_winner_is_enough_to_find_the_cause(void **state)
{
    Test *test = *state;
    size_t near_misses = 0;
    Evidence evidence = experiment(test, NULL, &(Constraints){0}, &near_misses);
    Explanation explanation = {0};
    assert_succeeds(test, rules_infer(&test->arena, &evidence, &explanation, &test->diag));
    assert_true(near_misses > 0);
    assert_in_range(explanation.head.winners, 200, 400);

    const RuleRow *winners = explanation_rule(&explanation, RULE_WINNERS);
    assert_string_equal(winners->regex, "(?=.*E.*K)(?=.*H.*A).*");
    assert_true(winners->accuracy == 1 && winners->majority < 0.7);
    assert_true(winners->difference_high < -0.1);
    assert_string_equal(explanation_rule(&explanation, RULE_LOSERS)->regex,
                        "(?=.*A.*H)(?=.*K.*E).*");
    assert_non_null(explanation_rule(&explanation, RULE_PLAIN));
    assert_string_equal(rules_caveat(&explanation), "");
}

static void test_samples_are_allowed_and_never_equivalent(void **state)
{
    Test *test = *state;
    size_t near_misses = 0;
    Evidence evidence = experiment(test, canonical, &(Constraints){.pattern = "E.*"}, &near_misses);
    assert_int_equal(evidence.fitted.count + evidence.fresh.count, 800);
    KeyTable seen = {.arena = &test->arena};
    for (size_t i = 0; i < 800; i++) {
        size_t fitted = evidence.fitted.count;
        const char *word =
            i < fitted ? evidence.fitted.items[i].word : evidence.fresh.items[i - fitted].word;
        Ordering ordering;
        assert_true(ordering_parse(word, 17, NO_POSITION, &ordering, &test->diag));
        ordering = ordering_canonical(&ordering);
        assert_int_equal(key_table_add(&seen, &ordering, sizeof ordering), i);
        assert_int_equal(word[0], 'E');
    }
}

static void test_statistics_match_a_worked_example(void **state)
{
    Test *test = *state;
    Observation fresh[] = {{"AB", 1}, {"AB", 2}, {"AB", 3},  {"AB", 4},  {"AB", 5},       {"BA", 4},
                           {"BA", 6}, {"BA", 8}, {"BA", 10}, {"BA", 12}, {"BA", HUGE_VAL}};
    Evidence evidence = {
        .fresh = {fresh, COUNT_OF(fresh)}, .has_fitness = true, .winner_threshold = 4};
    RuleRow rule = {.kind = RULE_WINNERS, .regex = "AB"};
    assert_succeeds(test, evidence_test(&evidence, &rule, &test->diag));
    assert_near(rule.accuracy, 9.0 / 11, 1e-6);
    assert_near(rule.precision, 0.8, 1e-6);
    assert_near(rule.recall, 0.8, 1e-6);
    assert_near(rule.majority, 6.0 / 11, 1e-6);
    assert_near(rule.difference, -5, 1e-6);
    /* The variances of the means are 0.5 and 2, and Student's t with 4 degrees is 2.776. */
    assert_near(rule.difference_high, -5 + 2.776 * sqrt(2.5), 0.01);

    rule.chosen = true;
    Explanation explanation = {.head.fresh = COUNT_OF(fresh), .rules = {&rule, 1}};
    assert_contains(rules_caveat(&explanation), "not clearly better than guessing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_one_winner_is_enough_to_find_the_cause),
        TEST(test_samples_are_allowed_and_never_equivalent),
        TEST(test_statistics_match_a_worked_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
