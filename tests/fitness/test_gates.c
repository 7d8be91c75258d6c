/* Verdicts on made-up scores, where the truth is known. */
#include <math.h>

#include "fitness/gates.h"
#include "tests/support/testing.h"

enum {
    METHOD_COUNT = 40,
    REPEAT_COUNT = 6,
    SIMULATIONS = 200,
};

/* A corpus that is all held out, on which the candidate starts as good as the incumbent. */
typedef struct {
    StagedMethod methods[METHOD_COUNT];
    uint32_t indices[METHOD_COUNT];
    CorpusSlice corpus;
    double before[METHOD_COUNT];
    double after[METHOD_COUNT];
    CandidateScores rows[ROW_FIRST + 1];
    Scores scores;
    VerdictTerms terms;
} Court;

static Court *court_new(Test *test, size_t group_size)
{
    Arena *arena = &test->arena;
    Court *court = ARENA_NEW(arena, Court, 1);
    for (uint32_t i = 0; i < METHOD_COUNT; i++) {
        court->methods[i] = (StagedMethod){
            .about = {.name = arena_format(arena, "m%u", i),
                      .source_name = arena_format(arena, "g%zu", i / group_size),
                      .weight = 1},
            .part = SPLIT_HOLDOUT,
        };
        court->indices[i] = i;
        court->before[i] = 100;
        court->after[i] = 100;
    }
    court->corpus = (CorpusSlice){
        .name = "a", .weight = 1, .count = METHOD_COUNT, .held_out_count = METHOD_COUNT};
    court->rows[ROW_DEFAULT] = (CandidateScores){.scores = court->before, .raw = court->before};
    court->rows[ROW_INCUMBENT] = court->rows[ROW_DEFAULT];
    court->rows[ROW_FIRST] = (CandidateScores){.scores = court->after, .raw = court->after};
    court->scores = (Scores){{court->methods, court->indices, METHOD_COUNT, &court->corpus, 1},
                             court->rows,
                             COUNT_OF(court->rows),
                             1};
    court->terms = (VerdictTerms){{1, 1.01, 1.05, 1.01, NAN}, .is_unseen = method_is_held_out};
    return court;
}

static void improve(Court *court, size_t count)
{
    for (size_t i = 0; i < count; i++)
        court->after[i] = 97;
}

static CorpusVerdict judge(const Court *court)
{
    return gates_verdict(&court->scores, ROW_FIRST, 0, &court->terms);
}

/* Gives the gate that decides. */
static Gate expect(const Court *court, Verdict expected, GateKind kind)
{
    CorpusVerdict verdict = judge(court);
    assert_string_equal(gate_names[verdict.gates[verdict.deciding].kind], gate_names[kind]);
    assert_string_equal(verdict_names[verdict.verdict], verdict_names[expected]);
    return verdict.gates[verdict.deciding];
}

#define expect_candidate(court) assert_int_equal(judge(court).verdict, VERDICT_CANDIDATE)

static void test_the_mean_must_clearly_improve(void **state)
{
    Court *court = court_new(*state, 1);
    expect(court, VERDICT_KEEP, GATE_MEAN);
    improve(court, 2);
    expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN);
    improve(court, 5);
    assert_true(expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN).has_few_changes);
    improve(court, 20);
    expect_candidate(court);
    court->terms.bounds.mean = 0.95;
    expect(court, VERDICT_KEEP, GATE_MEAN);
}

static void test_relatives_are_one_piece_of_evidence(void **state)
{
    Court *court = court_new(*state, 5);
    improve(court, 10);
    expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN);
    court = court_new(*state, 10);
    improve(court, METHOD_COUNT);
    assert_true(isnan(expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN).value));
}

static void test_each_gate_can_stop_a_good_mean(void **state)
{
    Court *court = court_new(*state, 1);
    improve(court, METHOD_COUNT);
    court->after[0] = 110;
    assert_near(expect(court, VERDICT_KEEP, GATE_P99).value, 1.1, 1e-12);

    court->after[0] = 104;
    expect_candidate(court);
    court->methods[0].about.weight = 30;
    expect(court, VERDICT_INCONCLUSIVE, GATE_TOTAL);
    court->methods[0].about.weight = 1;

    court->methods[0].is_hot = true;
    court->methods[1].is_hot = true;
    assert_string_equal(expect(court, VERDICT_KEEP, GATE_HOT).culprit, "m0");
    court->methods[0].is_hot = false;

    court->terms.worst = (WorstTarget){"arm", .ratio = 1.02};
    expect_candidate(court);
    court->terms.bounds.worst_target = 1.01;
    expect(court, VERDICT_KEEP, GATE_WORST_TARGET);
    court->terms.worst.failed_config = "x86";
    assert_string_equal(expect(court, VERDICT_KEEP, GATE_WORST_TARGET).culprit, "arm");
    court->terms.worst.ratio = 1;
    assert_string_equal(expect(court, VERDICT_INCONCLUSIVE, GATE_WORST_TARGET).culprit, "x86");

    court->after[0] = NAN;
    expect(court, VERDICT_KEEP, GATE_FAILURES);
}

