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

static void test_one_run_shows_its_verdict_and_evidence(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    const char *page = page_of(test);
    assert_contains(page, "<h1>A better ordering was found</h1>");
    assert_contains(page, SAMPLE_WINNER);
    assert_contains(page, ">+1.00%</strong><small>modelled held-out gain");
    assert_contains(page, "+0.50% to +1.50%");
    assert_contains(page, ">90</b> improved · <b>130</b> same · <b class='bad'>30</b> regressed");
    assert_contains(page, "100 fewer instructions (−0.50%)");
    assert_contains(page, "Passed the winner and 12 sampled orderings");
    assert_contains(page, "Not tried on a real JIT");
    assert_contains(page, "made-up methods");
    assert_contains(page, "5 methods improved by 10% to 30%");
    assert_contains(page, "3 methods regressed by 3% to 10%");
    assert_contains(page, "(?=.*H.*A).*");
    assert_contains(page, "<b>87.5%</b>");
    assert_contains(page, "DOTNET_JitLsraOrdering=" SAMPLE_PORTABLE);
    assert_contains(page, "Release builds ignore it");
    assert_contains(page, "lsratune tune configs/first.yaml --seed 1");
    assert_null(strstr(page, "Across configs"));
    assert_null(strstr(page, "://"));
    assert_contains(site_file(test, "summary.md"),
                    "| `first` | **candidate** | `" SAMPLE_WINNER "` | +1.00% modelled "
                    "| +0.50% to +1.50% | 90 / 130 / 30 |");
    assert_contains(site_file(test, "methods.csv"),
                    "\"sample_method_3\",\"holdout\",1,100,100,104,1.04,0,1,3,0,0,0,0\n");
}

static void test_headline_follows_the_verdicts(void **state)
{
    static const struct {
        const char *sql;
        const char *headline;
    } steps[] = {
        {"", "All 3 configs have a better ordering"},
        {"UPDATE runs SET verdict = 'keep' WHERE id > 1", "1 of 3 configs has a better ordering"},
        {"UPDATE runs SET verdict = 'inconclusive' WHERE id = 1", "No ordering is clearly better"},
        {"UPDATE runs SET verdict = 'keep'", "Keep the orderings now shipped"},
        {"UPDATE runs SET verdict = NULL, finished = NULL", "No run has reached a verdict"},
    };
    Test *test = *state;
    store(test, (SampleNights){.config_count = 3, .nights = 1});
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        alter(test, steps[i].sql);
        assert_contains(page_of(test), steps[i].headline);
        assert_contains(site_file(test, "summary.md"), steps[i].headline);
    }
}

static void test_a_verdict_comes_with_its_next_step(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    assert_null(strstr(page_of(test), "Next:"));
    alter(test, "UPDATE runs SET verdict = 'inconclusive', next = 'add methods to the corpus'");
    assert_contains(page_of(test), "add methods to the corpus");
    assert_contains(site_file(test, "summary.md"), "add methods to the corpus");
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

static void test_history_marks_what_changed(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 5});
    alter(test, "UPDATE runs SET allocator_version = 2 WHERE id >= 3;"
                "UPDATE runs SET corpus_hash = 'other' WHERE id = 5;"
                "UPDATE runs SET verdict = 'keep' WHERE id = 4");
    const char *page = page_of(test);
    assert_int_equal(occurrences(page, "<g class='marker'>"), 2);
    assert_contains(page, "2026-01-03: allocator changed");
    assert_contains(page, "the verdict was keep; the corpus changed");
    assert_contains(page, "first.yaml --seed 2 ");
    assert_int_equal(occurrences(site_file(test, "history.csv"), "\n"), 6);
}

