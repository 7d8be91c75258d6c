#include <string.h>

#include "base/text_stream.h"
#include "ir/corpus.h"
#include "tests/support/random_method.h"
#include "tests/support/testing.h"

#define TOUR "tests/data/lir/tour.lir"

static bool parse(Test *test, const char *text, Corpus *corpus)
{
    return corpus_parse(&test->arena, arena_string(&test->arena, text), "m.lir", corpus,
                        &test->diag);
}

static char *written(Test *test, const Corpus *corpus)
{
    TextStream text;
    corpus_write(corpus, text_stream_open(&text));
    return text_stream_close(&text, &test->arena);
}

static void test_reads_every_feature(void **state)
{
    Test *test = *state;
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, TOUR, &corpus, &test->diag));
    assert_int_equal(corpus.methods.count, 2);
    assert_int_equal(corpus_instruction_count(&corpus), 14);
    assert_string_equal(corpus.skipped.items[0].name, "Vector<T>:Dot");

    const Method *sum = &corpus.methods.items[0];
    assert_int_equal(sum->values.items[2].kind, VALUE_LOCAL);
    assert_int_equal(sum->values.items[4].kind, VALUE_TEMPORARY);
    assert_true(sum->edges.items[1].probability == 0.875);
    const Instruction *add = &sum->instructions.items[3];
    assert_int_equal(add->cost, 25);
    assert_int_equal(add->folded_cost, 200);
    assert_true(method_operands(sum, add)[1].is_optional);
    assert_int_equal(method_operands(sum, add)[2].tied, 0);

    const Method *find = &corpus.methods.items[1];
    assert_string_equal(find->name, "List<T>:Find(int, \"x\")");
    assert_string_equal(find->source_name, "List:Find");
    assert_true(find->weight == 2.5 && find->reference_score == 31.25 && find->reference_spills);
    assert_int_equal(find->values.items[1].incoming, NO_REGISTER);
    assert_true(find->edges.items[1].is_handler && find->instructions.items[0].is_copy);
    const Operand *divisor = &method_operands(find, &find->instructions.items[1])[1];
    assert_true(divisor->is_delay_free);
    /* Of 14 allocatable registers, the operand excludes two and the method reserves one. */
    assert_int_equal(regset_count(method_permitted(find, divisor)), 11);
}

static void test_round_trip_is_exact(void **state)
{
    Test *test = *state;
    Corpus first = {0};
    Corpus second = {0};
    assert_succeeds(test, corpus_read(&test->arena, TOUR, &first, &test->diag));
    first.methods.items[0].name = "end";
    first.methods.items[0].source_name = " two\nlines \\ # é";
    first.methods.items[0].blocks.items[1].weight = 0.1 + 0.2;
    char *text = written(test, &first);
    assert_succeeds(test, parse(test, text, &second));
    assert_int_equal(corpus_hash(&first), corpus_hash(&second));
    assert_string_equal(written(test, &second), text);
}

static void test_random_methods_round_trip(void **state)
{
    Test *test = *state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Random random = {seed};
        const Target *target = random_target(&test->arena, &random);
        Corpus first = random_corpus(&test->arena, &random, target, 5, 60);
        Corpus second = {.target = target};
        char *text = written(test, &first);
        assert_succeeds(test, parse(test, text, &second));
        assert_int_equal(corpus_hash(&first), corpus_hash(&second));
        assert_string_equal(written(test, &second), text);
    }
}

static void test_a_cut_at_any_byte_is_detected(void **state)
{
    Test *test = *state;
    Corpus whole = {0};
    const char *text = test_read(test, TOUR);
    assert_succeeds(test, parse(test, text, &whole));
    for (size_t length = 0; length + 1 < strlen(text); length++) {
        Corpus corpus = {.target = whole.target};
        assert_false(parse(test, arena_substring(&test->arena, text, length), &corpus));
        assert_contains(test->diag.message, "truncated");
    }
}