static void test_zero_and_huge_scores_give_finite_intervals(void **state)
{
    Court *court = court_new(*state, 1);
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        court->before[i] = i % 2 == 0 ? 0 : 1.6e308;
        court->after[i] = court->before[i] / 2;
    }
    Intervals intervals = judge(court).intervals;
    assert_near(intervals.geomean.value, sqrt(0.5), 1e-6);
    assert_true(intervals.geomean.low < sqrt(0.5) && intervals.geomean.high > sqrt(0.5));
    assert_near(intervals.total.high, 0.5, 1e-6);
}

/* Scores that owe nothing to the ordering: `shared` of the noise moves a whole run at once. */
static CandidateScores noisy_row(Arena *arena, Random *random, double shared)
{
    double *mean = ARENA_NEW(arena, double, METHOD_COUNT);
    const double **repeats = ARENA_NEW(arena, const double *, REPEAT_COUNT);
    for (size_t repeat = 0; repeat < REPEAT_COUNT; repeat++) {
        double *scores = ARENA_NEW(arena, double, METHOD_COUNT);
        double luck = random_fraction(random);
        for (size_t i = 0; i < METHOD_COUNT; i++) {
            scores[i] = 100 + shared * luck + (1 - shared) * random_fraction(random);
            mean[i] += scores[i] / REPEAT_COUNT;
        }
        repeats[repeat] = scores;
    }
    return (CandidateScores){.scores = mean, .raw = mean, .repeats = repeats};
}

static size_t count_false_candidates(Test *test, double shared)
{
    Random random = {1};
    size_t count = 0;
    for (size_t i = 0; i < SIMULATIONS; i++) {
        Court *court = court_new(test, 2);
        court->scores.repeat_count = REPEAT_COUNT;
        court->rows[ROW_INCUMBENT] = noisy_row(&test->arena, &random, shared);
        court->rows[ROW_FIRST] = noisy_row(&test->arena, &random, shared);
        count += judge(court).verdict == VERDICT_CANDIDATE;
    }
    return count;
}

static void test_noise_is_rarely_a_candidate(void **state)
{
    assert_in_range(count_false_candidates(*state, 0), 0, SIMULATIONS / 20);
    assert_in_range(count_false_candidates(*state, 1), 0, SIMULATIONS / 20);
}

static void test_a_regression_counts_wherever_the_method_falls(void **state)
{
    Court *court = court_new(*state, 1);
    improve(court, METHOD_COUNT);
    court->methods[0].part = SPLIT_TRAIN;
    court->after[0] = 110;
    assert_string_equal(expect(court, VERDICT_KEEP, GATE_P99_OVERALL).culprit, "m0");
    court->after[0] = 104;
    expect_candidate(court);
    court->methods[0].about.weight = 1000;
    assert_string_equal(expect(court, VERDICT_KEEP, GATE_TOTAL_OVERALL).culprit, "m0");
}

static void test_a_repeated_body_proves_no_gain(void **state)
{
    Court *court = court_new(*state, 1);
    improve(court, 20);
    expect_candidate(court);
    for (size_t i = 1; i < 20; i++)
        court->methods[i].is_repeat = true;
    assert_int_equal(expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN).changed_groups, 1);
    assert_near(judge(court).intervals.geomean.value, sqrt(0.97), 1e-12);
}

/* Each look is at a new candidate whose scores are the incumbent's, give or take 1%. */
static size_t count_lucky_looks(Court *court, bool is_allowed_for)
{
    Random random = {3};
    size_t count = 0;
    for (size_t look = 1; look <= 300; look++) {
        for (size_t i = 0; i < METHOD_COUNT; i++)
            court->after[i] = 99 + 2 * random_fraction(&random);
        court->terms.look = is_allowed_for ? look : 1;
        count += judge(court).verdict == VERDICT_CANDIDATE;
    }
    return count;
}

static void test_many_looks_do_not_pass_by_luck(void **state)
{
    assert_in_range(count_lucky_looks(court_new(*state, 1), false), 2, 20);
    assert_in_range(count_lucky_looks(court_new(*state, 1), true), 0, 1);
}

