/* Inputs that tempt a run into a false verdict. Each folder of tests/data/verdicts holds one. */
#include <string.h>

#include "base/files.h"
#include "tests/support/tuning.h"

/* Runs a script in the scratch folder, which gains the case's files. The program is "$L". */
static ProcessResult run_case(Test *test, const char *name, const char *script)
{
    Arena *arena = &test->arena;
    const char *line = arena_format(
        arena, "L=$0 ROOT=$PWD; cp -Rn tests/data/verdicts/%s/. \"$1\"; cd \"$1\" && { %s\n}", name,
        script);
    return test_run(test, (const char *[]){"bash", "-c", line, path_absolute(arena, test_program()),
                                           test->folder, NULL});
}

static json_t *json_of(Test *test, const char *name, const char *script)
{
    ProcessResult result = run_case(test, name, script);
    assert_status(result, 0);
    return test_json(test, result.output);
}

static const char *query(Test *test, const char *sql)
{
    return test_query(test, test_path(test, "out/lsratune.db"), sql);
}

static void test_a_heavy_training_method_stops_a_winner(void **state)
{
    json_t *night = json_of(*state, "hot-train", "$L nightly hot.yaml -o site --json");
    assert_string_equal(json_text_at(night, "0.verdict"), "keep");
    assert_contains(json_text_at(night, "0.reason"), "kernel");
    ProcessResult result = run_case(*state, "hot-train", "$L confirm hot.yaml BA");
    assert_status(result, 1);
    assert_contains(result.output, "kernel");
}

static void test_an_edited_script_is_not_judged_by_its_old_scores(void **state)
{
    json_t *run = json_of(*state, "stale-inputs",
                          "$L tune inputs.yaml > /dev/null; sed -i s/GOOD=B/GOOD=C/ score.sh\n"
                          "$L tune inputs.yaml --json");
    assert_int_equal(json_text_at(run, "best.ordering")[0], 'C');
    assert_status(run_case(*state, "stale-inputs", "$L confirm inputs.yaml BAC"), 1);
}

/* The script reads a file that nothing names, and the default's scores stay as they were. */
#define WITH_HIDDEN_INPUT                                              \
    "sed -i 's/^GOOD=B/GOOD=$(cat .good)/' score.sh; echo B > .good\n" \
    "$L tune inputs.yaml > /dev/null\n"

static void test_scores_that_fresh_ones_belie_are_dropped_and_the_search_redone(void **state)
{
    Test *test = *state;
    ProcessResult result = run_case(test, "stale-inputs",
                                    WITH_HIDDEN_INPUT "echo C > .good; $L tune inputs.yaml --json");
    assert_contains(result.errors, "stored scores are dropped");
    json_t *run = test_json(test, result.output);
    assert_int_equal(json_text_at(run, "best.ordering")[0], 'C');
    assert_string_equal(json_text_at(run, "verdict"), "candidate");
    assert_string_equal(query(test, "SELECT count(*), min(train) < 0.9001 "
                                    "FROM evaluations WHERE run = 2 AND ordering LIKE 'C%'"),
                        "2|1");
}

static void test_confirm_measures_afresh(void **state)
{
    assert_status(run_case(*state, "stale-inputs", WITH_HIDDEN_INPUT "$L confirm inputs.yaml BAC"),
                  0);
    assert_status(run_case(*state, "stale-inputs", "echo C > .good; $L confirm inputs.yaml BAC"),
                  1);
}

static void test_a_program_that_drifts_during_a_run_gives_no_candidate(void **state)
{
    json_t *run = json_of(*state, "stale-inputs",
                          "sed -i 's/s=90/echo >> .runs; s=$((90 - $(wc -l < .runs)))/' score.sh\n"
                          "$L tune inputs.yaml --json --jobs 1");
    assert_string_equal(json_text_at(run, "verdict"), "inconclusive");
    assert_contains(json_text_at(run, "reason"), "two different scores");
}

static void test_changed_weights_choose_anew(void **state)
{
    json_t *run =
        json_of(*state, "stale-weights",
                "echo 0 > .w; $L tune w.yaml > /dev/null; echo 1 > .w; $L tune w.yaml --json");
    assert_string_equal(json_text_at(run, "best.ordering"), "CAB");
}

static void test_the_objective_total_can_choose_another_winner(void **state)
{
    json_t *run =
        json_of(*state, "stale-weights",
                "echo 1 > .w; sed -i 's/B.0|C.1) s=80/B*0) s=50;; C*1) s=80/' w.sh\n"
                "echo 'gates: {p99: none, total: none}' >> w.yaml; $L tune w.yaml --json");
    assert_int_equal(json_text_at(run, "best.ordering")[0], 'C');
    run = json_of(*state, "stale-weights", "sed -i /objective/d w.yaml; $L tune w.yaml --json");
    assert_int_equal(json_text_at(run, "best.ordering")[0], 'B');
}

