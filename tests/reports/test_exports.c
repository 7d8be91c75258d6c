#include "reports/report.h"
#include "tests/support/sample_results.h"
#include "tests/support/testing.h"

enum {
    TRIAL_COUNT = 200,
};

static char *export_with(Test *test, const Policy *policy, const char *name)
{
    const SampleNights sample = {(const char *const[]){"target"}, 1, 1, 20, .evaluations = 50};
    const char *database = test_path(test, "results.db");
    Database *db = db_open(database, DB_CREATE, &test->diag);
    assert_succeeds(test, db != NULL && sample_nights_store(db, &sample, &test->diag));
    assert_succeeds(test, db_save_policy(db, 1, policy, &test->diag));
    db_close(db);
    assert_succeeds(test, report_write(database, test->folder, &test->diag));
    return test_read(test, test_path(test, name));
}

/* Small values, so that many lie on either side of a threshold and on it. */
static Features random_features(Random *random)
{
    Features features;
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        features.value[i] = (uint32_t)random_below(random, i == FEATURE_PRESSURE ? 10 : 4);
    return features;
}

static const char *trial_program(Arena *arena, const Policy *policy, const char **expected)
{
    const char *program = "#include <stdio.h>\n#include \"exports/target.h\"\n"
                          "static void show(const LsratuneFeatures *method) {\n"
                          "printf(\"%s %s\\n\", lsratune_ordering_for(method),\n"
                          "lsratune_portable_ordering_for(method)); }\n"
                          "int main(void) { LsratuneFeatures method;\n"
                          "puts(LSRATUNE_ORDERING \" \" LSRATUNE_PORTABLE_ORDERING);\n";
    *expected = SAMPLE_WINNER " " SAMPLE_PORTABLE "\n";
    Random random = {1};
    for (size_t i = 0; i < TRIAL_COUNT; i++) {
        Features features = random_features(&random);
        const char *trial = "";
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            trial = arena_format(arena, "%smethod.%s = %u; ", trial, feature_name(feature),
                                 features.value[feature]);
        program = arena_format(arena, "%s%sshow(&method);\n", program, trial);
        const PolicyNode *leaf = &policy->nodes[policy_leaf(policy, &features)];
        *expected = arena_format(arena, "%s%s %s\n", *expected,
                                 ordering_text(&leaf->candidate.ordering).letters,
                                 ordering_text(&leaf->portable.ordering).letters);
    }
    return arena_format(arena, "%s}\n", program);
}

static void check_header(Test *test, const Policy *policy)
{
    export_with(test, policy, "exports/target.h");
    const char *expected = NULL;
    const char *source =
        test_write(test, "trial.c", trial_program(&test->arena, policy, &expected));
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

static void test_header_compiles_and_picks_the_same_orderings(void **state)
{
    Policy policy = sample_policy();
    check_header(*state, &policy);
}

static void test_header_of_a_single_leaf_compiles(void **state)
{
    Policy policy = sample_policy();
    policy.nodes[0] = policy.nodes[4];
    policy.node_count = 1;
    check_header(*state, &policy);
}

static void test_header_marks_what_an_unpatched_jit_cannot_use(void **state)
{
    Policy policy = sample_policy();
    const char *header = export_with(*state, &policy, "exports/target.h");
    assert_contains(header, "\"NGHEDCABFIJKLMOPQ\"; /* asserts on an unpatched JIT and needs "
                            "loop-awareness=on */");
    assert_contains(header, "return \"EHDCABFGIJKLMONPQ\";\n");
    assert_contains(header, "Release builds ignore it");
}

static void test_json_tree_picks_the_same_orderings(void **state)
{
    Test *test = *state;
    Policy policy = sample_policy();
    json_t *root = test_json(test, export_with(test, &policy, "exports/target.json"));
    assert_true(
        json_is_true(json_object_get(json_object_get(root, "winner"), "asserts_unpatched")));
    Random random = {1};
    for (size_t i = 0; i < TRIAL_COUNT; i++) {
        Features features = random_features(&random);
        json_t *node = json_object_get(json_object_get(root, "tree"), "root");
        Feature feature = FEATURE_LOOPS;
        while (json_object_get(node, "feature") != NULL) {
            assert_true(
                feature_find(json_string_value(json_object_get(node, "feature")), &feature));
            json_int_t threshold = json_integer_value(json_object_get(node, "threshold"));
            node =
                json_object_get(node, features.value[feature] <= threshold ? "at_most" : "above");
        }
        const PolicyNode *leaf = &policy.nodes[policy_leaf(&policy, &features)];
        assert_string_equal(json_string_value(json_object_get(node, "ordering")),
                            ordering_text(&leaf->candidate.ordering).letters);
    }
}

static void test_environment_sets_only_what_is_safe(void **state)
{
    Policy policy = sample_policy();
    const char *text = export_with(*state, &policy, "exports/target.env");
    assert_contains(text, "asserts on an unpatched JIT:\n# DOTNET_JitLsraOrdering=" SAMPLE_WINNER);
    assert_contains(text, "\nDOTNET_JitLsraOrdering=" SAMPLE_PORTABLE "\n");
    assert_contains(text, "Release builds ignore it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_header_compiles_and_picks_the_same_orderings),
        TEST(test_header_of_a_single_leaf_compiles),
        TEST(test_header_marks_what_an_unpatched_jit_cannot_use),
        TEST(test_json_tree_picks_the_same_orderings),
        TEST(test_environment_sets_only_what_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
