#include "ga/search_settings.h"
#include "tests/support/testing.h"

static bool read_text(Test *test, const char *text, SearchSettings *settings)
{
    const Setting *node =
        settings_load(&test->arena, test_write(test, "s.yaml", text), &test->diag);
    assert_succeeds(test, node);
    *settings = search_settings_default();
    return search_settings_read(node, 17, settings, &test->diag);
}

static void test_every_key_is_read_and_described(void **state)
{
    Test *test = *state;
    SearchSettings settings;
    assert_succeeds(test, read_text(test,
                                    "{strategy: local, seed: 7, budget: 90, stagnation: 30,\n"
                                    " seconds: 1.5, population: 20, tournament: 4, elites: 3,\n"
                                    " crossover: {order: 0.7, mapped: 0.3}, diversity: 0.5,\n"
                                    " mutation: {insert: 0.25, swap: 1}, restart_after: 9,\n"
                                    " polish: 0, precedences: [m before n, N before A],\n"
                                    " pattern: 'E.*'}",
                                    &settings));
    assert_true(settings.seconds == 1.5);
    assert_string_equal(search_settings_describe(&test->arena, &settings),
                        "strategy=local seed=7 budget=90 stagnation=30 population=20 tournament=4 "
                        "elites=3 crossover=0.7,0.3 mutation=0.25,1 diversity=0.5 restart_after=9 "
                        "polish=0 M<A N<A M<N pattern=E.*");
}

static void test_bad_settings_name_line_and_cause(void **state)
{
    static const struct {
        const char *text;
        const char *message;
    } cases[] = {
        {"budgt: 5", "unknown key 'budgt'"},
        {"budget: 0", "budget cannot be '0'"},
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
        SearchSettings settings;
        const char *text = arena_format(&test->arena, "population: 8\n%s\n", cases[i].text);
        assert_false(read_text(test, text, &settings));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.line, 2);
        assert_string_not_equal(test->diag.help, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_key_is_read_and_described),
        TEST(test_bad_settings_name_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