static void test_a_passing_failure_is_not_kept(void **state)
{
    json_t *run = json_of(*state, "flaky", "touch .busy; $L tune flaky.yaml --json");
    assert_string_equal(json_text_at(run, "verdict"), "keep");
    run = json_of(*state, "flaky", "rm .busy; $L tune flaky.yaml --seed 5 --cold --json");
    assert_string_equal(json_text_at(run, "verdict"), "candidate");
}

static void test_one_body_under_many_names_is_no_evidence(void **state)
{
    json_t *run =
        json_of(*state, "flaky",
                "K=$ROOT/corpus/linux-x64/kernels.lir\n"
                "{ sed '/^method /,$d' $K; for i in $(seq 0 49); do echo method sort_type$i\n"
                "  awk '/^(method |end lir)/{on=($2==\"motivating_case\");next} on' $K; done\n"
                "  echo 'end lir'; } > clones.lir\n"
                "$L tune linux-x64 --corpus clones.lir --budget 40 --json");
    assert_true(json_number_at(run, "best.holdout") < 0.99);
    assert_string_equal(json_text_at(run, "verdict"), "inconclusive");
    assert_string_equal(query(*state, "SELECT sealed_methods > 0 FROM corpora WHERE run = 1"), "1");
}

static void test_the_lowest_score_wins(void **state)
{
    json_t *run = json_of(*state, "zero-score", "$L tune misses.yaml --json");
    assert_string_equal(json_text_at(run, "best.ordering"), "CBA");
    run = json_of(*state, "ratio-floor", "$L tune joins.yaml --json");
    assert_string_equal(json_text_at(run, "best.ordering"), "CBA");
}

static void test_a_tiny_gain_shows_its_digits(void **state)
{
    const char *output = run_case(*state, "tiny-gain", "$L tune cycles.yaml").output;
    assert_contains(output, "0.000013% better");
    assert_contains(output, "a score for each of many methods");
}

/* Each night brings another winner. The toy's gains are so even that they pass all the same. */
static void test_each_new_winner_is_another_look_and_pruning_drops_its_scores(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "", "");
    static const char *const starts[] = {"BACDE", "CBADE", "BACDE", "DCBAE"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        assert_status(RUN(test, "tune", config, "--cold", "--budget", "1", "--start", starts[i],
                          "--db", test_path(test, "out/lsratune.db")),
                      0);
    assert_string_equal(
        query(test, "SELECT value > ratio_high + 1e-9, instr(detail, 'the 3 candidates') > 0 "
                    "FROM gates JOIN corpora USING (run) WHERE gates.name = 'mean'"),
        "0|0\n1|0\n0|0\n1|1");
    assert_status(RUN(test, "prune", "--keep", "1", "--db", test_path(test, "out/lsratune.db")), 0);
    assert_string_equal(query(test, "SELECT ordering FROM measurements"), "ABCDE\nDCBAE");
}

static void test_the_export_sets_what_was_judged(void **state)
{
    Test *test = *state;
    json_t *night = json_of(test, "flaky",
                            "printf 'target: linux-x64\\ngates: {p99: none}\\nextended: off\\n"
                            "analysis: {per_method: off, explanation: off}' > p.yaml\n"
                            "$L nightly p.yaml --budget 300 -o site --json");
    assert_string_equal(json_text_at(night, "0.verdict"), "candidate");
    const char *winner = json_text_at(night, "0.best.ordering");
    assert_string_equal(json_text_at(night, "0.portable.ordering"), winner);
    assert_contains(test_read(test, test_path(test, "site/exports/p.env")),
                    arena_format(&test->arena, "\nDOTNET_JitLsraOrdering=%s\n", winner));
}

static void test_a_night_whose_report_failed_is_not_run_again(void **state)
{
    ProcessResult result =
        run_case(*state, "flaky",
                 "mkdir -p rs/index.html; $L nightly flaky.yaml -o rs && exit 9\n"
                 "rmdir rs/index.html; $L nightly flaky.yaml -o rs");
    assert_status(result, 0);
    assert_true(path_is_file(test_path(*state, "rs/index.html")));
    assert_string_equal(query(*state, "SELECT count(*), count(finished) FROM nights"), "1|1");
    assert_string_equal(query(*state, "SELECT count(*) FROM runs"), "1");
}

