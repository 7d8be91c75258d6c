/* Verdicts on made-up scores, where the truth is known. */
#include <math.h>

#include "base/text.h"
#include "tests/support/tuning.h"
#include "tune/judge/verdict.h"
#include "tune/measure/bootstrap.h"

enum {
    METHOD_COUNT = 40,
    BOUT_COUNT = 6,
    SIMULATIONS = 200,
};

/* A corpus that is all held out, on which the challenger starts as good as the incumbent. */
typedef struct {
    Config *config;
    Evaluator evaluator;
    Workload workload;
    double before[METHOD_COUNT];
    double after[METHOD_COUNT];
    Trial trial;
    Trial hot;
    Challenge challenge;
    Hearing hearing;
} Court;

static Court *court_new(Test *test, size_t group_size)
{
    Arena *arena = &test->arena;
    Court *court = ARENA_NEW(arena, Court, 1);
    court->config = config_parse(arena, "corpora: [a]\n", "a.yaml", &test->diag);
    assert_succeeds(test, court->config);
    Workload *workload = &court->workload;
    *workload = (Workload){.config = court->config, .stage = &court->config->first};
    ARRAY_PUSH(arena, &workload->suites,
               (Suite){.config = court->config->first.corpora.items,
                       .method_count = METHOD_COUNT,
                       .evaluator = &court->evaluator});
    workload->holdout = (Sample){ARENA_NEW(arena, uint32_t, METHOD_COUNT), METHOD_COUNT};
    for (uint32_t i = 0; i < METHOD_COUNT; i++) {
        ARRAY_PUSH(arena, &workload->methods,
                   (ScoredMethod){.name = arena_format(arena, "m%u", i),
                                  .source_name = arena_format(arena, "g%zu", i / group_size),
                                  .weight = 1});
        workload->holdout.methods[i] = i;
        court->before[i] = 100;
        court->after[i] = 100;
    }
    court->trial = (Trial){workload->holdout, .mean = {court->before, court->before, court->after}};
    ARRAY_PUSH(arena, &court->trial.bouts, court->trial.mean);
    court->challenge = (Challenge){workload, .challenger = court->config->incumbent};
    ordering_move(&court->challenge.challenger.ordering, 0, 1);
    court->hearing = (Hearing){&court->challenge, &court->trial, .hot = &court->hot};
    return court;
}

static void improve(Court *court, size_t count)
{
    for (size_t i = 0; i < count; i++)
        court->after[i] = 97;
}

static Verdict judge(Test *test, const Court *court)
{
    RunResults results = {0};
    return verdict_reach(&test->arena, &court->hearing, 1, 1, &results);
}

static void expect(Test *test, const Court *court, const char *name, const char *reason)
{
    Verdict verdict = judge(test, court);
    assert_contains(verdict.reason, reason);
    assert_string_equal(verdict.name, name);
}

static void test_the_mean_must_clearly_improve(void **state)
{
    Test *test = *state;
    Court *court = court_new(test, 1);
    expect(test, court, VERDICT_KEEP, "the geometric mean is unchanged");
    improve(court, 2);
    expect(test, court, VERDICT_INCONCLUSIVE, "geometric mean");
    improve(court, 5);
    expect(test, court, VERDICT_INCONCLUSIVE, "only 5 groups");
    improve(court, 20);
    expect(test, court, VERDICT_CANDIDATE, "within every gate");
    court->config->gates.mean = 0.95;
    expect(test, court, VERDICT_KEEP, "limit: 5.00% better");
    court->challenge.challenger = court->config->incumbent;
    expect(test, court, VERDICT_KEEP, "nothing better");
}

static void test_clones_are_one_piece_of_evidence(void **state)
{
    Test *test = *state;
    Court *court = court_new(test, 5);
    improve(court, 10);
    expect(test, court, VERDICT_INCONCLUSIVE, "geometric mean");
    court = court_new(test, 10);
    improve(court, METHOD_COUNT);
    expect(test, court, VERDICT_INCONCLUSIVE, "too few unseen methods");
}

