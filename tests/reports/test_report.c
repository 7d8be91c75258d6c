/* The `report` command, over made-up nights that each test then alters with SQL. */
#include <sqlite3.h>
#include <string.h>

#include "base/files.h"
#include "tests/support/sample_results.h"
#include "tests/support/tuning.h"

static const char *const configs[] = {"first", "second", "third"};

static void store(Test *test, SampleNights sample)
{
    sample.configs = sample.configs != NULL ? sample.configs : configs;
    sample.methods = 20;
    sample.evaluations = 100;
    Database *db = db_open(test_path(test, "results.db"), DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && sample_nights_store(db, &sample, &test->diag));
    db_close(db);
}

static void alter(Test *test, const char *sql)
{
    sqlite3 *handle = NULL;
    sqlite3_open(test_path(test, "results.db"), &handle);
    if (sqlite3_exec(handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        FAIL("%s", sqlite3_errmsg(handle));
    sqlite3_close(handle);
}

static ProcessResult run_report(Test *test)
{
    return RUN(test, "report", "--db", test_path(test, "results.db"), "-o",
               test_path(test, "site"));
}

static char *site_file(Test *test, const char *name)
{
    return test_read(test, arena_format(&test->arena, "%s/site/%s", test->folder, name));
}

static char *page_of(Test *test)
{
    assert_status(run_report(test), 0);
    return site_file(test, "index.html");
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part))
        count++;
    return count;
}

#define assert_in_order(text, ...) check_order((text), (const char *const[]){__VA_ARGS__, NULL})

static void check_order(const char *text, const char *const *parts)
{
    for (size_t i = 0; parts[i] != NULL; i++) {
        text = strstr(text, parts[i]);
        if (text == NULL)
            FAIL("no \"%s\" after \"%s\"", parts[i], i > 0 ? parts[i - 1] : "");
    }
}

static void test_one_run_shows_its_verdict_and_evidence(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    const char *page = page_of(test);
    assert_contains(page, "<h1>A better ordering for first</h1>");
    assert_contains(page, SAMPLE_WINNER);
    assert_contains(page, "<div class='gain passed'><strong>+1.00%</strong>");
    assert_contains(page, "modelled held-out gain over the incumbent");
    assert_contains(page, "+0.50% to +1.50%");
    assert_contains(page, ">90</b> improved · <b>130</b> same · <b class='bad'>30</b> regressed");
    assert_contains(page, "100 fewer instructions than the incumbent (−0.50%)");
    assert_contains(page, "Passed the winner and 12 sampled candidates");
    assert_contains(page, "Not tried on a real JIT");
    assert_contains(page, "made-up methods");
    assert_contains(page, "5 methods improved by 10% to 30%");
    assert_contains(page, "3 methods regressed by 3% to 10%");
    assert_contains(page, "(?=.*H.*A).*");
    assert_contains(page, "<b>87.5%</b>");
    assert_contains(page, "DOTNET_JitLsraOrdering=" SAMPLE_PORTABLE);
    assert_contains(page, "Release builds ignore it");
    assert_contains(page, "lsratune tune configs/first.yaml --seed 1");
    assert_contains(page, "<a href='shipping.md'>");
    assert_contains(site_file(test, "shipping.md"), test_read(test, "docs/shipping.md"));
    assert_null(strstr(page, "Across configs"));
    assert_null(strstr(page, "://"));
    assert_contains(
        site_file(test, "summary.md"),
        "| `first` | **passes every gate**<br>+1.00% modelled (+0.50% to +1.50%) | – |");
    assert_contains(site_file(test, "methods.csv"),
                    "\"sample_method_3\",\"holdout\",1,100,100,104,1.04,0,1,3,0,0,0,0,,1.04\n");
}