/* Each run of the script is a little off, by a number that no other run has. */
static void test_a_noisy_programs_stale_scores_are_dropped_too(void **state)
{
    Test *test = *state;
    json_t *run = json_of(test, "stale-inputs",
                          "sed -i 's/^GOOD=B/GOOD=$(cat .good); echo >> .runs/;"
                          "s/,$s;/,$s.0$((100 + n * 37 % 101));/; s/^i=0/n=$(wc -l < .runs); &/'"
                          " score.sh\n"
                          "echo B > .good; $L tune inputs.yaml --jobs 1 > /dev/null\n"
                          "echo C > .good; $L tune inputs.yaml --jobs 1 --json");
    assert_string_equal(query(test, "SELECT is_noisy FROM runs"), "1\n1");
    assert_int_equal(json_text_at(run, "best.ordering")[0], 'C');
    assert_string_equal(query(test, "SELECT count(*) FROM evaluations "
                                    "WHERE run = 2 AND ordering LIKE 'C%' AND train < 0.91"),
                        "2");
}

static void test_a_body_that_two_corpora_share_counts_in_each(void **state)
{
    Test *test = *state;
    json_t *run = json_of(test, "flaky",
                          "K=$ROOT/corpus/linux-x64\n"
                          "echo \"corpora: [{name: old, path: $K}, {name: new, path: $K}]\n"
                          "extended: off\" > both.yaml\n"
                          "$L confirm both.yaml ABCDEFGHIJKLMONPQ,resolution-cleanup=on --json\n"
                          "true");
    assert_true(json_number_at(run, "corpora.0.high") < 1);
    assert_near(json_number_at(run, "corpora.1.high"), json_number_at(run, "corpora.0.high"), 0);
}

/* The ordering saves about 90 of the default's 750 on this method. */
static void test_only_a_gain_over_the_jits_own_score_counts(void **state)
{
    static const int jit_scores[] = {9000, 700, 1};
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(jit_scores); i++) {
        const char *script =
            arena_format(&test->arena,
                         "K=$ROOT/corpus/linux-x64/kernels.lir\n"
                         "{ sed '/^method /,$d' $K\n"
                         "  awk '/^(method |end lir)/{on=($2==\"motivating_case\")} on' $K |\n"
                         "    sed '1s/$/ reference=%d/'; echo 'end lir'; } > one.lir\n"
                         "$L score one.lir --ordering ABCDEFGHIJKLMONPQ --json",
                         jit_scores[i]);
        json_t *sheet = json_of(test, "flaky", script);
        double before = json_number_at(sheet, "default_total");
        double after = json_number_at(sheet, "results.0.total");
        double savings[] = {before - after, 700 - after, 0};
        assert_true(after < 700 && before > 700);
        assert_near(json_number_at(sheet, "results.0.geomean"), 1 - savings[i] / before, 1e-12);
    }
}

static void test_confirm_takes_no_winner_of_other_letters(void **state)
{
    ProcessResult result = run_case(*state, "zero-score",
                                    "$L tune misses.yaml; echo 'target: linux-x64' > misses.yaml\n"
                                    "$L confirm misses.yaml best");
    assert_status(result, 2);
    assert_contains(result.errors, "another evaluator");
}

static void test_a_default_that_the_checker_rejects_is_not_ruled_out(void **state)
{
    ProcessResult result =
        run_case(*state, "unchecked",
                 "sh gen.sh > tangled.lir; cp $ROOT/corpus/linux-x64/kernels.lir .\n"
                 "$L tune tangled.yaml");
    assert_status(result, 0);
    assert_contains(result.errors, "rejects a method under the default");
    assert_null(strstr(result.errors, "ruled out"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_heavy_training_method_stops_a_winner),
        TEST(test_an_edited_script_is_not_judged_by_its_old_scores),
        TEST(test_scores_that_fresh_ones_belie_are_dropped_and_the_search_redone),
        TEST(test_confirm_measures_afresh),
        TEST(test_a_program_that_drifts_during_a_run_gives_no_candidate),
        TEST(test_changed_weights_choose_anew),
        TEST(test_the_objective_total_can_choose_another_winner),
        TEST(test_a_passing_failure_is_not_kept),
        TEST(test_one_body_under_many_names_is_no_evidence),
        TEST(test_the_lowest_score_wins),
        TEST(test_a_tiny_gain_shows_its_digits),
        TEST(test_each_new_winner_is_another_look_and_pruning_drops_its_scores),
        TEST(test_the_export_sets_what_was_judged),
        TEST(test_a_night_whose_report_failed_is_not_run_again),
        TEST(test_a_noisy_programs_stale_scores_are_dropped_too),
        TEST(test_a_body_that_two_corpora_share_counts_in_each),
        TEST(test_only_a_gain_over_the_jits_own_score_counts),
        TEST(test_confirm_takes_no_winner_of_other_letters),
        TEST(test_a_default_that_the_checker_rejects_is_not_ruled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
