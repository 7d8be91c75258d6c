/* `tune` and `confirm`, as a user runs them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fitness/split.h"
#include "tests/support/tuning.h"

#define QUICK "extended: off\nanalysis: {ablation: off, per_method: off}\n"
#define TUNE(test, config, ...)                                                               \
    succeeded((test), RUN((test), "tune", (config), "--db", test_path((test), "lsratune.db"), \
                          "--json", __VA_ARGS__))

static json_t *succeeded(Test *test, ProcessResult result)
{
    assert_status(result, 0);
    return test_json(test, result.output);
}

static const char *query(Test *test, const char *sql)
{
    return test_query(test, test_path(test, "lsratune.db"), sql);
}

/* One of the toy's methods. */
static const char *method_in(Test *test, SplitPart part)
{
    for (int i = 0;; i++) {
        const char *name = arena_format(&test->arena, "m%d", i);
        if (split_part_of(name) == part)
            return name;
    }
}

/* The setting that has a method in that part suffer from what helps the rest. */
static const char *victim_in(Test *test, SplitPart part)
{
    return arena_format(&test->arena, "VICTIM: %s", method_in(test, part));
}

static void test_a_run_stores_a_checked_winner_and_its_story(void **state)
{
    Test *test = *state;
    const char *config =
        kernels_config(test, "kernels", "extended: off\nfitness: {check_one_in: 10}\n");
    json_t *run = TUNE(test, config, "--budget", "100");
    assert_true(json_number_at(run, "evaluations") == 100);
    assert_true(json_number_at(run, "best.train") < 1);
    assert_string_equal(query(test, "SELECT count(*) FROM evaluations"), "100");
    assert_string_equal(query(test, "SELECT checked > 3, check_failures FROM runs"), "1|0");
    assert_string_equal(query(test, "SELECT DISTINCT part FROM method_scores ORDER BY 1"),
                        "holdout\ntrain");
    assert_string_equal(query(test, "SELECT ordering FROM ablation ORDER BY step DESC LIMIT 1"),
                        json_text_at(run, "best.ordering"));
    assert_string_equal(
        query(
            test,
            "SELECT max(abs(winner_score - incumbent_score - instructions - spills - reloads "
            "- folded - copies - resolution - saves) / incumbent_score) < 1e-9 FROM method_scores"),
        "1");
    assert_string_equal(
        query(test, "SELECT instr(ordering, 'M') < min(instr(ordering, 'N'), instr(ordering, 'P')) "
                    "FROM picks WHERE role = 'portable'"),
        "1");

    const char *held_out = query(test, "SELECT exp(avg(ln(winner_score / default_score))) FROM "
                                       "method_scores WHERE part = 'holdout'");
    assert_true(fabs(json_number_at(run, "best.holdout") - strtod(held_out, NULL)) < 1e-9);

    json_t *runs =
        succeeded(test, RUN(test, "runs", "--db", test_path(test, "lsratune.db"), "--json"));
    assert_string_equal(json_text_at(runs, "0.state"), "finished");
}

static void test_jobs_never_change_a_result(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(
        test, "kernels", "options: {loop-awareness: search}\nfitness: {racing: on}\n" QUICK);
    TUNE(test, config, "--budget", "120", "--jobs", "1");
    const char *other = test_path(test, "b.db");
    assert_status(RUN(test, "tune", config, "--budget", "120", "--jobs", "3", "--db", other), 0);
    assert_string_equal(test_dump(test, test_path(test, "lsratune.db")), test_dump(test, other));

    assert_string_equal(query(test, "SELECT DISTINCT options FROM evaluations ORDER BY 1"),
                        "\nloop-awareness=on");
    assert_string_equal(
        query(test, "SELECT min(fitness) > (SELECT fitness FROM picks WHERE role = 'winner') "
                    "FROM evaluations WHERE is_estimate"),
        "1");
}