static void test_headline_follows_the_verdicts(void **state)
{
    static const struct {
        const char *sql;
        const char *headline;
    } steps[] = {
        {"", "A better ordering and a better policy for all 3 configs"},
        {"UPDATE runs SET verdict = 'keep' WHERE id < 3",
         "A better ordering for `third`; a better policy for all 3 configs"},
        {"UPDATE runs SET verdict = 'keep' WHERE id < 5",
         "A better policy for `second` and `third`"},
        {"UPDATE runs SET verdict = 'inconclusive' WHERE id > 4", "Nothing is clearly better"},
        {"UPDATE runs SET verdict = 'keep'", "Stay with the orderings now shipped"},
        {"UPDATE runs SET verdict = NULL, finished = NULL", "No run has reached a verdict"},
    };
    Test *test = *state;
    store(test, (SampleNights){.config_count = 3, .nights = 1, .has_policies = true});
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        alter(test, steps[i].sql);
        assert_status(run_report(test), 0);
        assert_contains(site_file(test, "summary.md"), steps[i].headline);
    }
}

static void test_both_answers_come_first_and_then_what_to_build(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 2, .has_policies = true});
    const char *page = page_of(test);
    const char *confirm = arena_format(&test->arena, "lsratune confirm first extended --db %s",
                                       test_path(test, "results.db"));
    assert_in_order(page, "Best ordering", "+1.00%", ("lsratune confirm first " SAMPLE_WINNER),
                    "Best policy", "+3.00%", confirm, "What should I build first?",
                    "start with loop-awareness", "spills before loops", "+1.50%", "+1.20%", ">4<",
                    "−3.00%", "+25%", "sample_method_11", "<del>reload %a</del>", "eviction",
                    "id='first.evidence'", "id='first.extended.evidence'",
                    "id='first.extended.methods'", "href='exports/first.policy.yaml'",
                    "id='first.extended.history'", " genes</small>");
    assert_null(strstr(page, "R.eviction="));
    assert_in_order(site_file(test, "summary.md"), "+1.00% modelled", "| **passes every gate**",
                    "+3.00% modelled", confirm,
                    "start with loop-awareness (alone, +1.20% over the default)");

    assert_int_equal(occurrences(site_file(test, "verdicts.csv"), "\n"), 2);
    assert_int_equal(occurrences(site_file(test, "history.csv"), "\n"), 3);
    assert_null(strstr(site_file(test, "methods.csv"), "\"first\",4,"));
    assert_contains(site_file(test, "extended-methods.csv"), "\"first\",4,");
    assert_contains(site_file(test, "extended-verdicts.csv"), "4,\"candidate\",\"" SAMPLE_POLICY);
    assert_int_equal(occurrences(site_file(test, "extended-history.csv"), SAMPLE_POLICY), 2);
    assert_contains(site_file(test, "traits.csv"), "\"mechanism\",0.988,0.985,1.03,0.25,4,");
}

static void test_the_first_thing_to_build_is_what_gains_most_alone(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1, .has_policies = true});
    alter(test, "UPDATE traits SET alone = 0.98 WHERE name = 'eviction'");
    assert_in_order(page_of(test), "start with eviction (alone, +2.00%",
                    "needs loop-awareness most");
    alter(test, "UPDATE traits SET alone = 1.01");
    assert_contains(page_of(test), "no part gains alone; the policy needs loop-awareness most");
}

static void test_an_older_policy_does_not_stand_beside_a_newer_ordering(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 2, .has_policies = true});
    alter(test, "UPDATE runs SET verdict = NULL, finished = NULL WHERE id = 4");
    const char *page = page_of(test);
    assert_contains(page, "<h1>A better ordering for first</h1>");
    assert_in_order(page, "Best policy", "Run 4 stopped after", "id='first.extended.history'");
    assert_null(strstr(page, "I build first"));
    assert_contains(site_file(test, "summary.md"), "Run 4 stopped after");
}

