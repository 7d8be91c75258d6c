#include "base/settings.h"
#include "tests/support/testing.h"

static const Setting *load(Test *test, const char *text)
{
    return settings_load(&test->arena, test_write(test, "réglages à moi.yaml", text), &test->diag);
}

static void test_reads_a_file_as_windows_saves_it(void **state)
{
    Test *test = *state;
    const Setting *root =
        load(test, "\xEF\xBB\xBFseed: 7  \r\n\r\nlist: &a [x, y]\r\nsame: *a\r\non: Yes");
    assert_succeeds(test, root);
    uint64_t seed = 0;
    bool on = false;
    double absent = 2.5;
    assert_true(settings_unsigned(settings_get(root, "seed"), 0, 9, &seed, &test->diag));
    assert_true(settings_flag(settings_get(root, "on"), &on, &test->diag));
    assert_true(settings_number(settings_get(root, "absent"), 0, 1, &absent, &test->diag));
    assert_int_equal(seed, 7);
    assert_true(on && absent == 2.5);
    assert_string_equal(settings_get(root, "same")->children.items[1].text, "y");
    assert_int_equal(settings_get(root, "same")->position.line, 4);
}

static void test_refuses_bad_yaml_with_its_line(void **state)
{
    static const struct {
        const char *text;
        size_t line;
        const char *message;
    } cases[] = {
        {"# nothing\n", 1, "empty"},
        {"a: 1\nb: 2\na: 3\n", 3, "'a' is repeated"},
        {"a:\n\tb: 1\n", 2, "invalid YAML"},
        {"a: 1\n---\nb: 2\n", 2, "second YAML document"},
        {"a: 1\nb: *c\n", 2, "no anchor"},
        {"a: &a [*a]\n", 1, "no anchor"},
        {"[a]: 1\n", 1, "a key must be a single value"},
        {"a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\n", 1, "past the limit"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load(test, cases[i].text));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.line, cases[i].line);
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    }
}

static void test_refuses_aliases_that_multiply(void **state)
{
    Test *test = *state;
    const char *text = "k0: &k0 [x, x]\n";
    for (int i = 1; i < 40; i++)
        text = arena_format(&test->arena, "%sk%d: &k%d [*k%d, *k%d]\n", text, i, i, i - 1, i - 1);
    assert_null(load(test, text));
    assert_contains(test->diag.message, "past the limit");
}

static void test_refuses_many_aliases_of_a_long_text(void **state)
{
    Test *test = *state;
    const char *text = arena_format(&test->arena, "a: &a '%*s'\n", SETTINGS_MAX_BYTES / 4, "");
    assert_succeeds(test, load(test, arena_format(&test->arena, "%sb: [*a, *a]\n", text)));
    assert_null(load(test, arena_format(&test->arena, "%sb: [*a, *a, *a]\n", text)));
    assert_contains(test->diag.message, "past the limit");
    assert_int_equal(test->diag.line, 2);
}

static void test_names_the_nearest_key_and_the_range(void **state)
{
    static const char *const keys[] = {"budget", "seed"};
    Test *test = *state;
    const Setting *root = load(test, "seed: -1\nbugdet: [1]\n");
    assert_succeeds(test, root);
    assert_false(settings_check_keys(root, keys, COUNT_OF(keys), &test->diag));
    assert_int_equal(test->diag.line, 2);
    assert_string_equal(test->diag.help, "did you mean 'budget'?");

    uint64_t number = 5;
    assert_false(settings_unsigned(settings_get(root, "seed"), 0, 9, &number, &test->diag));
    assert_contains(test->diag.help, "from 0 to 9");
    assert_false(settings_unsigned(settings_get(root, "bugdet"), 0, 9, &number, &test->diag));
    assert_contains(test->diag.message, "not a list");
    assert_int_equal(number, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_reads_a_file_as_windows_saves_it),
        TEST(test_refuses_bad_yaml_with_its_line),
        TEST(test_refuses_aliases_that_multiply),
        TEST(test_refuses_many_aliases_of_a_long_text),
        TEST(test_names_the_nearest_key_and_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