static void test_a_cap_leaves_no_training_method_worse(void **state)
{
    Test *test = *state;
    static const char regressions[] =
        "SELECT max(winner_score / incumbent_score) > 1.01 FROM method_scores "
        "WHERE part = 'train' GROUP BY run ORDER BY run";
    const char *victim = victim_in(test, SPLIT_TRAIN);
    TUNE(test, toy_config(test, "free", victim, "gates: {p99: none}\n"), "--budget", "30");
    json_t *run =
        TUNE(test, toy_config(test, "capped", victim, "fitness: {regression_cap: 1.01}\n"),
             "--budget", "30");
    assert_true(json_number_at(run, "best.train") < 1);
    assert_string_equal(query(test, regressions), "1\n0");

    run = TUNE(test, toy_config(test, "penalised", victim, "fitness: {regression_penalty: 1000}\n"),
               "--budget", "30");
    assert_string_equal(json_text_at(run, "best.ordering"), "ABCDE");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += *text == '\n';
    return count;
}

static void test_the_search_runs_no_ordering_twice(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "LOG: log", "");
    json_t *run = TUNE(test, config, "--budget", "40");
    assert_string_equal(json_text_at(run, "verdict"), "candidate");
    /* The default is run twice on opening, to detect noise. The best two are run again to see that
     * their scores hold, and the winner once more for its verdict. */
    assert_int_equal(count_lines(test_read(test, test_path(test, "log"))), 41 + 3);

    const char *winner = arena_string(&test->arena, json_text_at(run, "best.ordering"));
    run = TUNE(test, config, "--budget", "40");
    assert_true(json_number_at(run, "run") == 2);
    assert_string_equal(json_text_at(run, "best.ordering"), winner);
    assert_int_equal(count_lines(test_read(test, test_path(test, "log"))), 44 + 2 + 3);
}

static void test_later_runs_start_from_earlier_winners(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "a toy's config", "", "");
    TUNE(test, config, "--budget", "3", "--start", "EDCBA");
    assert_string_equal(json_text_at(TUNE(test, config, "--budget", "4"), "best.ordering"),
                        "EDCBA");
    assert_string_not_equal(
        json_text_at(TUNE(test, config, "--budget", "4", "--cold"), "best.ordering"), "EDCBA");

    /* The stored command gives the same search in an empty database. */
    const char *command =
        query(test, "SELECT substr(command, length('lsratune ')) FROM runs WHERE id = 2");
    const char *line = arena_format(&test->arena, "\"$0\"%s --db \"$1\"", command);
    const char *other = test_path(test, "b.db");
    assert_status(test_run(test, (const char *[]){"sh", "-c", line, test_program(), other, NULL}),
                  0);
    assert_string_equal(test_query(test, other, "SELECT ordering FROM evaluations"),
                        query(test, "SELECT ordering FROM evaluations WHERE run = 2"));
}

static void test_a_crash_is_stored_and_never_wins(void **state)
{
    Test *test = *state;
    json_t *run =
        TUNE(test, toy_config(test, "toy", "CRASH: E", ""), "--budget", "40", "--start", "EDCBA");
    assert_int_not_equal(json_text_at(run, "best.ordering")[0], 'E');
    assert_contains(query(test, "SELECT failure FROM evaluations WHERE ordering = 'EDCBA'"),
                    "assertion failed");
    assert_string_equal(
        query(test, "SELECT count(train) FROM evaluations WHERE ordering LIKE 'E%'"), "0");
}

static void test_one_failed_method_outweighs_any_gain(void **state)
{
    Test *test = *state;
    const char *fragile = arena_format(&test->arena, "FRAGILE: %s", method_in(test, SPLIT_TRAIN));
    const char *config = toy_config(test, "toy", fragile, "");
    json_t *run = TUNE(test, config, "--budget", "2", "--start", "EDCBA");
    assert_string_equal(
        query(test, "SELECT failed, train < 1 FROM evaluations WHERE ordering = 'EDCBA'"), "1|1");
    assert_string_equal(json_text_at(run, "best.ordering"), "ABCDE");

    /* The sealed methods all gain, but the ordering is known to break another. */
    ProcessResult result =
        RUN(test, "confirm", config, "EDCBA", "--db", test_path(test, "lsratune.db"));
    assert_status(result, 1);
    assert_contains(result.output, "methods that fail");

    config = toy_config(test, "toy", fragile, "incumbent: EDCBA\n");
    result = RUN(test, "tune", config, "--budget", "2", "--db", test_path(test, "lsratune.db"));
    assert_contains(result.errors, "methods that fail under the incumbent");
}