static void test_each_gate_can_stop_a_good_mean(void **state)
{
    Test *test = *state;
    Court *court = court_new(test, 1);
    improve(court, METHOD_COUNT);
    court->after[0] = 110;
    expect(test, court, VERDICT_KEEP, "the 99th-percentile method is 10.00% worse");

    court->after[0] = 104;
    expect(test, court, VERDICT_CANDIDATE, "");
    court->workload.methods.items[0].weight = 1000;
    expect(test, court, VERDICT_INCONCLUSIVE, "weighted total");
    court->workload.methods.items[0].weight = 1;

    court->hot = court->trial;
    expect(test, court, VERDICT_KEEP, "the hot method m0 is 4.00% worse");
    court->hot = (Trial){0};

    court->hearing.worst_config = "arm";
    court->hearing.worst_ratio = 1.02;
    expect(test, court, VERDICT_CANDIDATE, "");
    court->config->gates.worst_target = 1.01;
    expect(test, court, VERDICT_KEEP, "on arm");

    court->after[0] = NAN;
    expect(test, court, VERDICT_KEEP, "methods that fail");
}

static void test_zero_and_huge_scores_give_finite_intervals(void **state)
{
    Court *court = court_new(*state, 1);
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        court->before[i] = i % 2 == 0 ? 0 : 1.6e308;
        court->after[i] = court->before[i] / 2;
    }
    PairedScores scores = {court->workload.methods.items, court->trial.sample.methods, METHOD_COUNT,
                           court->before, court->after};
    PairedEstimates estimates = bootstrap_compare(&scores);
    assert_near(estimates.geomean.value, sqrt(0.5), 1e-6);
    assert_true(estimates.geomean.low < sqrt(0.5) && estimates.geomean.high > sqrt(0.5));
    assert_near(estimates.total.high, 0.5, 1e-6);
}

/* Scores that owe nothing to the ordering: `shared` of the noise moves a whole run at once. */
static const double *noisy_run(Arena *arena, Random *random, double shared, double *mean)
{
    double *scores = ARENA_NEW(arena, double, METHOD_COUNT);
    double luck = random_fraction(random);
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        scores[i] = 100 + shared * luck + (1 - shared) * random_fraction(random);
        mean[i] += scores[i] / BOUT_COUNT;
    }
    return scores;
}

static size_t count_false_candidates(Test *test, double shared)
{
    Random random = {1};
    size_t count = 0;
    for (size_t i = 0; i < SIMULATIONS; i++) {
        Court *court = court_new(test, 2);
        double *before = ARENA_NEW(&test->arena, double, METHOD_COUNT);
        double *after = ARENA_NEW(&test->arena, double, METHOD_COUNT);
        court->trial = (Trial){court->trial.sample, .mean = {before, before, after}};
        for (size_t j = 0; j < BOUT_COUNT; j++) {
            Bout bout = {.incumbent = noisy_run(&test->arena, &random, shared, before)};
            bout.challenger = noisy_run(&test->arena, &random, shared, after);
            ARRAY_PUSH(&test->arena, &court->trial.bouts, bout);
        }
        count += text_equals(judge(test, court).name, VERDICT_CANDIDATE);
    }
    return count;
}

static void test_noise_is_rarely_a_candidate(void **state)
{
    assert_in_range(count_false_candidates(*state, 0), 0, SIMULATIONS / 20);
    assert_in_range(count_false_candidates(*state, 1), 0, SIMULATIONS / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_mean_must_clearly_improve),
        TEST(test_clones_are_one_piece_of_evidence),
        TEST(test_each_gate_can_stop_a_good_mean),
        TEST(test_zero_and_huge_scores_give_finite_intervals),
        TEST(test_noise_is_rarely_a_candidate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
