/* Alphabets, policy files, traits, and what the built-in policy gains. */
#include <math.h>

#include "fitness/batch.h"
#include "ir/corpus.h"
#include "lsra/candidate_text.h"
#include "lsra/orderings.h"
#include "lsra/policy_file.h"
#include "lsra/scan/features.h"
#include "lsra/traits.h"
#include "tests/support/allocator_checks.h"
#include "tests/support/testing.h"

static Candidate parsed(Test *test, const char *text)
{
    Candidate candidate = {0};
    assert_succeeds(test, candidate_parse_any(text, NO_POSITION, &candidate, &test->diag));
    return candidate;
}

static bool read_alphabet(Test *test, const char *text, Alphabet *out)
{
    const Setting *node = settings_parse(&test->arena, text, "config.yaml", &test->diag);
    assert_succeeds(test, node);
    return alphabet_read(node, out, &test->diag);
}

static void test_every_number_reads_back_from_its_decimal(void **state)
{
    (void)state;
    for (Number number = number_of(NUMBER_LEAST); number <= number_of(NUMBER_MOST); number++) {
        double decimal = number_decimal(number);
        assert_int_equal(number_of(decimal), number);
        assert_true(decimal >= NUMBER_LEAST && decimal <= NUMBER_MOST);
    }
    assert_near(number_decimal(number_of(-0.47)), -0.47, 0);
    assert_int_equal(number_of(-0.0), 0);
}

static void test_policies_read_back_from_lines_and_files(void **state)
{
    Test *test = *state;
    Random random = {1};
    for (int i = 0; i < 50; i++) {
        Candidate policy = i == 0 ? policy_builtin() : random_policy(&random);
        Candidate again = parsed(test, candidate_text(&policy).text);
        assert_memory_equal(&again, &policy, sizeof policy);
        const char *path = test_write(test, "p.yaml", policy_text(&test->arena, &policy, NULL));
        assert_succeeds(test, policy_read(&test->arena, path, &again, NULL, &test->diag));
        assert_memory_equal(&again, &policy, sizeof policy);
    }
}

static void test_users_heuristics_join_the_alphabet(void **state)
{
    Test *test = *state;
    Alphabet own;
    assert_succeeds(
        test,
        read_alphabet(test, "R: {name: MINE, cost: {opens_saved_register: 2, eviction: search}}",
                      &own));
    assert_string_equal(own.names['R' - 'A'], "MINE");
    assert_string_equal(candidate_text(&own.seed).text,
                        "RABCDEFGHIJKLMNOPQ,R.opens_saved_register=2,R.eviction=1");
    size_t free_count = 0;
    for (size_t i = 0; i < CANDIDATE_NUMBERS; i++)
        free_count += own.numbers.freedoms[i] != NUMBER_FIXED;
    assert_int_equal(free_count, 1);

    Alphabet extended = alphabet_extended(&own);
    assert_string_equal(extended.names['S' - 'A'], "CHEAPEST");
    assert_contains(candidate_text(&extended.seed).text, ",R.opens_saved_register=2,");
    assert_contains(candidate_text(&extended.seed).text, ",S.hints=");
    assert_true(alphabet_hash(&own) != alphabet_hash(&extended));

    Candidate plain = parsed(test, "HABCDEFGIJKLMNOPQ,loop-awareness=on");
    Candidate adopted = alphabet_adopt(&extended, &plain);
    adopted = candidate_canonical(&adopted);
    assert_string_equal(candidate_text(&adopted).text, "HABCDEFGIJKLMNOPQRS,loop-awareness=on");
}