static void test_scores_are_not_reused_after_an_unlisted_input_changes(void **state)
{
    Test *test = *state;
    const char *config = test_write(
        test, "hidden.yaml",
        arena_format(&test->arena,
                     "evaluator: command\n"
                     "command:\n"
                     "  run: [sh, -c, '\"$0\" \"$1\" $(cat compiler)', '%s', '{ordering}']\n"
                     "  letters: 5\n",
                     toy_program(test)));
    test_write(test, "compiler", "EDCBA");
    json_t *run = TUNE(test, config, "--budget", "2", "--start", "EDCBA");
    assert_string_equal(json_text_at(run, "best.ordering"), "EDCBA");
    test_write(test, "compiler", "ABCDE");
    run = TUNE(test, config, "--budget", "2", "--start", "EDCBA");
    assert_string_equal(json_text_at(run, "best.ordering"), "ABCDE");
}

static void test_a_small_corpus_beside_others_keeps_its_parts(void **state)
{
    Test *test = *state;
    test_write(test, "small.csv",
               arena_format(&test->arena, "method,score\n%s,1\n", method_in(test, SPLIT_SEALED)));
    test_write(test, "other.csv",
               arena_format(&test->arena, "method,score\n%s,1\n", method_in(test, SPLIT_TRAIN)));
    const char *config = test_write(test, "two.yaml",
                                    "evaluator: command\n"
                                    "command: {run: [cat, '{corpus}'], letters: 2}\n"
                                    "corpora: [small.csv, other.csv]\n");
    ProcessResult result = RUN(test, "tune", config, "--db", test_path(test, "lsratune.db"));
    assert_status(result, 0);
    assert_contains(result.errors, "small has no training method");
    assert_contains(result.errors, "other has no held-out method");

    /* Alone, it is all that there is to train on. */
    TUNE(test, config, "--corpus", test_path(test, "small.csv"));
    assert_string_equal(
        query(
            test,
            "SELECT train_methods, sealed_methods FROM corpora WHERE name = 'small' ORDER BY run"),
        "0|1\n1|0");
}

static void test_next_is_a_step_that_helps_or_nothing(void **state)
{
    Test *test = *state;
    const char *victim = victim_in(test, SPLIT_HOLDOUT);
    json_t *run = TUNE(test, toy_config(test, "toy", victim, "gates: {p99: none}\n"), "--budget",
                       "2", "--start", "EDCBA");
    assert_contains(json_text_at(run, "next"), "toy.yaml EDCBA");
    run = TUNE(test, toy_config(test, "toy", victim, ""), "--budget", "2", "--start", "EDCBA");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
    assert_true(json_is_null(json_at(run, "next")));
}

static void test_a_hot_method_reaches_the_verdict(void **state)
{
    Test *test = *state;
    const char *name = method_in(test, SPLIT_SEALED);
    const char *gates = arena_format(&test->arena, "gates: {p99: none, hot_methods: [%s]}\n", name);
    json_t *run = TUNE(test, toy_config(test, "toy", victim_in(test, SPLIT_SEALED), gates),
                       "--budget", "2", "--start", "EDCBA");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
    assert_contains(json_text_at(run, "reason"),
                    arena_format(&test->arena, "the hot method %s is 5.26%% worse", name));
}

