#include <math.h>
#include <string.h>

#include "base/key_table.h"
#include "base/statistics.h"
#include "ga/forecast.h"
#include "ga/numbers.h"
#include "ga/search.h"
#include "lsra/orderings.h"
#include "tests/support/testing.h"

typedef double FitnessFunction(const Candidate *candidate);

typedef struct {
    SearchStatus status;
    ARRAY(Candidate) asked;
} Outcome;

/* Weighted inversions against the reversed alphabet, with option 1 wanted on. */
static double disorder(const Candidate *candidate)
{
    const Ordering *ordering = &candidate->ordering;
    double sum = (candidate->toggles & 2) != 0 ? 0 : 3;
    for (size_t later = 1; later < ordering->length; later++) {
        for (size_t earlier = 0; earlier < later; earlier++) {
            if (ordering->step[earlier] < ordering->step[later])
                sum += 1 + sqrt(ordering->step[earlier] * 26 + ordering->step[later]);
        }
    }
    return sum;
}

static double flat(const Candidate *candidate)
{
    (void)candidate;
    return 1;
}

static double failing(const Candidate *candidate)
{
    return candidate->ordering.step[0] == 2 ? disorder(candidate) : nan("");
}

static Candidate canonical(const Candidate *candidate)
{
    return (Candidate){.ordering = ordering_canonical(&candidate->ordering),
                       .toggles = candidate->toggles};
}

static SearchSettings settings_for(Strategy strategy, size_t budget)
{
    SearchSettings settings = search_settings_default();
    settings.strategy = strategy;
    settings.budget = budget;
    return settings;
}

/* Runs a search to its end, and checks that nothing equivalent is asked twice. */
static Outcome run(Test *test, SearchProblem problem, const SearchSettings *settings,
                   FitnessFunction *function)
{
    Search *search = search_new(&problem, settings, &test->diag);
    assert_succeeds(test, search);
    Outcome outcome = {0};
    KeyTable seen = {.arena = &test->arena};
    for (SearchBatch batch; (batch = search_ask(search)).count > 0;) {
        double *fitness = ARENA_NEW(&test->arena, double, batch.count);
        for (size_t i = 0; i < batch.count; i++) {
            const Candidate *asked = &batch.candidates[i];
            Candidate key = problem.canonical != NULL ? problem.canonical(asked) : *asked;
            assert_int_equal(key_table_add(&seen, &key, sizeof key), outcome.asked.count);
            ARRAY_PUSH(&test->arena, &outcome.asked, *asked);
            fitness[i] = function(asked);
        }
        search_tell(search, fitness);
    }
    outcome.status = search_status(search);
    assert_int_equal(outcome.status.evaluations, outcome.asked.count);
    search_free(search);
    return outcome;
}

static void test_a_seed_decides_what_is_asked(void **state)
{
    Test *test = *state;
    SearchProblem problem = {.letter_count = 17, .canonical = canonical};
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 333);
        Outcome first = run(test, problem, &settings, disorder);
        Outcome again = run(test, problem, &settings, disorder);
        settings.seed++;
        Outcome other = run(test, problem, &settings, disorder);
        assert_int_equal(first.status.state, SEARCH_SPENT_BUDGET);
        assert_int_equal(first.asked.count, 333);
        assert_memory_equal(first.asked.items, again.asked.items, 333 * sizeof(Candidate));
        assert_memory_not_equal(first.asked.items, other.asked.items, 333 * sizeof(Candidate));
    }
}

static void test_ga_and_local_find_the_optimum_and_its_option(void **state)
{
    Test *test = *state;
    SearchProblem problem = {.letter_count = 12, .toggles = 1, .free_toggles = 6};
    const Strategy strategies[] = {STRATEGY_GA, STRATEGY_LOCAL};
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        SearchSettings settings = settings_for(strategies[i], 1500);
        Outcome outcome = run(test, problem, &settings, disorder);
        assert_string_equal(ordering_text(&outcome.status.best.ordering).letters, "LKJIHGFEDCBA");
        assert_int_equal(outcome.status.best.toggles, 3);
        for (size_t asked = 0; asked < outcome.asked.count; asked++)
            assert_int_equal(outcome.asked.items[asked].toggles & ~6, 1);
    }
}