static void test_files_as_people_save_them(void **state)
{
    Test *test = *state;
    const char *messy = "\xEF\xBB\xBF";
    char *rest = test_read(test, TOUR);
    while (rest != NULL)
        messy = arena_format(&test->arena, "%s\r\n\r\n\t%s  ", messy, strsep(&rest, "\n"));
    test_write(test, "mes métodes/a b.lir", messy);
    test_write(test, "mes métodes/._a b.lir", "not text");

    Corpus clean = {0};
    Corpus saved = {0};
    assert_succeeds(test, corpus_read(&test->arena, TOUR, &clean, &test->diag));
    assert_succeeds(test,
                    corpus_read(&test->arena, test_path(test, "mes métodes"), &saved, &test->diag));
    assert_string_equal(written(test, &saved), written(test, &clean));
}

static void test_an_origin_that_files_repeat_is_kept_once(void **state)
{
    Test *test = *state;
    Corpus corpus = {0};
    assert_succeeds(test, parse(test, "lir 1\ntarget linux-x64\norigin a\nend lir", &corpus));
    assert_succeeds(test,
                    parse(test, "lir 1\ntarget linux-x64\norigin b\norigin a\nend lir", &corpus));
    assert_int_equal(corpus.origins.count, 2);
    assert_string_equal(corpus.origins.items[0], "a");
    assert_string_equal(corpus.origins.items[1], "b");
}

static void test_any_change_of_content_changes_the_hash(void **state)
{
    static const char *const changes[][2] = {
        {"weight=8", "weight=9"},
        {"loop:7", "loop:6"},
        {"%item?", "%item"},
        {"%result^2", "%result^"},
        {"-rdx!", "-rdx"},
        {"cost=25", "cost=26"},
        {"=r15", "=r14"},
        {"@rsi", "@rdx"},
        {"int:4 %count", "int:8 %count"},
        {"constant=1", "constant=2"},
        {"List:Find\n", "List:Seek\n"},
        {"=2.5", "=2"},
    };
    Test *test = *state;
    const char *text = test_read(test, TOUR);
    Corpus original = {0};
    assert_succeeds(test, parse(test, text, &original));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *at = strstr(text, changes[i][0]);
        assert_non_null(at);
        const char *changed = arena_format(&test->arena, "%.*s%s%s", (int)(at - text), text,
                                           changes[i][1], at + strlen(changes[i][0]));
        Corpus corpus = {.target = original.target};
        assert_succeeds(test, parse(test, changed, &corpus));
        assert_int_not_equal(corpus_hash(&corpus), corpus_hash(&original));
    }
}

/* Whatever is accepted must also be written and read back. */
static void test_damaged_text_is_read_or_refused(void **state)
{
    static const char bytes[] = " \n%=@?!^:-+\"\\#0919a\xff";
    Test *test = *state;
    const char *text = test_read(test, TOUR);
    Corpus whole = {0};
    assert_succeeds(test, parse(test, text, &whole));
    Random random = {1};
    size_t accepted = 0;
    for (int i = 0; i < 3000; i++) {
        char *damaged = arena_string(&test->arena, text);
        damaged[random_below(&random, strlen(text))] = bytes[random_below(&random, strlen(bytes))];
        Corpus corpus = {.target = whole.target};
        Corpus again = {.target = whole.target};
        if (!parse(test, damaged, &corpus)) {
            assert_true(test->diag.line > 0 && test->diag.help[0] != '\0');
            continue;
        }
        accepted++;
        assert_succeeds(test, parse(test, written(test, &corpus), &again));
        assert_int_equal(corpus_hash(&again), corpus_hash(&corpus));
    }
    assert_in_range(accepted, 100, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_reads_every_feature),
        TEST(test_round_trip_is_exact),
        TEST(test_random_methods_round_trip),
        TEST(test_a_cut_at_any_byte_is_detected),
        TEST(test_files_as_people_save_them),
        TEST(test_an_origin_that_files_repeat_is_kept_once),
        TEST(test_any_change_of_content_changes_the_hash),
        TEST(test_damaged_text_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