/* Each set's figure is worked out again, from what `score` says of its members. */
static void test_a_set_of_orderings_gains_what_it_says(void **state)
{
    Test *test = *state;
    TUNE(test, kernels_config(test, "kernels", "extended: off\n"), "--budget", "60");
    assert_string_equal(query(test, "SELECT size FROM ordering_sets WHERE orderings LIKE "
                                    "'ABCDEFGHIJKLMNOPQ%'"),
                        "2\n3\n4");
    assert_string_equal(query(test,
                              "SELECT min(a.train > b.train) FROM ordering_sets AS a JOIN "
                              "ordering_sets AS b ON b.position = a.position + 1 AND b.size <= 4"),
                        "1");
    const char *members = test_write(
        test, "members", query(test, "SELECT orderings FROM ordering_sets WHERE size = 3"));
    const char *csv = test_path(test, "scores.csv");
    assert_status(
        RUN(test, "score", "corpus/linux-x64/kernels.lir", "--orderings", members, "--csv", csv),
        0);
    const char *import = arena_format(&test->arena, ".import --csv '%s' scores", csv);
    assert_status(
        test_run(test, (const char *[]){"sqlite3", test_path(test, "lsratune.db"), import, NULL}),
        0);
    const char *again = query(
        test, "SELECT exp(avg(ln(best))) FROM (SELECT min(ratio + 0) AS best FROM scores JOIN "
              "method_scores ON name = scores.method WHERE part = 'holdout' GROUP BY name)");
    assert_near(strtod(query(test, "SELECT holdout FROM ordering_sets WHERE size = 3"), NULL),
                strtod(again, NULL), 1e-9);
}

static void test_a_winner_that_needs_a_patch_has_a_portable_pick_with_its_own_verdict(void **state)
{
    Test *test = *state;
    json_t *run =
        TUNE(test, kernels_config(test, "kernels", QUICK "options: {loop-awareness: on}\n"),
             "--budget", "30");
    assert_true(json_is_true(json_at(run, "best.options.loop-awareness")));
    assert_true(json_is_false(json_at(run, "portable.options.loop-awareness")));
    assert_string_equal(query(test, "SELECT role FROM picks WHERE verdict NOT NULL"),
                        "portable\nwinner");

    static const char asserting[] =
        "SELECT count(*) > 0 FROM evaluations WHERE run = (SELECT max(id) FROM runs) "
        "AND instr(ordering, 'N') < min(instr(ordering, 'M'), instr(ordering, 'Q'))";
    assert_string_equal(query(test, asserting), "0");
    TUNE(test, kernels_config(test, "kernels", QUICK "portable: off\n"), "--budget", "30");
    assert_string_equal(query(test, asserting), "1");
}

static void test_an_ordering_that_would_assert_is_marked(void **state)
{
    Test *test = *state;
    const char *config =
        kernels_config(test, "kernels", QUICK "search: {precedences: [P before M]}\n");
    const char *database = test_path(test, "lsratune.db");
    assert_contains(RUN(test, "tune", config, "--db", database, "--budget", "3").output,
                    "asserts on an unpatched JIT");
    assert_contains(RUN(test, "confirm", config, "ABCDEFGHIJKLPMNOQ", "--db", database).output,
                    "would assert");
    assert_null(strstr(RUN(test, "confirm", config, "BACDEFGHIJKLMNOPQ", "--db", database).output,
                       "would assert"));
}

static void test_constraints_bind_the_winner_too(void **state)
{
    Test *test = *state;
    const char *config =
        toy_config(test, "toy", "", "incumbent: EDCBA\nsearch: {precedences: [A before E]}\n");
    json_t *run = TUNE(test, config, "--budget", "20");
    const char *winner = json_text_at(run, "best.ordering");
    assert_true(strchr(winner, 'A') < strchr(winner, 'E'));
    assert_string_equal(json_text_at(run, "verdict"), "keep");
}

/* No search would find the one ordering that this pattern allows, since it gives no hints. */
static void test_a_given_ordering_can_meet_a_narrow_pattern(void **state)
{
    Test *test = *state;
    const char *config = kernels_config(
        test, "narrow", QUICK "search: {pattern: '.*(?<=^HDGAECNIPLBOFKJMQ)|(*FAIL)'}\n");
    json_t *run = TUNE(test, config, "--start", "HDGAECNIPLBOFKJMQ", "--budget", "1");
    assert_string_equal(json_text_at(run, "best.ordering"), "HDGAECNIPLBOFKJMQ");
}

