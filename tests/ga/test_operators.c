#include <string.h>

#include "ga/ablation.h"
#include "ga/operators.h"
#include "tests/support/testing.h"

static Candidate parse(Test *test, const char *letters)
{
    Candidate candidate = {0};
    assert_succeeds(test, ordering_parse(letters, strlen(letters), NO_POSITION, &candidate.ordering,
                                         &test->diag));
    return candidate;
}

static void test_crossovers_give_the_worked_results(void **state)
{
    Candidate first = parse(*state, "ABCDEFGHI");
    Candidate second = parse(*state, "DEBAHGFIC");
    Ordering by_order = crossover_order(&first.ordering, &second.ordering, 3, 7);
    Ordering by_mapping = crossover_mapped(&first.ordering, &second.ordering, 3, 7);
    assert_string_equal(ordering_text(&by_order).letters, "BAHDEFGIC");
    assert_string_equal(ordering_text(&by_mapping).letters, "AHBDEFGIC");
}

static size_t plain_distance(const Ordering *left, const Ordering *right)
{
    size_t common[ORDERING_MAX_LENGTH + 1][ORDERING_MAX_LENGTH + 1] = {{0}};
    for (size_t i = 0; i < left->length; i++) {
        for (size_t j = 0; j < left->length; j++) {
            size_t without =
                common[i][j + 1] > common[i + 1][j] ? common[i][j + 1] : common[i + 1][j];
            common[i + 1][j + 1] = left->step[i] == right->step[j] ? common[i][j] + 1 : without;
        }
    }
    return left->length - common[left->length][left->length];
}

static void test_distance_agrees_with_the_plain_algorithm(void **state)
{
    (void)state;
    Random random = {5};
    for (size_t i = 0; i < 500; i++) {
        size_t length = 1 + i % ORDERING_MAX_LENGTH;
        Candidate left = {.ordering = ordering_random(length, &random), .toggles = 5};
        Candidate right = {.ordering = ordering_random(length, &random), .toggles = 6};
        assert_int_equal(candidate_distance(&left, &right),
                         plain_distance(&left.ordering, &right.ordering) + 2);
    }
}

/* F first gains 10, option 2 gains 3, and E before B gains 1. Counts its measurements. */
static bool measure(void *context, const Candidate *candidates, size_t count, double *fitness,
                    Diag *diag)
{
    (void)diag;
    *(size_t *)context += count;
    for (size_t i = 0; i < count; i++) {
        const Ordering *ordering = &candidates[i].ordering;
        fitness[i] = 100 - 10 * (ordering->step[0] == 5) - 3 * (candidates[i].toggles >> 2 & 1) -
                     (ordering_position(ordering, 4) < ordering_position(ordering, 1));
    }
    return true;
}

static void test_simplifying_undoes_idle_moves_and_tracing_ranks_the_rest(void **state)
{
    Test *test = *state;
    size_t measured = 0;
    FitnessOracle oracle = {measure, &measured};
    Candidate origin = parse(test, "ABCDEFGH");
    Candidate winner = parse(test, "FHGEDCBA");
    winner.toggles = 5;
    assert_true(ablation_simplify(&oracle, &(Constraints){0}, &origin, 1000, &winner, &test->diag));
    assert_int_equal(candidate_distance(&origin, &winner), 3);
    assert_int_equal(winner.toggles, 4);

    Ablation steps;
    assert_true(ablation_trace(&test->arena, &oracle, &origin, &winner, &steps, &test->diag));
    assert_int_equal(steps.count, 3);
    assert_int_equal(steps.items[0].letter, 5);
    assert_int_equal(steps.items[0].to, 0);
    assert_int_equal(steps.items[1].option, 2);
    assert_true(steps.items[2].fitness == 86);
    assert_memory_equal(&steps.items[2].result, &winner, sizeof winner);
}

static void test_simplifying_keeps_its_constraints_and_limit(void **state)
{
    Test *test = *state;
    size_t measured = 0;
    FitnessOracle oracle = {measure, &measured};
    Candidate origin = parse(test, "ABCDEFGH");
    Candidate winner = parse(test, "FHGEDCBA");
    Constraints constraints = {.pattern = ".*A"};
    assert_true(ablation_simplify(&oracle, &constraints, &origin, 20, &winner, &test->diag));
    assert_int_equal(measured, 20);
    assert_true(ablation_simplify(&oracle, &constraints, &origin, 1000, &winner, &test->diag));
    assert_int_equal(winner.ordering.step[7], 0);
    assert_int_equal(candidate_distance(&origin, &winner), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_crossovers_give_the_worked_results),
        TEST(test_distance_agrees_with_the_plain_algorithm),
        TEST(test_simplifying_undoes_idle_moves_and_tracing_ranks_the_rest),
        TEST(test_simplifying_keeps_its_constraints_and_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