static void test_each_answer_shows_its_own_confirmations(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1, .has_policies = true});
    alter(test,
          "INSERT INTO confirmations VALUES (1, '2026-02-03', 'first', 'c', '', '" SAMPLE_POLICY
          "', '', '', 0.9, 0.8, 0.95, 'candidate', '')");
    assert_in_order(page_of(test), "run on any ordering", "id='first.extended.evidence'",
                    "2026-02-03");
}

static void test_a_plain_ordering_is_not_called_a_better_policy(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1, .has_policies = true});
    alter(test, "UPDATE picks SET ordering = '" SAMPLE_PORTABLE "', options = '' WHERE run = 2");
    assert_in_order(page_of(test), "<h1>A better ordering for first</h1>",
                    "nothing new did better");
}

static void test_candidates_come_first_and_no_other_gain_is_green(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 3, .nights = 1});
    alter(test,
          "UPDATE runs SET verdict = 'keep', next = NULL WHERE id = 1;"
          "UPDATE runs SET verdict = 'inconclusive', next = 'add methods' WHERE id = 2;"
          "UPDATE runs SET next = NULL, config_path = 'a b', corpus_paths = 'c\n' WHERE id = 3");
    assert_in_order(page_of(test), "<h1>A better ordering for third</h1>", ">third</a>",
                    ">passes every gate<", "<div class='gain passed'>",
                    "lsratune confirm &#39;a b&#39; best --corpus c --db ", ">first</a>",
                    ">do not switch<", "<div class='gain'>", ">second</a>", ">not proven<",
                    "<div class='gain'>", "Across configs", "add methods");
    assert_in_order(site_file(test, "summary.md"), "| `third`", "| `first`", "Next: add methods");
}

static void test_a_measured_gain_leads(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test, "INSERT INTO builds (batch, position, at, config, name, ordering, options, "
                "instructions) VALUES (1, 0, '', 'first', 'clang', 'ABCDEFGHIJKLMNOPQ', '', 90), "
                "(1, 1, '', 'first', 'incumbent', 'ABCDEFGHIJKLMNOPQ', '', 100), "
                "(1, 2, '', 'first', 'best', '" SAMPLE_WINNER "', '', 96);"
                "INSERT INTO measured_picks VALUES (1, 'winner', 1, 'candidate', '', NULL)");
    assert_in_order(page_of(test), "<strong>+4.00%</strong>", "measured", "<strong>+1.00%",
                    "as measured", "Is it real?");
    assert_contains(site_file(test, "summary.md"),
                    "+4.00% measured, in instructions run<br>+1.00%");
}

static void test_gains_stand_beside_the_jits_own_score(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test, "UPDATE corpora SET winner_to_jit = 0.994, incumbent_to_jit = 1.004;"
                "UPDATE method_scores SET jit_score = 70 WHERE method > 12;"
                "UPDATE method_scores SET jit_score = 90 WHERE method = 11");
    const char *page = page_of(test);
    assert_contains(page, "+0.60% over the JIT&#39;s own allocation");
    assert_in_order(page, "1 method improved by 1% to 3%", "Largest improvements <small>of 3,",
                    "sample_method_11</a>", ">+2.00%<", ">90.0<");
    assert_contains(site_file(test, "methods.csv"), ",100,100,88,0.88,0,-3,-9,0,0,0,0,90,0.98\n");
}

static void test_a_long_name_keeps_the_methods_own(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test,
          "UPDATE method_scores SET name = 'System.Collections.Concurrent.ConcurrentDictionary"
          "`2[System.__Canon,(int)]:GrowTable(System.Object,int):this' WHERE method = 9");
    assert_contains(page_of(test), ">…Concurrent.ConcurrentDictionary`2:GrowTable</a>");
}