static void test_ga_beats_article_which_beats_random(void **state)
{
    Test *test = *state;
    double best[STRATEGY_COUNT];
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 800);
        best[strategy] =
            run(test, (SearchProblem){.letter_count = 20}, &settings, disorder).status.best_fitness;
    }
    assert_true(best[STRATEGY_GA] < best[STRATEGY_ARTICLE]);
    assert_true(best[STRATEGY_ARTICLE] < best[STRATEGY_RANDOM]);
}

static void test_the_forecast_prefers_what_resembles_good_trials(void **state)
{
    Test *test = *state;
    Ledger ledger = {.arena = &test->arena, .budget = 60, .seen = {.arena = &test->arena}};
    assert_true(space_open(&ledger.space, &(SearchProblem){.letter_count = 26}, &(Constraints){0},
                           &ledger.random, &test->diag));
    ledger_offer_random(&ledger, 60);
    double fitness[60];
    for (size_t i = 0; i < 60; i++)
        fitness[i] = disorder(&ledger.trials.items[i].asked);
    ledger_record(&ledger, fitness);
    space_close(&ledger.space);

    Forecast *forecast = forecast_new(&test->arena, 26);
    forecast_fit(forecast, &ledger, &(Population){0});
    double doubts[200];
    double truths[200];
    for (size_t i = 0; i < 200; i++) {
        Candidate unseen = {.ordering = ordering_random(26, &ledger.random)};
        doubts[i] = -forecast_promise(forecast, &unseen);
        truths[i] = disorder(&unseen);
    }
    assert_true(rank_correlation(doubts, truths, 200) > 0.7);
}

static void test_tiny_alphabets_are_exhausted(void **state)
{
    Test *test = *state;
    size_t orderings = 1;
    for (size_t letters = 1; letters <= 4; letters++) {
        orderings *= letters;
        for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
            SearchSettings settings = settings_for(strategy, 1000);
            SearchProblem problem = {.letter_count = letters, .free_toggles = 2};
            Outcome outcome = run(test, problem, &settings, disorder);
            assert_int_equal(outcome.status.state, SEARCH_EXHAUSTED);
            assert_int_equal(outcome.asked.count, 2 * orderings);
        }
    }
}

static void test_seeds_come_first(void **state)
{
    Test *test = *state;
    Candidate seeds[] = {{.ordering = ordering_default(17)},
                         {.ordering = published_ordering(0).ordering}};
    SearchProblem problem = {.letter_count = 17, .seeds = seeds, .seed_count = 2};
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 2);
        assert_memory_equal(run(test, problem, &settings, flat).asked.items, seeds, sizeof seeds);
    }
}

static void test_stagnation_ends_a_search(void **state)
{
    Test *test = *state;
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 100000);
        settings.stagnation = 100;
        Outcome outcome = run(test, (SearchProblem){.letter_count = 9}, &settings, flat);
        assert_int_equal(outcome.status.state, SEARCH_STAGNATED);
        assert_in_range(outcome.asked.count, 100, 1000);
    }
}

static void test_polish_leaves_no_better_insertion(void **state)
{
    Test *test = *state;
    SearchSettings settings = settings_for(STRATEGY_GA, 100000);
    settings.stagnation = 1;
    Outcome outcome = run(test, (SearchProblem){.letter_count = 10}, &settings, disorder);
    assert_int_equal(outcome.status.state, SEARCH_STAGNATED);
    for (size_t move = 0; move < 100; move++) {
        Candidate neighbour = outcome.status.best;
        ordering_move(&neighbour.ordering, move / 10, move % 10);
        assert_true(disorder(&neighbour) >= outcome.status.best_fitness);
    }
}