static void test_listing_shows_the_hottest_changes_of_cost(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 1});
    const char *text = " block cold weight=1\n";
    for (int i = 0; i < 100; i++)
        text = arena_format(&test->arena, "%s!\t+ reload cold%d\n", text, i);
    alter(test, arena_format(&test->arena,
                             "UPDATE listings SET text = '%s block hot weight=64\n!a rax\ta rcx\n"
                             " b\tb\n c\tc\n!use rax\tuse rcx\n!+ spill hot\t\n'",
                             text));
    const char *page = page_of(test);
    assert_contains(page, "The hottest 40 of 101 changes");
    assert_contains(page, "<td class='added'>+ reload cold38</td>");
    assert_null(strstr(page, "cold41"));
    assert_contains(page, "62 lines</td></tr>\n<tr><th colspan='2'>block hot weight=64</th>");
    assert_contains(page, "use <b>rax</b></td><td class=''>use <b>rcx</b>");
    assert_contains(page, "<td class='removed'>+ spill hot</td>");
}

static void test_unfinished_run_stands_beside_the_last_verdict(void **state)
{
    Test *test = *state;
    store(test, (SampleNights){.config_count = 1, .nights = 2});
    alter(test, "UPDATE runs SET verdict = NULL, finished = NULL WHERE id = 2");
    assert_contains(page_of(test), "Run 2 stopped after 100 orderings");
    assert_contains(site_file(test, "index.html"), "<small>run 1, 2026-01-01</small>");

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
    store(test, (SampleNights){.config_count = 2, .nights = 2});
    alter(test, "UPDATE corpora SET ratio_low = NULL, ratio_high = NULL, total = NULL, failed = 1;"
                "UPDATE corpora SET ratio = NULL WHERE run = 4;"
                "UPDATE method_scores SET winner_score = NULL, spills = NULL WHERE method = 1;"
                "UPDATE method_scores SET incumbent_score = 0 WHERE method = 2;"
                "UPDATE method_scores SET winner_score = 1e300 WHERE method = 3;"
                "UPDATE generations SET best = 9e999, median = NULL, diversity = NULL;"
                "UPDATE cross_scores SET holdout = NULL; UPDATE ablation SET train = NULL;"
                "UPDATE picks SET holdout = NULL; UPDATE gates SET value = NULL");
    const char *page = page_of(test);
    assert_contains(page, "Rejected 1 method of the winner");
    assert_contains(page, ">failed</td>");
    const char *const names[] = {"index.html", "summary.md", "verdicts.csv", "exports/first.h"};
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
    store(test, (SampleNights){(const char *const[]){name}, 1, 1, .text = name});
    const char *page = page_of(test);
    assert_contains(page, "=cmd()|List&lt;T&gt;`1&#34;*/../&lt;script&gt;_9");
    assert_null(strstr(page, "List<T>"));

    const char *summary = site_file(test, "summary.md");
    assert_contains(summary, "| `` =cmd()\\|List<T>`1\"*/../<script> `` | **candidate**");
    assert_contains(summary, "Worst regression: `` =cmd()|List<T>`1\"*/../<script>_9 ``");
    assert_contains(summary, "**Failed:** `` =cmd()");
    static const char *const tables[] = {"verdicts.csv", "methods.csv", "cross.csv", "history.csv"};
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
    assert_status(RUN(test, "tune", "configs/linux-x64.yaml", "--corpus",
                      "corpus/linux-x64/kernels.lir", "--budget", "40", "--jobs", "1", "--db",
                      test_path(test, "results.db")),
                  0);
    const char *page = page_of(test);
    static const char *const sections[] = {"evidence", "methods", "reasons",
                                           "search",   "policy",  "use"};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        assert_contains(page, arena_format(&test->arena, "id='linux-x64.%s'", sections[i]));
    assert_contains(page, "<th colspan='2'>block ");
    assert_true(
        occurrences(page, "<td class='added'>") + occurrences(page, "<td class='removed'>") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_one_run_shows_its_verdict_and_evidence),
        TEST(test_headline_follows_the_verdicts),
        TEST(test_a_verdict_comes_with_its_next_step),
        TEST(test_seventeen_letters_of_a_command_are_not_taken_for_heuristics),
        TEST(test_matrix_marks_first_and_second_on_each_config),
        TEST(test_history_marks_what_changed),
        TEST(test_listing_shows_the_hottest_changes_of_cost),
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
