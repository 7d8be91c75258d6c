/* The files that take a verdict to a JIT. */
#include <string.h>

#include "tests/support/sample_results.h"
#include "tests/support/tuning.h"

/* Of one made-up run, once the SQL has altered it. */
static char *export_after(Test *test, const char *sql, const char *extension)
{
    const SampleNights sample = {
        (const char *const[]){"target"}, 1, 1, 20, .evaluations = 50, .has_policies = true};
    const char *database = test_path(test, "results.db");
    Database *db = db_open(database, DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && sample_nights_store(db, &sample, &test->diag));
    db_close(db);
    test_query(test, database, sql);
    assert_status(RUN(test, "report", "--db", database, "-o", test_path(test, "site")), 0);
    return test_read(
        test, arena_format(&test->arena, "%s/site/exports/target.%s", test->folder, extension));
}

/* What the statements print, which must be the same in C and in C++. */
static void expect_from_header(Test *test, const char *statements, const char *expected)
{
    const char *source =
        test_write(test, "trial.c",
                   arena_format(&test->arena,
                                "#include <stdio.h>\n#include \"site/exports/target.h\"\n"
                                "int main(void) { %s }\n",
                                statements));
    const char *program = test_path(test, "trial");
    static const char *const languages[] = {"c", "c++"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        const char *const compile[] = {
            "clang-19",   "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-x",
            languages[i], source,  "-o",      program,      NULL,
        };
        assert_status(test_run(test, compile), 0);
        assert_string_equal(test_run(test, (const char *const[]){program, NULL}).output, expected);
    }
}

#define PRINT_BOTH "puts(LSRATUNE_ORDERING \" \" LSRATUNE_PORTABLE_ORDERING);"

static void test_header_marks_what_an_unpatched_jit_cannot_use(void **state)
{
    const char *header = export_after(*state, "", "h");
    assert_contains(header, SAMPLE_WINNER "\" /* asserts on an unpatched JIT */");
    assert_contains(header, "Release builds ignore it");
    expect_from_header(*state, PRINT_BOTH, SAMPLE_WINNER " " SAMPLE_PORTABLE "\n");
}

static void test_json_marks_it_too(void **state)
{
    json_t *root = test_json(*state, export_after(*state, "", "json"));
    assert_true(json_is_true(json_at(root, "winner.asserts_unpatched")));
    assert_string_equal(json_text_at(root, "portable.ordering"), SAMPLE_PORTABLE);
}

static void test_environment_sets_only_what_is_safe(void **state)
{
    const char *text = export_after(*state, "", "env");
    assert_contains(text, "asserts on an unpatched JIT:\n# DOTNET_JitLsraOrdering=" SAMPLE_WINNER);
    assert_contains(text, "\nDOTNET_JitLsraOrdering=" SAMPLE_PORTABLE "\n");
    assert_contains(text, "Release builds ignore it");
}

#define TURN_DOWN "UPDATE runs SET verdict = 'keep'; UPDATE picks SET verdict = 'keep'"

static void test_only_a_candidate_takes_effect(void **state)
{
    assert_null(strstr(export_after(*state, TURN_DOWN, "env"), "\nDOTNET"));
    expect_from_header(*state, PRINT_BOTH, "ABCDEFGHIJKLMNOPQ ABCDEFGHIJKLMNOPQ\n");
}

static void test_a_portable_pick_that_no_gate_judged_takes_no_effect(void **state)
{
    static const char unjudged[] = "UPDATE picks SET verdict = NULL WHERE role = 'portable'";
    assert_null(strstr(export_after(*state, unjudged, "env"), "\nDOTNET"));
    expect_from_header(*state, PRINT_BOTH, SAMPLE_WINNER " ABCDEFGHIJKLMNOPQ\n");
}

static void test_sets_are_exported(void **state)
{
    json_t *root = test_json(*state, export_after(*state, "", "json"));
    assert_string_equal(json_text_at(root, "sets.0.orderings.1"), SAMPLE_PORTABLE);
    assert_near(json_number_at(root, "headroom.holdout"), 0.962, 0);
    expect_from_header(*state, "const char *set[] = LSRATUNE_SET_2; puts(set[0]); puts(set[1]);",
                       "ABCDEFGHIJKLMNOPQ\n" SAMPLE_PORTABLE "\n");
}

static void test_the_policy_is_exported(void **state)
{
    json_t *root = test_json(*state, export_after(*state, "", "json"));
    assert_string_equal(json_text_at(root, "extended.ordering"), SAMPLE_POLICY);
    assert_string_equal(json_text_at(root, "extended.verdict"), "candidate");
    assert_near(json_number_at(root, "extended.traits.0.left_out"), 0.985, 0);
    assert_contains(test_read(*state, test_path(*state, "site/exports/target.policy.yaml")),
                    json_text_at(root, "extended.policy"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_header_marks_what_an_unpatched_jit_cannot_use),
        TEST(test_json_marks_it_too),
        TEST(test_environment_sets_only_what_is_safe),
        TEST(test_only_a_candidate_takes_effect),
        TEST(test_a_portable_pick_that_no_gate_judged_takes_no_effect),
        TEST(test_sets_are_exported),
        TEST(test_the_policy_is_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
