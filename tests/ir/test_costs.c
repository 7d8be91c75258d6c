/* Which costs a corpus is read under: a managed runtime's, a user's own, or changed ones. */
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "ir/corpus.h"
#include "tests/support/testing.h"

static const Target *load(Test *test, const char *name)
{
    const Target *target = target_load(&test->arena, name, NO_POSITION, &test->diag);
    assert_succeeds(test, target);
    return target;
}

/* A changed copy of a bundled target, under the same name. */
static const char *write_changed(Test *test, const char *name, const char *old, const char *new)
{
    const char *text = test_read(test, arena_format(&test->arena, "configs/targets/%s.yaml", name));
    const char *at = strstr(text, old);
    assert_non_null(at);
    return test_write(
        test, arena_format(&test->arena, "%s.yaml", name),
        arena_format(&test->arena, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static bool parse(Test *test, const char *target, const char *attributes, Corpus *corpus)
{
    char *text =
        arena_format(&test->arena, "lir 1\ntarget %s\nmethod m %s\nblock b\n ret cost=1\nend lir\n",
                     target, attributes);
    return corpus_parse(&test->arena, text, "m.lir", corpus, &test->diag);
}

static char *text_of(Test *test, const Corpus *corpus)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    corpus_write(corpus, stream);
    fclose(stream);
    char *kept = arena_string(&test->arena, text);
    free(text);
    return kept;
}

static int64_t saves(Test *test, const Target *target, const char *registers)
{
    RegSet set = 0;
    assert_succeeds(test, target_parse_set(target, registers, NO_POSITION, &set, &test->diag));
    return target_cost_of_saves(target, set);
}

static void managed_code_has_ryujits_registers_and_costs(void **state)
{
    Test *test = *state;
    const Target *arm64 = load(test, "linux-arm64");
    assert_int_equal(arm64->classes[0].order_count, 28);
    assert_int_equal(arm64->managed->classes[0].order_count, 27);
    assert_false(
        regset_has(arm64->managed->classes[0].allocatable, target_find_register(arm64, "x17")));
    assert_int_equal(saves(test, arm64, "x0+x19+x20+x21"), 300);
    assert_int_equal(saves(test, arm64->managed, "x0+x19+x20"), 200);
    assert_int_equal(saves(test, arm64->managed, "x0+x19+x20+x21"), 500);

    const Target *arm = load(test, "linux-arm");
    assert_int_equal(arm->classes[0].load, 200);
    assert_int_equal(arm->managed->classes[0].load, 100);
    assert_int_equal(saves(test, arm->managed, "r4+r5+r6"), 0);
    assert_int_equal(saves(test, arm->managed, "r4+s16+s17+s18+s19"), 200);
}

static void a_managed_method_stays_one_and_hashes_apart(void **state)
{
    Test *test = *state;
    Corpus plain = {0};
    Corpus managed = {0};
    Corpus again = {0};
    assert_succeeds(test, parse(test, "linux-arm", "", &plain));
    assert_succeeds(test, parse(test, "linux-arm", "managed", &managed));
    assert_succeeds(
        test, corpus_parse(&test->arena, text_of(test, &managed), "m.lir", &again, &test->diag));
    assert_ptr_equal(plain.methods.items[0].target, plain.target);
    assert_ptr_equal(again.methods.items[0].target, again.target->managed);
    assert_int_not_equal(corpus_hash(&plain), corpus_hash(&managed));
    const char *changed = write_changed(test, "linux-arm", "any_save: 2", "any_save: 3");
    assert_int_not_equal(load(test, changed)->hash, plain.target->hash);
}

static void a_corpus_is_read_under_another_target_only_if_asked(void **state)
{
    Test *test = *state;
    const char *path = write_changed(test, "linux-x64", "name: linux-x64", "name: mine");
    Corpus unasked = {.target = load(test, path)};
    assert_false(parse(test, "linux-x64", "", &unasked));

    Corpus asked = {.target = unasked.target, .is_retargeted = true};
    assert_succeeds(test, parse(test, "linux-x64", "reference=2", &asked));
    assert_string_equal(asked.methods.items[0].target->name, "mine");
    assert_true(asked.methods.items[0].has_reference);
    assert_false(parse(test, "windows-x64", "", &asked));
    assert_contains(test->diag.help, "callee_saved");
}

static void a_reference_is_kept_only_under_the_costs_that_it_was_taken_at(void **state)
{
    Test *test = *state;
    const char *path = write_changed(test, "linux-x64", "load: 1", "load: 4");
    setenv("LSRATUNE_TARGETS", path_beside(&test->arena, path, "."), 1);
    Corpus dear = {0};
    bool is_read = parse(test, "linux-x64", "reference=2", &dear);
    unsetenv("LSRATUNE_TARGETS");
    assert_succeeds(test, is_read);
    assert_false(dear.methods.items[0].has_reference);
    assert_int_equal(dear.stale_reference_count, 1);

    dear.methods.items[0].has_reference = true;
    Corpus same = {.target = dear.target};
    Corpus bundled = {0};
    assert_true(corpus_parse(&test->arena, text_of(test, &dear), "m.lir", &same, &test->diag));
    assert_true(corpus_parse(&test->arena, text_of(test, &dear), "m.lir", &bundled, &test->diag));
    assert_true(same.methods.items[0].has_reference);
    assert_false(bundled.methods.items[0].has_reference);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(managed_code_has_ryujits_registers_and_costs),
        TEST(a_managed_method_stays_one_and_hashes_apart),
        TEST(a_corpus_is_read_under_another_target_only_if_asked),
        TEST(a_reference_is_kept_only_under_the_costs_that_it_was_taken_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