static void test_seventeen_letters_of_a_command_are_not_taken_for_heuristics(void **state)
{
    static const char *const files[] = {"index.html", "summary.md", "exports/first.h",
                                        "exports/first.env"};
    Test *test = *state;
    store(test, (SampleNights){.config_count = 2, .nights = 1});
    alter(test, "UPDATE runs SET evaluator = 'command'; DELETE FROM picks WHERE role = 'portable'");
    assert_status(run_report(test), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = site_file(test, files[i]);
        assert_contains(text, SAMPLE_WINNER);
        assert_null(strstr(text, "asserts on"));
        assert_null(strstr(text, "DOTNET_JitLsraOrdering="));
    }
}

static void test_matrix_marks_first_and_second_on_each_config(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 3, .nights = 2});
    alter(test, "UPDATE cross_scores SET holdout = 0.95 WHERE run = 4 AND source = 6");
    const char *page = page_of(test);
    assert_contains(page,
                    "third</th><td class='good' style='--heat:1.00'>+5.00%<sup class='place1'>");
    assert_contains(
        page, "first</th><td class='good own' style='--heat:0.20'>+1.00%<sup class='place2'>");
    assert_int_equal(occurrences(page, ">1st<"), 3);
    assert_contains(site_file(test, "cross.csv"),
                    "\"third\",\"first\",\"" SAMPLE_WINNER "\",,0.996,0.95,");
}

static void test_a_night_of_one_config_keeps_the_matrix(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 2, .nights = 2});
    store(test, (SampleNights){configs + 2, .config_count = 1, .nights = 1});
    assert_in_order(page_of(test), "Across configs", "night 2, 2026-01-02",
                    "That night did not include third.");
    assert_int_equal(occurrences(site_file(test, "cross.csv"), "\n"), 5);
}

static void test_history_marks_what_changed(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 5});
    alter(test, "UPDATE runs SET allocator_version = 2 WHERE id >= 3;"
                "UPDATE runs SET corpus_hash = 'other' WHERE id = 5;"
                "UPDATE runs SET verdict = 'keep' WHERE id = 4");
    const char *page = page_of(test);
    assert_int_equal(occurrences(page, "<g class='marker'>"), 2);
    assert_contains(page, "night 3, 2026-01-03: allocator changed");
    assert_contains(page, ">night 5</text>");
    assert_contains(page, "the verdict was “do not switch”; the corpus changed");
    assert_contains(page, "first.yaml --seed 2 ");
    assert_int_equal(occurrences(site_file(test, "history.csv"), "\n"), 6);
}

static void test_a_whole_listing_of_version_1_is_abridged(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test, "UPDATE listings SET text = ' block b0 weight=1\n!a rax\ta rcx\n!b rax\tb rcx\n"
                "!use rax\tuse slot\n!+ spill hot\t\n'");
    const char *page = page_of(test);
    assert_in_order(page, "<h5>block b0 weight=1</h5>", "<p>1 line</p>", "<i>b rax</i><i>b rcx</i>",
                    "<ins>use <b>slot</b></ins>", "<div class='removed'><del>spill hot</del>",
                    "Only the registers differ in 2 lines");
    assert_null(strstr(page, "a rax"));
}

static void test_a_saved_register_is_named_as_the_cause(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test,
          "UPDATE method_scores SET spills = 0, reloads = -1, saves = 11 WHERE method = 9;"
          "UPDATE listings SET text = '!\t+ save r14\n!def a@rbx\tdef a@r14\n' WHERE method = 9");
    assert_in_order(page_of(test), "<a href='#first.method-0-9'>", "id='first.method-0-9'",
                    "It loses by saved registers: +11.0.", "Reloads −1.00",
                    "<div class='added'><ins>save r14</ins>",
                    "<i>def a@rbx</i><i>def <b>a@r14</b>");
}