static void test_ga_restarts_when_stalled(void **state)
{
    Test *test = *state;
    SearchSettings settings = settings_for(STRATEGY_GA, 600);
    SearchProblem problem = {.letter_count = 9};
    settings.restart_after = 3;
    assert_true(run(test, problem, &settings, flat).status.restarts > 0);
    settings.restart_after = 0;
    assert_int_equal(run(test, problem, &settings, flat).status.restarts, 0);
}

static void test_a_failed_candidate_never_wins(void **state)
{
    Test *test = *state;
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 300);
        Outcome outcome = run(test, (SearchProblem){.letter_count = 9}, &settings, failing);
        assert_int_equal(outcome.status.best.ordering.step[0], 2);
    }
}

static void test_constraints_hold_for_all_that_is_asked(void **state)
{
    Test *test = *state;
    SearchProblem problem = {.letter_count = 17, .canonical = canonical};
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        SearchSettings settings = settings_for(strategy, 200);
        assert_true(constraints_require(&settings.constraints, 'P' - 'A', 'B' - 'A'));
        settings.constraints.pattern = "(?=.*KF)EHCGJI.*";
        Outcome outcome = run(test, problem, &settings, disorder);
        assert_int_equal(outcome.asked.count, 200);
        for (size_t i = 0; i < outcome.asked.count; i++) {
            OrderingText text = ordering_text(&outcome.asked.items[i].ordering);
            assert_memory_equal(text.letters, "EHCGJI", 6);
            assert_contains(text.letters, "KF");
            assert_true(strchr(text.letters, 'P') < strchr(text.letters, 'B'));
        }
    }
}

static void test_a_tight_pattern_is_exhausted(void **state)
{
    Test *test = *state;
    SearchSettings settings = settings_for(STRATEGY_GA, 200);
    settings.constraints.pattern = "QPONMLKJIHGFED...";
    Outcome outcome = run(test, (SearchProblem){.letter_count = 17}, &settings, disorder);
    assert_int_equal(outcome.status.state, SEARCH_EXHAUSTED);
    assert_int_equal(outcome.asked.count, 6);
}

static void test_an_impossible_pattern_is_refused(void **state)
{
    Test *test = *state;
    SearchSettings settings = search_settings_default();
    settings.constraints.pattern = "B.*A";
    assert_true(constraints_require(&settings.constraints, 0, 1));
    assert_null(search_new(&(SearchProblem){.letter_count = 5}, &settings, &test->diag));
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    assert_contains(test->diag.message, "found no ordering");
}

enum {
    FREE_NUMBERS = 12,
};

/* Least where the even numbers are 4, the odd ones -1, and C comes first. */
static double distance_from_goal(const Candidate *candidate)
{
    double sum = 0.1 * (double)ordering_position(&candidate->ordering, 'C' - 'A');
    for (size_t i = 0; i < FREE_NUMBERS; i++) {
        double value = number_value(candidate->numbers[i]);
        sum += pow(i % 2 == 0 ? log(value / 4) : value + 1, 2);
    }
    return sum;
}

static void test_numbers_are_searched_beside_the_ordering(void **state)
{
    Test *test = *state;
    NumberSpace numbers = {.values[FREE_NUMBERS] = number_of(7)};
    for (size_t i = 0; i < FREE_NUMBERS; i++) {
        numbers.values[i] = number_of(1);
        numbers.freedoms[i] = i % 2 == 0 ? NUMBER_POSITIVE : NUMBER_SIGNED;
    }
    SearchProblem problem = {.letter_count = 6, .numbers = &numbers};
    SearchSettings settings = search_settings_default();
    settings.budget = 800;
    Search *search = search_new(&problem, &settings, &test->diag);
    assert_succeeds(test, search);
    for (SearchBatch batch; (batch = search_ask(search)).count > 0;) {
        double *fitness = ARENA_NEW(&test->arena, double, batch.count);
        for (size_t i = 0; i < batch.count; i++) {
            assert_int_equal(batch.candidates[i].numbers[FREE_NUMBERS], number_of(7));
            fitness[i] = distance_from_goal(&batch.candidates[i]);
            assert_true(isfinite(fitness[i]));
        }
        search_tell(search, fitness);
    }
    SearchStatus status = search_status(search);
    search_free(search);
    assert_near(status.best_fitness, 0, 0.099); /* from 35 */
}

