#include <math.h>
#include <string.h>

#include "base/key_table.h"
#include "base/pattern.h"
#include "base/text.h"
#include "lsra/orderings.h"
#include "tests/support/testing.h"
#include "tune/explain/evidence.h"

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

/* Unless `seen` has no arena, it takes each candidate. */
typedef struct {
    char pairs[2][2];
    KeyTable seen;
    size_t count;
} Landscape;

/* Each pair that is in order gains a tenth. */
static bool measure(void *context, const Candidate *candidates, size_t count, double *fitness,
                    Diag *diag)
{
    (void)diag;
    Landscape *landscape = context;
    for (size_t i = 0; i < count; i++) {
        fitness[i] = 1;
        for (size_t pair = 0; pair < 2; pair++) {
            const char *letters = landscape->pairs[pair];
            fitness[i] *= precedes(&candidates[i], letters[0], letters[1]) ? 0.9 : 1;
        }
        if (landscape->seen.arena != NULL)
            key_table_add_string(&landscape->seen, ordering_text(&candidates[i].ordering).letters);
    }
    landscape->count += count;
    return true;
}

static Experiment experiment_on(Test *test, Landscape *landscape, const char *winner)
{
    static const double best = 0.81;
    static const Constraints none;
    Candidate *seed = ARENA_NEW(&test->arena, Candidate, 1);
    assert_true(ordering_parse(winner, strlen(winner), NO_POSITION, &seed->ordering, &test->diag));
    return (Experiment){
        .problem = {.letter_count = strlen(winner), .seeds = seed, .seed_count = 1},
        .seed_fitness = &best,
        .baseline = ordering_default(strlen(winner)),
        .baseline_fitness = 1,
        .constraints = &none,
        .oracle = {.measure = measure, .context = landscape},
    };
}

static Explanation explain(Test *test, const Experiment *experiment, size_t samples)
{
    ExplainOptions options = {.samples = samples, .margin = 0.15, .inference.backend = INFER_CPU};
    Explanation explanation;
    assert_succeeds(
        test, explain_by_experiment(&test->arena, experiment, options, &explanation, &test->diag));
    return explanation;
}

static void test_one_winner_is_enough_to_find_the_cause(void **state)
{
    Test *test = *state;
    Landscape landscape = {.pairs = {{'H', 'A'}, {'S', 'K'}}};
    Experiment experiment = experiment_on(test, &landscape, "SHABCDEFGIJKLMNOPQR");
    experiment.names = (const char *[ORDERING_MAX_LENGTH]){['S' - 'A'] = "CHEAPEST"};
    Explanation explanation = explain(test, &experiment, 0);
    const ExplanationRow *head = &explanation.head;
    assert_true(head->near_misses > 0);
    assert_int_equal(head->fresh, 1000);
    assert_in_range(head->winners, 400, 750);

    const RuleRow *winners = explanation_rule(&explanation, RULE_WINNERS);
    assert_string_equal(winners->regex, "(?=[^A]*H)(?=[^K]*S).*");
    assert_string_equal(winners->sentence,
                        "In winners, H comes before A, and CHEAPEST (S) comes before K.");
    assert_true(winners->is_minimal && winners->accuracy == 1 && winners->majority < 0.7);
    assert_true(winners->difference_high < -0.09);
    assert_non_null(explanation_rule(&explanation, RULE_PLAIN));
    assert_string_equal(rules_caveat(&explanation), "");

    assert_int_equal(head->drawn, 200);
    assert_near(head->drawn_winners, 1, 0);
    assert_near(head->drawn_worst, 0.81, 1e-9);
    assert_true(head->r_squared > 0.8);
    assert_true(explanation_rule(&explanation, RULE_LOSERS)->effect > 0.05);
}

/* All that is sampled has H before A, so E before K would do, but the baseline has that too. */
static void test_no_rule_for_winners_matches_the_baseline(void **state)
{
    Test *test = *state;
    Landscape landscape = {.pairs = {{'H', 'A'}, {'E', 'K'}}};
    Experiment experiment = experiment_on(test, &landscape, "HABCDEFGIJK");
    experiment.constraints = &(Constraints){.earlier[0] = 1U << ('H' - 'A')};
    Explanation explanation = explain(test, &experiment, 400);
    const RuleRow *winners = explanation_rule(&explanation, RULE_WINNERS);
    assert_true(winners->accuracy == 1);
    assert_contains(winners->sentence, "\nAnd, as the search required, H comes before A");
    assert_contains(winners->regex, "(?=[^A]*H)");
    for (size_t i = 0; i < explanation.rules.count; i++) {
        const RuleRow *rule = &explanation.rules.items[i];
        Pattern *pattern = pattern_compile(rule->regex, NO_POSITION, &test->diag);
        assert_true(text_equals(rule->kind, RULE_LOSERS) ||
                    !pattern_matches(pattern, "ABCDEFGHIJK"));
        pattern_free(pattern);
    }
}

static void test_samples_are_allowed_and_never_equivalent(void **state)
{
    Test *test = *state;
    Landscape landscape = {.pairs = {{'H', 'A'}, {'G', 'K'}}, .seen = {.arena = &test->arena}};
    Experiment experiment = experiment_on(test, &landscape, "EHABCDFGIJKLMNOPQ");
    experiment.problem.canonical = canonical;
    experiment.constraints = &(Constraints){.pattern = "E.*"};
    Explanation explanation = explain(test, &experiment, 400);
    const ExplanationRow *head = &explanation.head;
    assert_int_equal(head->winners + head->losers + head->fresh, 400);
    size_t sampled = landscape.count - head->drawn;
    assert_in_range(sampled, 400, 540);

    KeyTable forms = {.arena = &test->arena};
    for (size_t i = 0; i < landscape.seen.keys.count; i++) {
        const char *word = landscape.seen.keys.items[i].bytes;
        Ordering ordering;
        assert_true(ordering_parse(word, 17, NO_POSITION, &ordering, &test->diag));
        ordering = ordering_canonical(&ordering);
        assert_true(key_table_add(&forms, &ordering, sizeof ordering) == i || i >= sampled);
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
        TEST(test_no_rule_for_winners_matches_the_baseline),
        TEST(test_samples_are_allowed_and_never_equivalent),
        TEST(test_statistics_match_a_worked_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
