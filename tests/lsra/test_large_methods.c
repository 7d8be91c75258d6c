/* Methods far larger than real ones: each is allocated rightly, or refused at a stated limit. */
#include "base/text_stream.h"
#include "ir/corpus.h"
#include "lsra/allocator.h"
#include "lsra/checker.h"
#include "lsra/options.h"
#include "tests/support/testing.h"

static void write_each(FILE *stream, const char *before, size_t count, const char *after)
{
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%s%zu%s", before, i, after);
}

/* Declares %v0, %v1, ... */
static FILE *start_method(TextStream *text, size_t value_count)
{
    FILE *stream = text_stream_open(text);
    fputs("lir 1\ntarget linux-x64\nop work cost=1\nop call cost=1 kills=volatile\n", stream);
    fputs("method large\nlocal int:8", stream);
    write_each(stream, " %v", value_count, "");
    fputs("\n", stream);
    return stream;
}

static const Method *read_method(Test *test, TextStream *text)
{
    fputs("end lir\n", text->stream);
    Corpus *corpus = ARENA_NEW(&test->arena, Corpus, 1);
    char *written = text_stream_close(text, &test->arena);
    bool is_read = corpus_parse(&test->arena, written, "large.lir", corpus, &test->diag);
    return is_read ? corpus->methods.items : NULL;
}

static const Method *values_through_blocks(Test *test, size_t value_count, size_t block_count)
{
    TextStream text;
    FILE *stream = start_method(&text, value_count);
    for (size_t i = 0; i < block_count; i++)
        fprintf(stream, "block b%zu -> b%zu\n", i, i + 1);
    fprintf(stream, "block b%zu\n", block_count);
    write_each(stream, "work %v", value_count, "\n");
    return read_method(test, &text);
}

static void test_too_many_values_live_across_edges_are_refused(void **state)
{
    Test *test = *state;
    assert_succeeds(test, values_through_blocks(test, 2000, 2500));
    assert_null(values_through_blocks(test, 2000, 2501));
    assert_contains(test->diag.message, "over 5000000 live values");
    assert_int_equal(test->diag.line, 5);
}

static void test_too_many_values_live_across_calls_are_refused(void **state)
{
    Test *test = *state;
    TextStream text;
    FILE *stream = start_method(&text, 7000);
    fputs("block entry\n", stream);
    write_each(stream, "%v", 7000, " = call\n");
    write_each(stream, "work %v", 7000, "\n");
    const Method *method = read_method(test, &text);
    assert_succeeds(test, method);
    assert_null(plan_build(&test->arena, method, &test->diag));
    assert_contains(test->diag.message, "over 20000000 live values");
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
}

static void expect_right_allocations(Test *test, TextStream *text)
{
    const Method *method = read_method(test, text);
    assert_succeeds(test, method);
    const Plan *plan = plan_build(&test->arena, method, &test->diag);
    assert_succeeds(test, plan);
    for (unsigned toggles = 0; toggles < 1U << OPTION_COUNT; toggles += 15) {
        Candidate candidate = {.ordering = ordering_default(HEURISTIC_COUNT),
                               .toggles = (uint8_t)toggles};
        Allocation allocation = allocate(&test->arena, plan, &candidate, NULL);
        assert_succeeds(test, allocation_check(method, &allocation, &test->diag));
    }
}

static void test_a_switch_with_a_value_for_each_case(void **state)
{
    TextStream text;
    FILE *stream = start_method(&text, 2000);
    fputs("block entry ->", stream);
    write_each(stream, " case", 2000, "");
    write_each(stream, "\n%v", 2000, " = work");
    for (size_t i = 0; i < 2000; i++)
        fprintf(stream, "\nblock case%zu\nwork %%v%zu\n", i, i);
    expect_right_allocations(*state, &text);
}

static void test_a_long_chain_of_two_address_results(void **state)
{
    TextStream text;
    FILE *stream = start_method(&text, 2001);
    fputs("block entry\n%v0 = work\n", stream);
    for (size_t i = 0; i < 2000; i++)
        fprintf(stream, "%%v%zu^ = work %%v%zu\n", i + 1, i);
    expect_right_allocations(*state, &text);
}

/* What is live at its foot climbs one rung with each sweep of the clean-up. */
static void test_a_ladder_of_back_edges(void **state)
{
    TextStream text;
    FILE *stream = start_method(&text, 1);
    fputs("block entry -> b0\n%v0 = work\nblock b0 -> b1\nwork %v0\n", stream);
    for (size_t i = 1; i < 2000; i++)
        fprintf(stream, "block b%zu -> b%zu b%zu\n", i, i + 1, i - 1);
    fputs("block b2000 -> b1999\ncall\n", stream);
    expect_right_allocations(*state, &text);
}

/* Each back edge is the first to bring the header a definition of one more value. */
static void test_a_loop_with_a_back_edge_for_each_value(void **state)
{
    TextStream text;
    FILE *stream = start_method(&text, 300);
    fputs("block entry -> header\nblock header -> b0\n", stream);
    write_each(stream, "work %v", 300, "\n");
    for (size_t i = 0; i < 300; i++)
        fprintf(stream, "block b%zu -> header b%zu\n%%v%zu = work\n", i, i + 1, i);
    fputs("block b300\n", stream);
    expect_right_allocations(*state, &text);
}

static bool check_ladder_of_definitions(Test *test, size_t rungs)
{
    TextStream text;
    FILE *stream = start_method(&text, rungs);
    fputs("block entry -> b0\nblock b0 -> b1\n", stream);
    write_each(stream, "work %v", rungs, "\n");
    for (size_t i = 1; i < rungs; i++)
        fprintf(stream, "block b%zu -> b%zu b%zu\n%%v%zu = work\n", i, i + 1, i - 1, i);
    fprintf(stream, "block b%zu\n", rungs);
    const Method *method = read_method(test, &text);
    assert_succeeds(test, method);
    const Plan *plan = plan_build(&test->arena, method, &test->diag);
    assert_succeeds(test, plan);
    Candidate candidate = {.ordering = ordering_default(HEURISTIC_COUNT)};
    Allocation allocation = allocate(&test->arena, plan, &candidate, NULL);
    return allocation_check(method, &allocation, &test->diag);
}

/* Each sweep of the checker brings the ladder's top a definition from one rung further down. */
static void test_the_checker_refuses_a_method_that_does_not_settle(void **state)
{
    Test *test = *state;
    assert_succeeds(test, check_ladder_of_definitions(test, 50));
    assert_false(check_ladder_of_definitions(test, 260));
    assert_contains(test->diag.message, "too tangled to check");
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
}

/* Fifteen values in fourteen registers: trying every way to seat them would never end. */
static void test_the_search_for_one_instructions_registers_gives_up(void **state)
{
    Test *test = *state;
    TextStream text;
    FILE *stream = start_method(&text, 15);
    fputs("block entry\nwork", stream);
    write_each(stream, " %v", 15, "");
    fputs("\n", stream);
    const Method *method = read_method(test, &text);
    assert_succeeds(test, method);
    assert_null(plan_build(&test->arena, method, &test->diag));
    assert_contains(test->diag.message, "no registers were found");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_too_many_values_live_across_edges_are_refused),
        TEST(test_too_many_values_live_across_calls_are_refused),
        TEST(test_a_switch_with_a_value_for_each_case),
        TEST(test_a_long_chain_of_two_address_results),
        TEST(test_a_ladder_of_back_edges),
        TEST(test_a_loop_with_a_back_edge_for_each_value),
        TEST(test_the_checker_refuses_a_method_that_does_not_settle),
        TEST(test_the_search_for_one_instructions_registers_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
