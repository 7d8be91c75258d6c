#include <glob.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/text_stream.h"
#include "lsra/candidate_text.h"
#include "tests/support/tuning.h"
#include "tune/config.h"

static void test_bundled_configs_load_by_name(void **state)
{
    Test *test = *state;
    static const char *const names[] = {"linux-x64",   "windows-x64",   "windows-x86", "linux-x86",
                                        "linux-arm64", "windows-arm64", "linux-arm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Config *config = config_load(&test->arena, names[i], &test->diag);
        assert_succeeds(test, config);
        assert_string_equal(config->name, names[i]);
        assert_string_equal(config->first.target->text, names[i]);
        assert_int_equal(config->toggles | config->free_toggles, 0);
        assert_true(path_exists(config->first.corpora.items[0].paths.items[0]));
    }
    assert_null(config_load(&test->arena, "linux-x46", &test->diag));
    assert_contains(test->diag.help, "did you mean 'linux-x");
    assert_null(config_load(&test->arena, "corpus/linux-x64/kernels.lir", &test->diag));
    assert_contains(test->diag.help, "--corpus");
    assert_null(config_load(&test->arena, "absent/linux-arm.yaml", &test->diag));
    assert_contains(test->diag.help, "write just 'linux-arm'");
}

static void test_bundled_configs_differ_only_in_their_target(void **state)
{
    Test *test = *state;
    glob_t found = {0};
    assert_int_equal(glob("configs/*.yaml", 0, NULL, &found), 0);
    const Config *model = config_load(&test->arena, "linux-x64", &test->diag);
    assert_succeeds(test, model);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const Config *config = config_load(&test->arena, found.gl_pathv[i], &test->diag);
        assert_succeeds(test, config);
        for (KeyEffect effect = 0; effect <= CHANGES_FITNESS; effect++)
            assert_int_equal(config_hash_keys(config, effect), config_hash_keys(model, effect));
    }
    globfree(&found);
}

static void test_every_section_is_read(void **state)
{
    Test *test = *state;
    const char *text = "name: nightly\n"
                       "corpora:\n"
                       "  - libraries.lir\n"
                       "  - {name: benchmarks, path: [a, /b], weight: 2.5}\n"
                       "incumbent: bacdefghijklmnopq, loop-awareness=on\n"
                       "options: {resolution-cleanup: on, loop-awareness: search}\n"
                       "fitness: {objective: total, regression_cap: 1.05, racing: on}\n"
                       "gates: {p99: none, worst_target: 1.02}\n"
                       "analysis: {per_method: off}\n";
    const Config *config = config_parse(&test->arena, text, "folder/a.yaml", &test->diag);
    assert_succeeds(test, config);
    assert_string_equal(config->name, "nightly");
    const CorpusConfig *corpora = config->first.corpora.items;
    assert_string_equal(corpora[0].name, "libraries");
    assert_string_equal(corpora[0].paths.items[0], "folder/libraries.lir");
    assert_string_equal(corpora[1].paths.items[1], "/b");
    assert_true(corpora[1].weight == 2.5);
    assert_string_equal(candidate_text(&config->incumbent).text,
                        "BACDEFGHIJKLMNOPQ,loop-awareness=on");

    Candidate conformed = config_conform(config, config->incumbent);
    assert_string_equal(candidate_options_text(&conformed).text,
                        "resolution-cleanup=on,loop-awareness=on");
    assert_true(config->fitness.objective.aggregation == AGGREGATION_TOTAL &&
                config->fitness.racing);
    assert_true(isnan(config->gates.p99) && config->gates.worst_target == 1.02);
    assert_true(config->analysis.ablation && !config->analysis.per_method);
}

static const Config *parsed(Test *test, const char *text)
{
    const Config *config = config_parse(&test->arena, text, "a.yaml", &test->diag);
    assert_succeeds(test, config);
    return config;
}

static void test_every_search_key_is_read(void **state)
{
    const SearchSettings *search =
        &parsed(*state, "search: {strategy: local, seed: 7, budget: 90, stagnation: 30,\n"
                        " seconds: 1.5, population: 20, tournament: 4, elites: 3,\n"
                        " crossover: {order: 0.7, mapped: 0.3}, diversity: 0.5,\n"
                        " mutation: {insert: 0.25, swap: 1}, restart_after: 9,\n"
                        " polish: 0, precedences: [m before n, N before A], pattern: 'E.*'}")
             ->search;
    assert_true(search->strategy == STRATEGY_LOCAL && search->seed == 7 && search->budget == 90);
    assert_true(search->stagnation == 30 && search->seconds == 1.5 && search->population == 20);
    assert_true(search->tournament == 4 && search->elites == 3 && search->diversity == 0.5);
    assert_true(search->order_crossover == 0.7 && search->mapped_crossover == 0.3);
    assert_true(search->insert_mutation == 0.25 && search->swap_mutation == 1);
    assert_true(search->restart_after == 9 && search->polish == 0);
    assert_int_equal(search->constraints.earlier[0], 1 << ('M' - 'A') | 1 << ('N' - 'A'));
    assert_string_equal(search->constraints.pattern, "E.*");
}