static void test_a_noisy_program_is_run_again(void **state)
{
    Test *test = *state;
    TUNE(test, toy_config(test, "toy", "NOISE: method, LOG: log", "fitness: {repeats: 2}\n"),
         "--budget", "8");
    assert_string_equal(query(test, "SELECT is_noisy FROM runs"), "1");
    assert_string_equal(query(test, "SELECT count(*) FROM measurements WHERE repeat < 2"), "16");
    /* Beside those and the two on opening: two runs of each finalist, and four for the verdict. */
    assert_true(count_lines(test_read(test, test_path(test, "log"))) >= 16 + 2 + 5 * 2 + 4);
}

static void test_the_second_stage_has_the_last_word(void **state)
{
    Test *test = *state;
    const char *second = arena_format(&test->arena,
                                      "second_stage:\n  evaluator: command\n  probes: 6\n"
                                      "  command: {run: ['%s', '{ordering}', ABCDE], letters: 5}\n",
                                      toy_program(test));
    json_t *run = TUNE(test, toy_config(test, "toy", "", second), "--budget", "30");
    assert_true(json_number_at(run, "agreement") == -1);
    assert_string_equal(json_text_at(run, "best.ordering"), "ABCDE");
    assert_string_equal(query(test, "SELECT stage FROM corpora"), "1\n2");

    second = arena_format(&test->arena,
                          QUICK "second_stage:\n  evaluator: command\n"
                                "  command: {run: ['%s', '{ordering}']}\n",
                          toy_program(test));
    run = TUNE(test, kernels_config(test, "kernels", second), "--budget", "30");
    assert_string_equal(json_text_at(run, "corpora.1.evaluator"), "command");
    assert_string_equal(json_text_at(run, "verdict"), "candidate");
}

static void test_each_corpus_is_gated_on_its_own(void **state)
{
    Test *test = *state;
    test_write(test, "forward", "ABCDE");
    test_write(test, "backward", "EDCBA");
    const char *config = test_write(
        test, "two.yaml",
        arena_format(
            &test->arena,
            "evaluator: command\n"
            "command:\n"
            "  run: [sh, -c, '\"$0\" \"$1\" $(cat \"$2\")', '%s', '{ordering}', '{corpus}']\n"
            "  letters: 5\n"
            "corpora: [forward, {path: backward, weight: 9}]\n",
            toy_program(test)));
    json_t *run = TUNE(test, config, "--budget", "5", "--start", "EDCBA");
    assert_string_equal(json_text_at(run, "best.ordering"), "EDCBA");
    assert_string_equal(json_text_at(run, "corpora.1.verdict"), "candidate");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
    assert_contains(json_text_at(run, "reason"), "on forward");
    double expected = pow(json_number_at(run, "corpora.0.ratio"), 0.1) *
                      pow(json_number_at(run, "corpora.1.ratio"), 0.9);
    assert_true(fabs(json_number_at(run, "best.holdout") - expected) < 1e-9);
}

static const char *config_with_victim(Test *test, SplitPart part)
{
    return toy_config(test, split_part_name(part), victim_in(test, part), "gates: {p99: 1.001}\n");
}

static void test_unseen_methods_judge_but_never_steer(void **state)
{
    Test *test = *state;
    const char *sealed = config_with_victim(test, SPLIT_SEALED);
    json_t *run = TUNE(test, config_with_victim(test, SPLIT_HOLDOUT), "--budget", "25", "--cold");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
    run = TUNE(test, sealed, "--budget", "25", "--cold");
    assert_string_equal(json_text_at(run, "verdict"), "candidate");
    assert_string_equal(query(test, "SELECT ordering, fitness FROM evaluations WHERE run = 1"),
                        query(test, "SELECT ordering, fitness FROM evaluations WHERE run = 2"));

    ProcessResult result =
        RUN(test, "confirm", sealed, "EDCBA", "--db", test_path(test, "lsratune.db"));
    assert_status(result, 1);
    assert_contains(result.output, "99th-percentile");
}

