#include "base/pattern.h"
#include "tests/support/rule_checks.h"
#include "tests/support/testing.h"

#define SET(letter) (1U << ((letter) - 'A'))

static void test_kernels_agree_with_plain_matching(void **state)
{
    Test *test = *state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        for (size_t rank = 0; rule_kernels(rank) != NULL; rank++)
            assert_succeeds(test, check_rule_kernels(NULL, rule_kernels(rank), seed, &test->diag));
        Device *device = emulated_device_open(1 << 24, seed);
        assert_succeeds(test, check_rule_kernels(device, NULL, seed, &test->diag));
    }
}

static void test_the_proof_agrees_with_brute_force(void **state)
{
    Test *test = *state;
    for (uint64_t seed = 0; seed < 70; seed++) {
        InferBackend backend = seed < 4 ? INFER_CUDA_EMULATED : INFER_CPU;
        if (!check_rules_against_brute_force(backend, seed, &test->diag))
            FAIL("seed %zu: %s", (size_t)seed, test->diag.message);
    }
}

static void test_backends_and_jobs_change_nothing(void **state)
{
    Test *test = *state;
    Examples small = labelled_orderings(&test->arena, 6, 200, 0.2, &(Random){1});
    RuleOptions options = {.backend = INFER_CUDA_EMULATED, .is_quick = true, .work = 1e7};
    assert_succeeds(test, check_same_rules(&options, &small, &test->diag));
    options.backend = INFER_AUTO_EMULATED;
    assert_succeeds(test, check_same_rules(&options, &small, &test->diag));
    RuleFrontier frontier;
    assert_succeeds(test,
                    infer_rules(&test->arena, &small, NULL, &options, &frontier, &test->diag));
    assert_int_equal(frontier.backend, INFER_CUDA_EMULATED);
    assert_in_range(frontier.exact_up_to, 5, 8);

    Examples large = labelled_orderings(&test->arena, 14, 500, 0.1, &(Random){2});
    options = (RuleOptions){.backend = INFER_CPU, .jobs = 3, .is_quick = true};
    assert_succeeds(test, check_same_rules(&options, &large, &test->diag));
}

static void test_a_device_without_room_is_a_failure(void **state)
{
    Test *test = *state;
    for (size_t bytes = 1; bytes < 30000; bytes *= 3) {
        assert_false(check_rule_kernels(emulated_device_open(bytes, 1), NULL, 1, &test->diag));
        assert_contains(test->diag.message, "too little free memory");
    }
}

static void test_allowed_errors_choose_the_cheapest_rule(void **state)
{
    Test *test = *state;
    Examples examples = labelled_orderings(&test->arena, 8, 400, 0.05, &(Random){3});
    RuleOptions options = {.backend = INFER_CPU, .is_quick = true};
    RuleFrontier all;
    RuleFrontier within;
    assert_succeeds(test, infer_rules(&test->arena, &examples, NULL, &options, &all, &test->diag));
    options.limits_errors = true;
    options.allowed_errors = all.rules.items[1].errors + 1;
    assert_succeeds(test,
                    infer_rules(&test->arena, &examples, NULL, &options, &within, &test->diag));
    assert_int_equal(within.chosen->cost, all.rules.items[1].cost);
    assert_true(within.chosen->cost <= within.exact_up_to);
    options.allowed_errors = 0;
    assert_succeeds(test,
                    infer_rules(&test->arena, &examples, NULL, &options, &within, &test->diag));
    assert_null(within.chosen);
}

/* The rare clause is of no use but inside the OR, and there only with its partner. */
static void test_a_clause_that_is_poor_alone_is_found(void **state)
{
    Test *test = *state;
    OrderRule early = {.kind = ORDER_WITHIN, .firsts = SET('O'), .places = 9};
    OrderRule next = {.kind = ORDER_ADJACENT, .firsts = SET('C'), .seconds = SET('O')};
    OrderRule race = {.firsts = SET('L'), .seconds = SET('P')};
    OrderRule both = {.kind = ORDER_AND, .left = &early, .right = &next};
    OrderRule planted = {.kind = ORDER_OR, .left = &both, .right = &race};
    Random random = {7};
    Examples examples = {0};
    for (size_t i = 0; i < 1500; i++) {
        Ordering ordering = ordering_random(17, &random);
        const char *word = arena_string(&test->arena, ordering_text(&ordering).letters);
        bool wins = order_rule_matches(&planted, word);
        ExampleList *side = wins ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(&test->arena, side, (Example){.word = word});
    }
    RuleOptions options = {.backend = INFER_CPU, .is_quick = true, .work = 1e6};
    RuleFrontier frontier;
    assert_succeeds(test,
                    infer_rules(&test->arena, &examples, NULL, &options, &frontier, &test->diag));
    assert_int_equal(frontier.chosen->errors, 0);
    assert_int_equal(frontier.chosen->cost, 8);
}