static void test_unfinished_run_stands_beside_the_last_verdict(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 2});
    alter(test, "UPDATE runs SET verdict = NULL, finished = NULL WHERE id = 2");
    assert_contains(page_of(test), "Run 2 stopped after 100 orderings");
    assert_contains(site_file(test, "index.html"), "<small>night 1, 2026-01-01</small>");

    Database *db = db_open(test_path(test, "results.db"), DB_WRITE, &test->diag);
    assert_succeeds(test, db != NULL && db_claim_run(db, 2, &test->diag));
    assert_succeeds(test, db_begin(db, &test->diag));
    assert_contains(page_of(test), "Run 2 is still going");
    db_end(db, false, &test->diag);
    db_close(db);

    alter(test, "UPDATE runs SET error = 'the disk is full' WHERE id = 2");
    assert_contains(page_of(test), "Run 2 ended early: the disk is full");
}

static void test_outside_evaluators_are_described_truly(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test,
          "UPDATE runs SET evaluator = 'superpmi'; UPDATE corpora SET evaluator = 'superpmi'");
    assert_contains(page_of(test), "Confirmed by a JIT");
    assert_contains(site_file(test, "summary.md"), "Checker not run");
    alter(test, "UPDATE runs SET verdict = 'inconclusive'");
    assert_contains(page_of(test), "not confirmed");
    alter(test, "UPDATE runs SET evaluator = 'command'; UPDATE corpora SET evaluator = 'command'");
    assert_contains(page_of(test), "reported held-out gain");
}

static void test_undefined_and_huge_figures_leave_no_stray_numbers(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 2, .nights = 2, .has_policies = true});
    alter(test, "UPDATE traits SET alone = NULL, left_out = NULL, worst = NULL, seconds = 9e999;"
                "UPDATE corpora SET ratio_low = NULL, ratio_high = NULL, total = NULL, failed = 1;"
                "UPDATE corpora SET ratio = NULL WHERE run = 6;"
                "UPDATE method_scores SET winner_score = NULL, spills = NULL WHERE method = 1;"
                "UPDATE method_scores SET incumbent_score = 0 WHERE method = 2;"
                "UPDATE method_scores SET winner_score = 1e300 WHERE method = 3;"
                "UPDATE generations SET best = 9e999, median = NULL, diversity = NULL;"
                "UPDATE cross_scores SET holdout = NULL; UPDATE ablation SET train = NULL;"
                "UPDATE picks SET holdout = NULL; UPDATE gates SET value = NULL");
    const char *page = page_of(test);
    assert_contains(page, "Rejected 1 method of the winner");
    assert_contains(page, ">failed</td>");
    const char *const names[] = {"index.html", "summary.md", "verdicts.csv", "traits.csv",
                                 "exports/first.h"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = site_file(test, names[i]);
        assert_int_equal(occurrences(text, "nan"), occurrences(text, "dominant"));
        assert_null(strstr(text, "inf"));
    }
    assert_true(json_is_null(
        json_at(test_json(test, site_file(test, "exports/first.json")), "winner.holdout")));
}

static void test_hostile_names_stay_text(void **state)
{
    static const char name[] = "=cmd()|List<T>`1\"*/../<script>";
    Test *test = *state;
    store(test,
          (SampleNights){(const char *const[]){name}, 1, 1, .text = name, .has_policies = true});
    const char *page = page_of(test);
    assert_contains(page, "=cmd()|List&lt;T&gt;`1&#34;*/../&lt;script&gt;_9");
    assert_null(strstr(page, "List<T>"));

    const char *summary = site_file(test, "summary.md");
    assert_contains(summary, "| `` =cmd()\\|List<T>`1\"*/../<script> `` | **passes");
    assert_contains(summary, "the incumbent: `` =cmd()|List<T>`1\"*/../<script>_9 ``");
    assert_contains(summary, "**Failed:** `` =cmd()");
    static const char *const tables[] = {"verdicts.csv", "methods.csv", "cross.csv", "history.csv",
                                         "traits.csv"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        assert_contains(site_file(test, tables[i]), "\"'=cmd()|List<T>`1\"\"*/../<script>\"");
        assert_null(strstr(site_file(test, tables[i]), "\"=cmd"));
    }
    assert_contains(page, "href='exports/_cmd___List_T__1_______script_-");
}