static void test_confirm_counts_its_looks(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "", "");
    const char *database = test_path(test, "lsratune.db");
    json_t *look =
        succeeded(test, RUN(test, "confirm", config, "edcba", "--db", database, "--json"));
    assert_string_equal(json_text_at(look, "verdict"), "candidate");
    assert_true(json_number_at(look, "consultations") == 1);
    ProcessResult result = RUN(test, "confirm", config, "ABCDE", "--db", database);
    assert_status(result, 1);
    assert_contains(result.output, "consulted 2 times");
    assert_string_equal(query(test, "SELECT count(*) FROM runs"), "0");
}

static void test_make_run_ends_with_the_answer(void **state)
{
    Test *test = *state;
    const char *config =
        kernels_config(test, "kernels", "analysis: {per_method: off}\nsearch: {budget: 60}\n");
    ProcessResult result = test_run(
        test, (const char *[]){"scripts/run.sh", test_program(), test->folder, config, NULL});
    assert_status(result, 0);
    assert_contains(result.output, query(test, "SELECT 'ordering   ' || ordering FROM winners"));
    assert_contains(result.output, query(test, "SELECT 'verdict    ' || verdict FROM winners"));
    assert_contains(result.output,
                    query(test, "SELECT printf('why        %s; that tells winners from losers in "
                                "%.0f%% of fresh orderings (guessing: %.0f%%', "
                                "rtrim(sentence, '.'), 100 * accuracy, 100 * majority) "
                                "FROM explanation_rules WHERE kind = 'winners' AND cost <= 5 "
                                "ORDER BY cost DESC LIMIT 1"));
    assert_contains(result.output,
                    query(test, "SELECT printf('whole rule: %.0f%%).', 100 * accuracy) "
                                "FROM explanation_rules WHERE kind = 'winners' AND chosen"));
    assert_null(strstr(result.output, "\n           "));
    assert_contains(result.output, "\npolicy     ");
    assert_contains(result.output, test_path(test, "report/index.html"));
    assert_null(strstr(result.output, "gate       "));
    result = RUN(test, "nightly", config, "--db", test_path(test, "lsratune.db"), "-o",
                 test_path(test, "report"), "--verbose");
    assert_contains(result.output, "\ngate       passed: no method fails");
    assert_contains(result.output,
                    query(test, "SELECT 'why        ' || replace(sentence, char(10), char(10) || "
                                "'           ') FROM explanation_rules WHERE kind = 'winners' "
                                "AND chosen ORDER BY run DESC LIMIT 1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_run_stores_a_checked_winner_and_its_story),
        TEST(test_jobs_never_change_a_result),
        TEST(test_a_cap_leaves_no_training_method_worse),
        TEST(test_the_search_runs_no_ordering_twice),
        TEST(test_later_runs_start_from_earlier_winners),
        TEST(test_a_crash_is_stored_and_never_wins),
        TEST(test_one_failed_method_outweighs_any_gain),
        TEST(test_scores_are_not_reused_after_an_unlisted_input_changes),
        TEST(test_a_small_corpus_beside_others_keeps_its_parts),
        TEST(test_next_is_a_step_that_helps_or_nothing),
        TEST(test_a_hot_method_reaches_the_verdict),
        TEST(test_a_set_of_orderings_gains_what_it_says),
        TEST(test_a_winner_that_needs_a_patch_has_a_portable_pick_with_its_own_verdict),
        TEST(test_an_ordering_that_would_assert_is_marked),
        TEST(test_constraints_bind_the_winner_too),
        TEST(test_a_given_ordering_can_meet_a_narrow_pattern),
        TEST(test_a_noisy_program_is_run_again),
        TEST(test_the_second_stage_has_the_last_word),
        TEST(test_each_corpus_is_gated_on_its_own),
        TEST(test_unseen_methods_judge_but_never_steer),
        TEST(test_confirm_counts_its_looks),
        TEST(test_make_run_ends_with_the_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