static void test_each_key_enters_the_hash_of_what_it_changes(void **state)
{
    static const struct {
        const char *text;
        KeyEffect effect;
    } cases[] = {
        {"search: {mutation: {swap: 0.5}}", CHANGES_SEARCH},
        {"search: {strategy: local}", CHANGES_SEARCH},
        {"analysis: {ablation: off}", CHANGES_SEARCH},
        {"fitness: {objective: total}", CHANGES_FITNESS},
        {"fitness: {regression_cap: 2}", CHANGES_FITNESS},
        {"analysis: {explanation: off}", CHANGES_NOTHING_STORED},
    };
    const Config *plain = parsed(*state, "name: a");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Config *config = parsed(*state, cases[i].text);
        for (KeyEffect effect = CHANGES_SEARCH; effect <= CHANGES_FITNESS; effect++)
            assert_int_equal(config_hash_keys(config, effect) != config_hash_keys(plain, effect),
                             effect == cases[i].effect);
    }
}

static void test_bad_search_settings_name_line_and_cause(void **state)
{
    static const struct {
        const char *text;
        const char *message;
    } cases[] = {
        {"budgt: 5", "unknown key 'budgt'"},
        {"budget: 0", "budget cannot be '0'"},
        {"budget: 1000001", "budget cannot be '1000001'"},
        {"strategy: anneal", "'anneal'"},
        {"elites: 9", "elites cannot be '9'"},
        {"crossover: {order: 0.8, mapped: 0.8}", "more than 1"},
        {"mutation: 0.5", "keys with values"},
        {"precedences: [M < N]", "not a precedence"},
        {"precedences: [M before NP]", "not a precedence"},
        {"precedences: [M before Z]", "a letter that orderings lack"},
        {"precedences: [A before A]", "contradicts itself"},
        {"precedences: [B before C, A before B, C before A]", "'C before A' contradicts"},
        {"pattern: '(?=.*H'", "missing closing parenthesis"},
        {"pattern: 'A)(B'", "unmatched closing parenthesis"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            arena_format(&test->arena, "search:\n  population: 8\n  %s\n", cases[i].text);
        assert_null(config_parse(&test->arena, text, "a.yaml", &test->diag));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.line, 3);
        assert_string_not_equal(test->diag.help, "");
    }
}

#define COMMAND "evaluator: command\ncommand: {run: [sh, '{ordering}']}\n"

static void test_faults_name_their_line_and_a_remedy(void **state)
{
    Test *test = *state;
    static const struct {
        const char *text;
        size_t line;
        const char *message;
        const char *help;
    } cases[] = {
        {"name: a\ncorpra: [a]\n", 2, "unknown key 'corpra'", "'corpora'"},
        {"corpora: a.lir\n", 1, "must be a list", "[first"},
        {"corpora:\n  - weight: 2\n", 2, "lacks the key 'path'", "add"},
        {"corpora:\n  - x/a.lir\n  - y/a.lir\n", 3, "two corpora are named 'a'", "name:"},
        {"corpora:\n  - {path: a, weight: 0}\n", 2, "weight", ""},
        {"\nincumbent: ABCDEFGHIJKLMNOPP\n", 2, "repeats 'P'", "'Q'"},
        {"incumbent: ABCDEFGHIJKLMNOPQ,loops=on\n", 1, "loops", "loop-awareness"},
        {"options:\n  loop-awarenes: on\n", 2, "loop-awarenes", "'loop-awareness'"},
        {"options:\n  loop-awareness: maybe\n", 2, "'maybe'", "search"},
        {"\nname: \"two\\nlines\"\n", 2, "one line", "word"},
        {"gates:\n  p99: 0.05\n", 2, "p99", "1.05"},
        {"fitness:\n  racing: [on]\n", 2, "racing", ""},
        {"evaluator: superpmi\n", 1, "lacks the key 'superpmi'", "add"},
        {"command: {run: [sh]}\n", 1, "would be ignored", "evaluator: command"},
        {COMMAND "options: {loop-awareness: on}\n", 3, "built-in evaluator", "remove"},
        {COMMAND "fitness: {racing: on}\n", 3, "built-in evaluator", "remove"},
        {"second_stage:\n  evaluator: command\n  command: {run: [sh, '{ordering}'], letters: 5}\n",
         1, "orders 5 letters", "same"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test->diag = (Diag){0};
        if (config_parse(&test->arena, cases[i].text, "a.yaml", &test->diag) != NULL)
            FAIL("accepted %s", cases[i].text);
        assert_contains(test->diag.message, cases[i].message);
        assert_contains(test->diag.help, cases[i].help);
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
        assert_string_equal(test->diag.path, "a.yaml");
        assert_int_equal(test->diag.line, cases[i].line);
    }
}

/* The text has `count` copies of the item, which are numbered if they start with a comma. */
static bool takes_repeated(Test *test, const char *before, const char *item, size_t count,
                           const char *after)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    fputs(before, stream);
    for (size_t i = 0; i < count; i++) {
        fputs(item, stream);
        if (item[0] == ',')
            fprintf(stream, "%zu", i);
    }
    fputs(after, stream);
    return config_parse(&test->arena, text_stream_close(&text, &test->arena), "a.yaml",
                        &test->diag) != NULL;
}