/* The one number acts only while F comes first. */
static Candidate clear_idle_number(const Candidate *candidate)
{
    Candidate canonical = *candidate;
    canonical.numbers[0] = candidate->ordering.step[0] == 'F' - 'A' ? candidate->numbers[0] : 0;
    return canonical;
}

static void test_a_number_is_tuned_although_it_starts_out_harmful(void **state)
{
    Test *test = *state;
    NumberSpace numbers = {{number_of(1)}, {NUMBER_POSITIVE}};
    Candidate seeds[12];
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        seeds[i] = (Candidate){.ordering = ordering_random(6, &random)};
        size_t position = ordering_position(&seeds[i].ordering, 'F' - 'A');
        ordering_move(&seeds[i].ordering, position, i == 0 ? 0 : 5);
    }
    SearchProblem problem = {.letter_count = 6,
                             .numbers = &numbers,
                             .canonical = clear_idle_number,
                             .seeds = seeds,
                             .seed_count = COUNT_OF(seeds)};
    SearchSettings settings = search_settings_default();
    settings.budget = 100;
    Search *search = search_new(&problem, &settings, &test->diag);
    assert_succeeds(test, search);
    for (SearchBatch batch; (batch = search_ask(search)).count > 0;) {
        double *fitness = ARENA_NEW(&test->arena, double, batch.count);
        for (size_t i = 0; i < batch.count; i++) {
            const Candidate *candidate = &batch.candidates[i];
            double value = number_value(candidate->numbers[0]);
            fitness[i] = value == 0 ? 2 - 0.01 * candidate->ordering.step[1] : 10 / value;
        }
        search_tell(search, fitness);
    }
    SearchStatus status = search_status(search);
    search_free(search);
    assert_true(status.best_fitness < 1);
}

static void test_twins_are_mutated_in_opposite_directions(void **state)
{
    (void)state;
    NumberSpace numbers = {{number_of(2), number_of(-3)}, {NUMBER_POSITIVE, NUMBER_SIGNED}};
    Candidate twins[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        number_space_apply(&numbers, &twins[i]);
        mutate_numbers(&numbers, &twins[i], i == 0 ? 1 : -1, &(Random){5});
    }
    assert_true(twins[0].numbers[0] != twins[1].numbers[0]);
    crossover_numbers(&numbers, &twins[0], &twins[1]);
    assert_near(number_value(twins[0].numbers[0]), 2, 0.03);
    assert_near(number_value(twins[0].numbers[1]), -3, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_numbers_are_searched_beside_the_ordering),
        TEST(test_a_number_is_tuned_although_it_starts_out_harmful),
        TEST(test_twins_are_mutated_in_opposite_directions),
        TEST(test_a_seed_decides_what_is_asked),
        TEST(test_ga_and_local_find_the_optimum_and_its_option),
        TEST(test_ga_beats_article_which_beats_random),
        TEST(test_the_forecast_prefers_what_resembles_good_trials),
        TEST(test_tiny_alphabets_are_exhausted),
        TEST(test_seeds_come_first),
        TEST(test_stagnation_ends_a_search),
        TEST(test_polish_leaves_no_better_insertion),
        TEST(test_ga_restarts_when_stalled),
        TEST(test_a_failed_candidate_never_wins),
        TEST(test_constraints_hold_for_all_that_is_asked),
        TEST(test_a_tight_pattern_is_exhausted),
        TEST(test_an_impossible_pattern_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