static void test_bad_heuristics_get_their_line_and_a_remedy(void **state)
{
    static const struct {
        const char *text;
        size_t line;
        const char *help;
    } cases[] = {
        {"R:\n  cost:\n    busy: 1\n    evicton: 1\n", 4, "eviction"},
        {"R:\n  cost: {busy: serch}\n", 2, "a number, or search"},
        {"R:\n  cost: {busy: 1e-9}\n", 2, "scale"},
        {"R:\n  costs: {busy: 1}\n", 2, "cost"},
        {"R:\n  name: <b>\n  cost: {busy: 1}\n", 2, "letters, digits"},
        {"R: {cost: {}}\nT: {cost: {}}\n", 2, "use S"},
        {"R: {cost: {}}\nr: {cost: {}}\n", 2, "use S"},
        {"H: {cost: {}}\n", 1, "use R"},
        {"R: 1\nS: 1\nT: 1\nU: 1\nV: 1\n", 5, "remove one"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Alphabet alphabet;
        assert_false(read_alphabet(test, cases[i].text, &alphabet));
        assert_int_equal(test->diag.line, cases[i].line);
        assert_contains(test->diag.help, cases[i].help);
    }
}

static void test_only_plain_orderings_run_unpatched(void **state)
{
    static const struct {
        const char *text;
        bool runs;
    } cases[] = {
        {"HABCDEFGIJKLMPOQN", true},
        {"HABCDEFGIJKLMNOPQR,R.busy=1,move-cost=2", true}, /* nothing reads these */
        {"HABCDEFGIJKLMRNOPQ,R.hints=1", true},            /* nothing is free after M */
        {"HABCDEFGIJKLMRNOPQ,R.busy=1", false},
        {"HABCDEFGIJKLMNOPQ,store-placement=on", false},
        {"HABCDEFGIJKLNMOPQ", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Candidate candidate = parsed(*state, cases[i].text);
        assert_int_equal(candidate_runs_unpatched(&candidate), cases[i].runs);
    }
}

static void test_traits_take_a_policy_apart(void **state)
{
    Test *test = *state;
    Candidate base = parsed(test, "HABCDEFGIJKLMNOPQ");
    Candidate policy =
        parsed(test, "RABCDEFGHIJKLMNOPQ,loop-awareness=on,cold-share=2,R.busy=3,R.hints=4");
    static const char *const expected[][3] = {
        {"loop-awareness", "HABCDEFGIJKLMNOPQ,loop-awareness=on,cold-share=2",
         "RABCDEFGHIJKLMNOPQ,cold-share=2,R.busy=3,R.hints=4"},
        {"busy", "HABCDEFGIJKLMRNOPQ,R.busy=3",
         "RABCDEFGHIJKLMNOPQ,loop-awareness=on,cold-share=2,R.hints=4"},
        {"hints", "HARBCDEFGIJKLMNOPQ,R.hints=4",
         "RABCDEFGHIJKLMNOPQ,loop-awareness=on,cold-share=2,R.busy=3"},
    };
    Traits traits = traits_of(&test->arena, &policy, &base);
    assert_int_equal(traits.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(traits.items[i].name, expected[i][0]);
        assert_string_equal(candidate_text(&traits.items[i].alone).text, expected[i][1]);
        assert_string_equal(candidate_text(&traits.items[i].without).text, expected[i][2]);
    }
}

/* Each candidate's geometric mean over the first's, on a bundled corpus. */
static double *ratios_on(Test *test, const char *path, const Candidate *candidates, size_t count)
{
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, path, &corpus, &test->diag));
    double *ratios = ARENA_NEW(&test->arena, double, count);
    double *scores = ARENA_NEW(&test->arena, double, count);
    for (size_t method = 0; method < corpus.methods.count; method++) {
        Arena arena = {0};
        const Plan *plan = plan_build(&arena, &corpus.methods.items[method], &test->diag);
        assert_succeeds(test, plan);
        batch_score_candidates(plan, candidates, count, scores);
        for (size_t i = 0; i < count && scores[0] > 0; i++)
            ratios[i] += log(scores[i] / scores[0]) / (double)corpus.methods.count;
        arena_free(&arena);
    }
    for (size_t i = 0; i < count; i++)
        ratios[i] = exp(ratios[i]);
    return ratios;
}

static void test_the_built_in_policy_beats_the_published_orderings(void **state)
{
    static const char *const paths[] = {"corpus/linux-x64", "corpus/linux-arm",
                                        "corpus/windows-x86", "corpus/windows-arm64"};
    Candidate candidates[2 + PUBLISHED_ORDERING_COUNT] = {
        {.ordering = ordering_default(HEURISTIC_COUNT)}, policy_builtin()};
    for (size_t i = 0; i < PUBLISHED_ORDERING_COUNT; i++)
        candidates[2 + i].ordering = published_ordering(i).ordering;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const double *ratios = ratios_on(*state, paths[i], candidates, COUNT_OF(candidates));
        for (size_t other = 0; other < COUNT_OF(candidates); other++)
            assert_true(other == 1 || ratios[1] < ratios[other] - 0.005);
    }
}

static void test_each_feature_changes_some_allocation(void **state)
{
    Test *test = *state;
    Candidate candidates[1 + MAX_FEATURES] = {policy_builtin()};
    option_set(&candidates[0], OPTION_RESOLUTION_CLEANUP, false);
    for (size_t feature = 0; feature < feature_count(); feature++) {
        candidates[1 + feature] = candidates[0];
        candidates[1 + feature].numbers[weight_index(HEURISTIC_COUNT, feature)] = number_of(-100);
    }
    const double *ratios = ratios_on(test, "corpus/windows-x86", candidates, 1 + feature_count());
    for (size_t feature = 0; feature < feature_count(); feature++) {
        if (!(fabs(ratios[1 + feature] - 1) > 0))
            FAIL("%s does nothing", feature_name(feature).text);
    }
}

static void test_alloc_takes_a_policy(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "mine.policy.yaml",
                                  "ordering: RABCDEFGHIJKLMNOPQ\n"
                                  "heuristics: {R: {name: MINE, cost: {eviction: 1, hints: 1}}}\n");
    ProcessResult result =
        RUN(test, "alloc", "linux-x64", "--method", "motivating_case", "--policy", path, "--trace");
    assert_status(result, 0);
    assert_contains(result.output, " by R MINE");
    assert_status(RUN(test, "alloc", "linux-x64", "--method", "motivating_case", "--policy", path,
                      "--ordering", "ABCDEFGHIJKLMNOPQ"),
                  2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_number_reads_back_from_its_decimal),
        TEST(test_policies_read_back_from_lines_and_files),
        TEST(test_users_heuristics_join_the_alphabet),
        TEST(test_bad_heuristics_get_their_line_and_a_remedy),
        TEST(test_only_plain_orderings_run_unpatched),
        TEST(test_traits_take_a_policy_apart),
        TEST(test_the_built_in_policy_beats_the_published_orderings),
        TEST(test_each_feature_changes_some_allocation),
        TEST(test_alloc_takes_a_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