static void test_limits_hold_exactly(void **state)
{
    Test *test = *state;
    static const struct {
        const char *before, *item, *after;
        size_t most;
    } cases[] = {
        {"corpora: [a", ", a", "]", CONFIG_MAX_CORPORA - 1},
        {"corpora: [b, {path: [a", ", a", "]}]", CONFIG_MAX_PATHS - 2},
        {"corpora: [", "a", "]", PATH_MAX - 1},
        {"name: ", "a", "", CONFIG_MAX_NAME_BYTES},
        {"corpora: [{path: a, name: ", "a", "}]", CONFIG_MAX_NAME_BYTES},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t most = cases[i].most;
        assert_succeeds(test,
                        takes_repeated(test, cases[i].before, cases[i].item, most, cases[i].after));
        assert_false(
            takes_repeated(test, cases[i].before, cases[i].item, most + 1, cases[i].after));
        assert_int_equal(test->diag.line, 1);
    }
}

static void test_a_mistyped_hot_method_gets_the_nearest_name(void **state)
{
    Test *test = *state;
    const char *config = toy_config(test, "toy", "", "gates: {hot_methods: [m1, M149]}\n");
    ProcessResult result = RUN(test, "tune", config, "--db", test_path(test, "a.db"));
    assert_status(result, 2);
    assert_contains(result.errors, "did you mean 'm149'");
}

static void test_bad_input_makes_no_database(void **state)
{
    Test *test = *state;
    test_write(test, "cut.lir", "lir 1\n");
    const char *configs[] = {
        test_write(test, "absent.yaml", "corpora: [absent.lir]\n"),
        test_write(test, "cut.yaml", "corpora: [cut.lir]\n"),
        test_write(test, "none.yaml", "name: none\n"),
        test_write(test, "empty.yaml", "target: linux-x64\ncorpora: []\n"),
        kernels_config(test, "target", "target: linux-arm64\n"),
        kernels_config(test, "hot", "gates: {hot_methods: [no_such_method]}\n"),
        kernels_config(test, "pattern", "search: {pattern: 'AA.*'}\n"),
    };
    const char *database = test_path(test, "new/a.db");
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        assert_status(RUN(test, "tune", configs[i], "--db", database), 2);
        assert_status(
            RUN(test, "nightly", configs[i], "--db", database, "-o", test_path(test, "new")), 2);
    }
    assert_status(RUN(test, "confirm", "linux-x64", "ABC", "--db", database), 2);
    assert_status(RUN(test, "tune", "linux-x64", "--start", "ABC", "--db", database), 2);
    assert_status(RUN(test, "prune", "--db", database), 2);
    assert_false(path_exists(test_path(test, "new")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_bundled_configs_load_by_name),
        TEST(test_bundled_configs_differ_only_in_their_target),
        TEST(test_every_section_is_read),
        TEST(test_every_search_key_is_read),
        TEST(test_each_key_enters_the_hash_of_what_it_changes),
        TEST(test_bad_search_settings_name_line_and_cause),
        TEST(test_faults_name_their_line_and_a_remedy),
        TEST(test_limits_hold_exactly),
        TEST(test_a_mistyped_hot_method_gets_the_nearest_name),
        TEST(test_bad_input_makes_no_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
