/* Each rewrite of allocated code names a rule. Here each rule is proved, and shown to be in use. */
#include "base/text.h"
#include "lsra/allocator.h"
#include "lsra/options.h"
#include "lsra/rules.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

static void test_each_named_rule_is_proved(void **state)
{
    Test *test = *state;
    for (AllocatorRule rule = 0; rule < RULE_COUNT; rule++) {
        const char *path = arena_format(&test->arena, "rules/%s.pec", allocator_rule_name(rule));
        ProcessResult result = RUN(test, "prove", path, "--json");
        assert_status(result, 0);
        json_t *verdict =
            json_object_get(json_array_get(test_json(test, result.output), 0), "verdict");
        assert_string_equal(json_string_value(verdict), "proved");
    }
}

static void note_rule(const Step *step, bool *is_used)
{
    if (step->rule == NULL)
        return;
    AllocatorRule rule = 0;
    while (rule < RULE_COUNT && !text_equals(step->rule, allocator_rule_name(rule)))
        rule++;
    assert_true(rule < RULE_COUNT);
    is_used[rule] = true;
}

static void note_rules(const Method *method, const Allocation *allocation, bool *is_used)
{
    for (size_t block = 0; block < method->blocks.count; block++) {
        for (size_t i = 0; i < allocation->blocks[block].count; i++)
            note_rule(&allocation->blocks[block].items[i], is_used);
    }
    for (size_t i = 0; i < allocation->dropped.count; i++) {
        assert_non_null(allocation->dropped.items[i].step.rule);
        note_rule(&allocation->dropped.items[i].step, is_used);
    }
}

static void test_each_named_rule_is_applied(void **state)
{
    Test *test = *state;
    Candidate candidate = {.ordering = ordering_default(HEURISTIC_COUNT)};
    for (Option option = 0; option < OPTION_COUNT; option++)
        option_set(&candidate, option, true);

    bool is_used[RULE_COUNT + 1] = {0};
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Arena arena = {0};
        Random random = {seed};
        Method method = random_method(&arena, &random, random_target(&arena, &random), 60);
        const Plan *plan = plan_build(&arena, &method, &test->diag);
        assert_succeeds(test, plan);
        Allocation allocation = allocate(&arena, plan, &candidate, NULL);
        note_rules(&method, &allocation, is_used);
        arena_free(&arena);
    }
    for (AllocatorRule rule = 0; rule < RULE_COUNT; rule++) {
        if (!is_used[rule])
            FAIL("no allocation used %s", allocator_rule_name(rule));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_each_named_rule_is_proved),
        TEST(test_each_named_rule_is_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