static void test_bad_databases_are_refused_and_nothing_is_written(void **state)
{
    Test *test = *state;
    assert_status(run_report(test), 2);
    assert_false(path_exists(test_path(test, "results.db")));

    store(test, (SampleNights){.config_count = 1, .nights = 1});
    alter(test, "UPDATE picks SET ordering = 'AAB'");
    ProcessResult result = run_report(test);
    assert_status(result, 2);
    assert_contains(result.errors, "not a sound lsratune database");
    assert_false(path_exists(test_path(test, "site")));
}

static void test_a_file_is_not_taken_for_the_folder(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    const char *path = test_write(test, "site", "notes");
    assert_status(run_report(test), 2);
    assert_string_equal(test_read(test, path), "notes");
}

static void test_empty_database_gives_a_page_that_says_so(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){0});
    assert_contains(page_of(test), "No run has reached a verdict");
}

static void test_a_real_run_fills_every_section(void **state)
{
    Test *test = *state;
    const char *database = test_path(test, "results.db");
    const char *config = test_write(test, "windows-x64.yaml",
                                    "target: windows-x64\ngates: {p99: none, total: none}\n");
    assert_status(RUN(test, "tune", config, "--corpus", "corpus/windows-x64/kernels.lir",
                      "--budget", "40", "--jobs", "1", "--db", database),
                  0);
    const char *page = page_of(test);
    static const char *const sections[] = {
        "evidence",         "methods",         "reasons",
        "search",           "policy",          "use",
        "history",          "extended.build",  "extended.evidence",
        "extended.methods", "extended.search", "extended.use",
    };
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        assert_contains(page, arena_format(&test->arena, "id='windows-x64.%s'", sections[i]));
    assert_contains(page, "<h5>block ");
    assert_contains(page, "</a>*</td>");
    assert_int_equal(occurrences(page, "<div class='comparison'"),
                     occurrences(page, "<td class='name'"));
    assert_string_equal(
        test_query(test, database,
                   "SELECT DISTINCT saves != 0, text GLOB '#*\n!*+ save *' FROM "
                   "listings JOIN method_scores USING (run, corpus, method) ORDER BY 1"),
        "0|0\n1|1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_one_run_shows_its_verdict_and_evidence),
        TEST(test_headline_follows_the_verdicts),
        TEST(test_both_answers_come_first_and_then_what_to_build),
        TEST(test_the_first_thing_to_build_is_what_gains_most_alone),
        TEST(test_an_older_policy_does_not_stand_beside_a_newer_ordering),
        TEST(test_each_answer_shows_its_own_confirmations),
        TEST(test_a_plain_ordering_is_not_called_a_better_policy),
        TEST(test_candidates_come_first_and_no_other_gain_is_green),
        TEST(test_a_measured_gain_leads),
        TEST(test_gains_stand_beside_the_jits_own_score),
        TEST(test_a_long_name_keeps_the_methods_own),
        TEST(test_a_night_of_one_config_keeps_the_matrix),
        TEST(test_seventeen_letters_of_a_command_are_not_taken_for_heuristics),
        TEST(test_matrix_marks_first_and_second_on_each_config),
        TEST(test_history_marks_what_changed),
        TEST(test_a_whole_listing_of_version_1_is_abridged),
        TEST(test_a_saved_register_is_named_as_the_cause),
        TEST(test_unfinished_run_stands_beside_the_last_verdict),
        TEST(test_outside_evaluators_are_described_truly),
        TEST(test_undefined_and_huge_figures_leave_no_stray_numbers),
        TEST(test_hostile_names_stay_text),
        TEST(test_bad_databases_are_refused_and_nothing_is_written),
        TEST(test_a_file_is_not_taken_for_the_folder),
        TEST(test_empty_database_gives_a_page_that_says_so),
        TEST(test_a_real_run_fills_every_section),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
