#include <math.h>
#include <stdlib.h>

#include "db/confirmations.h"
#include "lsra/options.h"
#include "tests/support/tuning.h"

enum {
    RELEASED_VERSIONS = 1, /* each has a fixture, which its own release made */
};

static Database *open_database(Test *test, const char *path, DatabaseMode mode)
{
    Database *db = db_open(path, mode, &test->diag);
    assert_succeeds(test, db);
    return db;
}

static ConfirmationRow some_row(const char *text)
{
    ConfirmationRow row = {
        text, text,     text, text, {.ordering = ordering_default(HEURISTIC_COUNT)}, text, 0.1,
        NAN,  INFINITY, text, text};
    option_set(&row.candidate, OPTION_SPILL_AT_DEFINITION, false);
    return row;
}

static void add_row(Test *test, Database *db, ConfirmationRow row)
{
    assert_succeeds(test, db_add_confirmations(db, &(ConfirmationRows){&row, 1, 1}, &test->diag));
}

static ConfirmationRows read_rows(Test *test, Database *db)
{
    ConfirmationRows rows;
    assert_succeeds(test, db_read_confirmations(db, &test->arena, &rows, &test->diag));
    return rows;
}

static void test_rows_come_back_as_they_went_in(void **state)
{
    Test *test = *state;
    const char *path = test_path(test, "dépôt à nous/a?mode=ro.db");
    Database *db = open_database(test, path, DB_CREATE);
    ConfirmationRow row = some_row("List<T>'); DROP TABLE runs; --");
    add_row(test, db, row);
    const ConfirmationRow *read = read_rows(test, db).items;
    db_close(db);
    assert_string_equal(read->config, row.config);
    assert_memory_equal(&read->candidate, &row.candidate, sizeof row.candidate);
    assert_true(read->ratio == 0.1 && isnan(read->ratio_low) && isinf(read->ratio_high));
    assert_string_equal(
        test_query(test, path, "SELECT options FROM confirmations; PRAGMA journal_mode"),
        "spill-at-definition=off\nwal");
}

static void test_a_reader_sees_one_moment_and_no_failed_transaction(void **state)
{
    Test *test = *state;
    const char *path = test_path(test, "a.db");
    Database *writer = open_database(test, path, DB_CREATE);
    add_row(test, writer, some_row("first"));
    Database *reader = open_database(test, path, DB_READ);
    add_row(test, writer, some_row("second"));
    assert_succeeds(test, db_begin(writer, &test->diag));
    add_row(test, writer, some_row("undone"));
    assert_false(db_end(writer, false, &test->diag));
    assert_int_equal(read_rows(test, reader).count, 1);
    assert_int_equal(read_rows(test, writer).count, 2);
    db_close(reader);
    db_close(writer);
}

static void test_a_claim_lasts_until_its_holder_closes(void **state)
{
    Test *test = *state;
    Database *first = open_database(test, test_path(test, "a.db"), DB_CREATE);
    Database *second = open_database(test, test_path(test, "a.db"), DB_WRITE);
    assert_true(db_claim_run(first, 1, &test->diag));
    assert_false(db_claim_run(second, 1, &test->diag));
    assert_true(db_claim_run(second, 2, &test->diag) && db_claim_night(second, 1, &test->diag));
    db_close(first);
    assert_false(db_run_is_claimed(second, 1));
    db_close(second);
}

static const char *checksum(Test *test, const char *path)
{
    return test_run(test, (const char *[]){"cksum", path, NULL}).output;
}

static void expect_refusal(Test *test, const char *path, const char *message)
{
    const char *before = checksum(test, path);
    assert_null(db_open(path, DB_CREATE, &test->diag));
    assert_contains(test->diag.message, message);
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    assert_string_equal(checksum(test, path), before);
}

static void test_other_files_are_refused_untouched(void **state)
{
    Test *test = *state;
    expect_refusal(test, test_write(test, "a.yaml", "corpora: [a.lir]\n"),
                   "not a sound lsratune database");

    const char *foreign = test_path(test, "foreign.db");
    test_query(test, foreign, "CREATE TABLE runs (name)");
    expect_refusal(test, foreign, "another program");

    const char *newer = test_path(test, "newer.db");
    db_close(open_database(test, newer, DB_CREATE));
    test_query(test, newer, "PRAGMA user_version = 99");
    expect_refusal(test, newer, "version 99");
    assert_null(db_open(newer, DB_READ, &test->diag));

    assert_null(db_open(test->folder, DB_CREATE, &test->diag));
    assert_contains(test->diag.message, "is not a file");
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
}

static const char *copy_of_fixture(Test *test, size_t version)
{
    const char *copy = test_path(test, "copy.db");
    const char *fixture = arena_format(&test->arena, "tests/data/db/version-%zu.db", version);
    assert_status(test_run(test, (const char *[]){"cp", fixture, copy, NULL}), 0);
    return copy;
}

static void test_damage_anywhere_is_found_before_writing(void **state)
{
    Test *test = *state;
    static const char *const tables[] = {"runs", "evaluations", "method_scores"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *path = copy_of_fixture(test, RELEASED_VERSIONS);
        db_close(open_database(test, path, DB_WRITE));
        const char *offset =
            test_query(test, path,
                       arena_format(&test->arena,
                                    "SELECT (rootpage - 1) * page_size FROM sqlite_schema, "
                                    "pragma_page_size WHERE name = '%s'",
                                    tables[i]));
        FILE *file = fopen(path, "r+");
        if (file == NULL)
            FAIL("cannot open %s", path);
        fseek(file, strtol(offset, NULL, 10), SEEK_SET);
        fputs("not a page", file);
        fclose(file);
        expect_refusal(test, path, "not a sound lsratune database");
        assert_status(RUN(test, "report", "--db", path, "-o", test_path(test, "site")), 2);
    }
}

/* This also fails if a released migration is edited. */
static void test_each_version_migrates_to_the_present_schema(void **state)
{
    Test *test = *state;
    static const char shape[] = "SELECT tables.name, columns.* FROM sqlite_schema AS tables, "
                                "pragma_table_info(tables.name) AS columns ORDER BY 1, 2";
    const char *fresh = test_path(test, "fresh.db");
    db_close(open_database(test, fresh, DB_CREATE));
    for (size_t version = 1; version <= RELEASED_VERSIONS; version++) {
        const char *path = copy_of_fixture(test, version);
        const char *winners = test_query(test, path, "SELECT run, ordering, holdout FROM winners");
        const char *trees = test_query(test, path, "SELECT * FROM policy_nodes");
        assert_contains(winners, "|");
        assert_contains(trees, "|");
        assert_status(RUN(test, "report", "--db", path, "-o", test_path(test, "site")), 0);
        assert_string_equal(test_query(test, path, shape), test_query(test, fresh, shape));
        assert_string_equal(test_query(test, path, "SELECT run, ordering, holdout FROM winners"),
                            winners);
        assert_string_equal(test_query(test, path, "SELECT * FROM policy_nodes"), trees);
        assert_status(RUN(test, "nightly", "linux-x64", toy_config(test, "toy", "", ""), "--db",
                          path, "--budget", "3", "-o", test_path(test, "site")),
                      0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_rows_come_back_as_they_went_in),
        TEST(test_a_reader_sees_one_moment_and_no_failed_transaction),
        TEST(test_a_claim_lasts_until_its_holder_closes),
        TEST(test_other_files_are_refused_untouched),
        TEST(test_damage_anywhere_is_found_before_writing),
        TEST(test_each_version_migrates_to_the_present_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
