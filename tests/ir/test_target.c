#include <stdlib.h>
#include <string.h>

#include "ir/target.h"
#include "tests/support/testing.h"

#define SMALL "tests/data/lir/small.yaml"

static const Target *load(Test *test, const char *name)
{
    return target_load(&test->arena, name, NO_POSITION, &test->diag);
}

static const char *write_changed(Test *test, const char *name, const char *old, const char *new)
{
    const char *text = test_read(test, SMALL);
    const char *at = strstr(text, old);
    if (at == NULL)
        FAIL("'%s' is not in the target", old);
    return test_write(
        test, name,
        arena_format(&test->arena, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static void test_reads_registers_sets_and_costs(void **state)
{
    Test *test = *state;
    const Target *target = load(test, SMALL);
    assert_succeeds(test, target);
    const RegisterClass *ints = target_find_class(target, "int");
    const RegisterClass *floats = target_find_class(target, "float");
    assert_true(ints->members == 0x1F && ints->allocatable == 0x0F);
    assert_true(ints->has_exchange && ints->exchange == 75 && !floats->has_exchange);
    assert_true(floats->is_floating && floats->pair_starts == 0xA0 && ints->pair_starts == 0);
    RegSet set = 0;
    assert_true(target_find_set(target, "volatile", &set) && set == 0x67);
    assert_true(target_parse_set(target, "int-low+s0", NO_POSITION, &set, &test->diag));
    assert_int_equal(set, 0x3C);
}

static void test_every_set_is_written_as_it_is_read(void **state)
{
    Test *test = *state;
    const Target *target = load(test, SMALL);
    assert_succeeds(test, target);
    for (RegSet set = 0; set < regset_of((Register)target->register_count); set++) {
        char text[128] = "";
        FILE *stream = fmemopen(text, sizeof text, "w");
        target_write_set(target, set, stream);
        fclose(stream);
        RegSet read = 0;
        assert_succeeds(test, target_parse_set(target, text, NO_POSITION, &read, &test->diag));
        assert_int_equal(read, set);
    }
}

static void test_the_hash_follows_meaning_and_not_layout(void **state)
{
    Test *test = *state;
    uint64_t hash = load(test, SMALL)->hash;
    assert_int_equal(load(test, write_changed(test, "t.yaml", "jump: 4", "jump:  4.0 # x"))->hash,
                     hash);
    assert_int_not_equal(load(test, write_changed(test, "t.yaml", "load: 2", "load: 3"))->hash,
                         hash);
    assert_int_not_equal(load(test, write_changed(test, "t.yaml", "r2, r3]", "r3, r2]"))->hash,
                         hash);
}

static void test_bad_targets_are_refused(void **state)
{
    static const struct {
        const char *old;
        const char *new;
        size_t line;
        const char *message;
    } cases[] = {
        {"r3, fp]", "r3, r3]", 6, "'r3' is taken"},
        {"r3, fp]", "r3, none]", 6, "'none' is taken"},
        {"r3, fp]", "r3, volatile]", 6, "only a set can be named"},
        {"  int:", "  volatile:", 5, "only a set can be named"},
        {"r3, fp]", "r3, a_name_of_thirty_two_characters_]", 6, "cannot be a name"},
        {"sets:", "dotnet:", 18, "unknown key 'dotnet'"},
        {"r3, fp]", "r3, f-p]", 6, "cannot be a name"},
        {"order: [r0,", "order: [s0,", 7, "not a register of class int"},
        {"order: [r0,", "order: [r1,", 7, "repeats 'r1'"},
        {"order: [r0, r1, r2, r3]", "order: []", 7, "order is empty"},
        {"move: 0.25, ", "", 9, "lacks the key 'move'"},
        {"load: 2", "load: -2", 9, "load cannot be"},
        {"pair_above: 4", "pair_starts: [s0]", 10, "lacks the key 'pair_above'"},
        {"pair_above: 4", "pair_above: 4\n    pair_starts: [s0, s1]", 16, "pairs overlap"},
        {"pair_above: 4", "pair_above: 4\n    pair_starts: [s3]", 16, "past the end"},
        {"low: [r0,", "low: [r7,", 19, "no register or set 'r7'"},
        {"low:", "int:", 19, "'int' is taken"},
        {"sets:", "set:", 18, "unknown key 'set'"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load(test, write_changed(test, "t.yaml", cases[i].old, cases[i].new)));
        assert_contains(test->diag.message, cases[i].message);
        assert_int_equal(test->diag.line, cases[i].line);
    }
}

static void test_limits(void **state)
{
    static const struct {
        const char *place;
        const char *before; /* each added item's number */
        const char *after;
        int count; /* the fewest that are too many */
        const char *message;
    } cases[] = {
        {"registers: [", "x", ", ", MAX_REGISTERS - 8, "at most 64 registers"},
        {"classes:", "\n  x", ": {}", MAX_CLASSES - 1, "has 9 classes"},
        {"sets:", "\n  x", ": []", MAX_NAMED_SETS - 1, "at most 256 sets"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *longer = cases[i].place;
        for (int item = 0; item < cases[i].count; item++)
            longer = arena_format(&test->arena, "%s%s%d%s", longer, cases[i].before, item,
                                  cases[i].after);
        assert_null(load(test, write_changed(test, "t.yaml", cases[i].place, longer)));
        assert_contains(test->diag.message, cases[i].message);
    }
}

static void test_names_are_found_in_the_users_folders(void **state)
{
    Test *test = *state;
    write_changed(test, "mine.yaml", "name: small", "name: mine");
    write_changed(test, "other.yaml", "name: small", "name: mine");
    assert_null(load(test, "linux-x46"));
    assert_contains(test->diag.help, "linux-x");

    setenv("LSRATUNE_TARGETS", arena_format(&test->arena, ":%s", test->folder), 1);
    const Target *mine = load(test, "mine");
    const Target *misnamed = load(test, "other");
    unsetenv("LSRATUNE_TARGETS");
    assert_non_null(mine);
    assert_null(misnamed);
    assert_contains(test->diag.message, "calls itself 'mine'");
}

static void test_a_file_of_another_suffix_is_explained(void **state)
{
    Test *test = *state;
    assert_null(load(test, test_write(test, "mine.yml", "name: mine\n")));
    assert_contains(test->diag.help, "ends in .yaml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_reads_registers_sets_and_costs),
        TEST(test_every_set_is_written_as_it_is_read),
        TEST(test_the_hash_follows_meaning_and_not_layout),
        TEST(test_bad_targets_are_refused),
        TEST(test_limits),
        TEST(test_names_are_found_in_the_users_folders),
        TEST(test_a_file_of_another_suffix_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