static const OrderRule *random_rule(Arena *arena, size_t depth, Random *random)
{
    Ordering picks = ordering_random(5, random);
    OrderRule rule = {.kind = random_below(random, depth > 0 ? ORDER_OR + 1 : ORDER_AND),
                      .firsts = 1U << picks.step[0]};
    if (rule.kind >= ORDER_AND) {
        rule.left = random_rule(arena, depth - 1, random);
        rule.right = random_rule(arena, depth - 1, random);
    } else if (rule.kind == ORDER_RACE || random_chance(random, 0.6)) {
        rule.kind = ORDER_RACE;
        rule.firsts |= random_chance(random, 0.3) ? 1U << picks.step[2] : 0;
        rule.seconds = 1U << picks.step[1] | (random_chance(random, 0.3) ? 1U << picks.step[3] : 0);
    } else {
        rule.seconds = rule.kind == ORDER_ADJACENT ? 1U << picks.step[1] : 0;
        rule.places = 1 + picks.step[2] % 4;
        rule.is_negated = random_chance(random, 0.5);
    }
    return arena_copy(arena, &rule, 1, sizeof rule);
}

static void test_regex_negation_and_merging_keep_the_meaning(void **state)
{
    Test *test = *state;
    Arena *arena = &test->arena;
    Random random = {5};
    size_t shortened = 0;
    for (size_t trial = 0; trial < 1500; trial++) {
        const OrderRule *rule = random_rule(arena, 3, &random);
        const OrderRule *merged = order_rule_merged(arena, rule);
        const OrderRule *negated = order_rule_negated(arena, rule);
        shortened += order_rule_cost(merged) < order_rule_cost(rule);
        Pattern *pattern = pattern_compile(order_rule_regex(arena, rule), NO_POSITION, &test->diag);
        assert_succeeds(test, pattern);
        for (size_t i = 0; i < 20; i++) {
            Ordering ordering = ordering_random(5, &random);
            OrderingText word = ordering_text(&ordering);
            bool matches = order_rule_matches(rule, word.letters);
            assert_int_equal(pattern_matches(pattern, word.letters), matches);
            assert_int_equal(order_rule_matches(merged, word.letters), matches);
            assert_int_equal(order_rule_matches(negated, word.letters), !matches);
        }
        pattern_free(pattern);
    }
    assert_true(shortened > 20);
}

static void test_the_sentence_has_a_clause_to_a_line(void **state)
{
    Test *test = *state;
    OrderRule race = {.firsts = SET('A') | SET('R'), .seconds = SET('B') | SET('C') | SET('D')};
    OrderRule first = {.kind = ORDER_WITHIN, .is_negated = true, .firsts = SET('B'), .places = 1};
    OrderRule next = {.kind = ORDER_ADJACENT, .firsts = SET('C'), .seconds = SET('A')};
    OrderRule either = {.kind = ORDER_OR, .left = &next, .right = &first};
    OrderRule rule = {.kind = ORDER_AND, .left = &either, .right = &race};
    const char *names[ORDERING_MAX_LENGTH] = {"FREE"};
    assert_string_equal(order_rule_sentence(&test->arena, &rule, names),
                        "both:\n"
                        "- FREE (A) or R comes before B, C and D\n"
                        "- any of:\n"
                        "  - B does not come first\n"
                        "  - C comes directly before FREE (A)");
    assert_string_equal(order_rule_sentence(&test->arena, &either, NULL),
                        "B does not come first, or C comes directly before A");
    assert_string_equal(order_rule_regex(&test->arena, &rule), "(?=[^BCD]*[AR])(?=(?!B)|.*CA).*");
    assert_int_equal(order_rule_cost(&rule), 11);
}

static void test_planted_terms_are_recovered_with_their_effects(void **state)
{
    Test *test = *state;
    const OrderRule dear = {.firsts = SET('M') | SET('T'), .seconds = SET('E')};
    const OrderRule cheap = {.firsts = SET('B'), .seconds = SET('A')};
    Random random = {6};
    const char *words[900];
    double values[COUNT_OF(words)];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Ordering ordering = ordering_random(20, &random);
        words[i] = arena_string(&test->arena, ordering_text(&ordering).letters);
        values[i] = 1 + 0.3 * order_rule_matches(&dear, words[i]) -
                    0.1 * order_rule_matches(&cheap, words[i]) + 0.02 * random_fraction(&random);
    }
    TermModel model;
    RuleOptions options = {.backend = INFER_CPU, .is_quick = true};
    assert_succeeds(test, infer_terms(&test->arena, words, values, COUNT_OF(words), &options,
                                      &model, &test->diag));
    assert_int_equal(model.count, 2);
    assert_string_equal(order_rule_regex(&test->arena, model.terms[0].rule), "[^E]*[MT].*");
    assert_string_equal(order_rule_regex(&test->arena, model.terms[1].rule), "[^B]*A.*");
    assert_near(model.terms[0].effect, 0.3, 0.002);
    assert_near(model.terms[1].effect, 0.1, 0.002);
    assert_near(model.constant, 0.91, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_kernels_agree_with_plain_matching),
        TEST(test_the_proof_agrees_with_brute_force),
        TEST(test_backends_and_jobs_change_nothing),
        TEST(test_a_device_without_room_is_a_failure),
        TEST(test_allowed_errors_choose_the_cheapest_rule),
        TEST(test_a_clause_that_is_poor_alone_is_found),
        TEST(test_regex_negation_and_merging_keep_the_meaning),
        TEST(test_the_sentence_has_a_clause_to_a_line),
        TEST(test_planted_terms_are_recovered_with_their_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