static Rating rate(const Court *court)
{
    Objective objective = {.regression_cap = NAN};
    Arena arena = {0};
    Rating rating =
        gates_fitness(&arena, &court->scores, &objective, &court->terms.bounds, 2)[ROW_FIRST];
    arena_free(&arena);
    return rating;
}

static void test_the_search_prefers_a_gain_that_will_pass(void **state)
{
    Court *safe = court_new(*state, 1);
    improve(safe, METHOD_COUNT / 2);
    assert_near(rate(safe).fitness, sqrt(0.97), 1e-9);

    Court *bold = court_new(*state, 1);
    improve(bold, METHOD_COUNT);
    bold->after[0] = 110;
    assert_true(rate(bold).objective < rate(safe).objective);
    assert_true(rate(bold).fitness > rate(safe).fitness && rate(bold).fitness < 1);

    /* A near miss is a warning too, but less of one. */
    double past_the_bound = rate(bold).fitness;
    bold->after[0] = 104;
    assert_true(rate(bold).fitness < past_the_bound);
    assert_true(rate(bold).fitness > rate(bold).objective + 0.001);
    bold->terms.bounds.p99 = NAN;
    assert_near(rate(bold).fitness, rate(bold).objective, 1e-6);
    bold->methods[0].is_hot = true;
    assert_true(rate(bold).fitness > 0.9999);
}

/* Six groups that each gain or lose 3% by chance all gain once in 64 looks, with no spread. */
static void test_even_gains_need_more_groups_at_each_look(void **state)
{
    Court *court = court_new(*state, 1);
    improve(court, METHOD_COUNT);
    court->corpus.count = court->scores.methods.count = 6;
    court->terms.look = 1;
    expect_candidate(court);
    court->terms.look = 2;
    assert_true(expect(court, VERDICT_INCONCLUSIVE, GATE_MEAN).has_few_changes);
    court->corpus.count = court->scores.methods.count = 8;
    expect_candidate(court);
}

static void test_the_search_knows_that_every_corpus_must_gain(void **state)
{
    Court *court = court_new(*state, 1);
    size_t half = METHOD_COUNT / 2;
    CorpusSlice corpora[] = {{"a", 1, 0, half, half}, {"b", 1, half, half, half}};
    court->scores.methods.corpora = corpora;
    court->scores.methods.corpus_count = COUNT_OF(corpora);
    improve(court, half);
    assert_true(rate(court).objective < 0.99 && rate(court).fitness > 0.9999);
    improve(court, METHOD_COUNT);
    assert_near(rate(court).fitness, 0.97, 1e-9);
}

static void test_noise_alone_does_not_belie_stored_scores(void **state)
{
    Test *test = *state;
    Random random = {5};
    Court *courts[] = {court_new(test, 1), court_new(test, 1)};
    for (size_t i = 0; i < SIMULATIONS; i++) {
        for (size_t j = 0; j < COUNT_OF(courts); j++) {
            courts[j]->scores.repeat_count = REPEAT_COUNT;
            for (size_t row = 0; row <= ROW_FIRST; row++)
                courts[j]->rows[row] = noisy_row(&test->arena, &random, (double)(i % 2));
        }
        assert_false(repeats_disagree(&courts[0]->scores, &courts[1]->scores, 0));
    }
}

static void test_one_giant_method_counts_only_as_far_as_it_fails_the_total(void **state)
{
    Court *court = court_new(*state, 1);
    improve(court, METHOD_COUNT);
    court->methods[0].about.weight = 1e6;
    court->after[0] = 100.5;
    assert_near(rate(court).fitness, rate(court).objective, 1e-6);
    court->after[0] = 101.5;
    double just_past = rate(court).fitness;
    assert_true(just_past > 0.9999);
    court->after[0] = 104;
    assert_true(rate(court).fitness > just_past);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_mean_must_clearly_improve),
        TEST(test_relatives_are_one_piece_of_evidence),
        TEST(test_each_gate_can_stop_a_good_mean),
        TEST(test_zero_and_huge_scores_give_finite_intervals),
        TEST(test_noise_is_rarely_a_candidate),
        TEST(test_a_regression_counts_wherever_the_method_falls),
        TEST(test_a_repeated_body_proves_no_gain),
        TEST(test_many_looks_do_not_pass_by_luck),
        TEST(test_the_search_prefers_a_gain_that_will_pass),
        TEST(test_even_gains_need_more_groups_at_each_look),
        TEST(test_the_search_knows_that_every_corpus_must_gain),
        TEST(test_noise_alone_does_not_belie_stored_scores),
        TEST(test_one_giant_method_counts_only_as_far_as_it_fails_the_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
