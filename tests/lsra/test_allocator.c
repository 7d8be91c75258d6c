/* The allocator's behaviour on the small methods of tests/data/allocator/cases.lir. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ir/corpus.h"
#include "lsra/candidate_text.h"
#include "lsra/checker.h"
#include "lsra/listing.h"
#include "tests/support/testing.h"

#define CASES "tests/data/allocator/cases.lir"

static Listing listing_for(Test *test, const Method *method, const char *candidate_words)
{
    Candidate candidate = {0};
    assert_succeeds(test,
                    candidate_parse_any(candidate_words, NO_POSITION, &candidate, &test->diag));
    const Plan *plan = plan_build(&test->arena, method, &test->diag);
    assert_succeeds(test, plan);
    Allocation allocation = allocate(&test->arena, plan, &candidate, NULL);
    assert_succeeds(test, allocation_check(method, &allocation, &test->diag));
    return listing_of(&test->arena, method, &allocation, NULL);
}

static void expect_listing(LineReader *reader, const Listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const char *line = text_next_line(reader);
        if (!text_starts_with(line, "#> ") || !text_equals(line + 3, listing->items[i].text))
            FAIL(CASES ":%zu: got '%s'", reader->position.line, listing->items[i].text);
    }
    if (text_starts_with(reader->rest, "#>"))
        FAIL(CASES ":%zu: the listing ends here", reader->position.line);
}

static void test_listings_are_as_the_cases_say(void **state)
{
    Test *test = *state;
    Corpus corpus = {0};
    assert_succeeds(test, corpus_read(&test->arena, CASES, &corpus, &test->diag));

    size_t methods_seen = 0;
    size_t compared = 0;
    LineReader reader = {.rest = test_read(test, CASES)};
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        methods_seen += text_starts_with(line, "method ");
        if (!text_starts_with(line, "#: "))
            continue;
        Listing listing = listing_for(test, &corpus.methods.items[methods_seen - 1], line + 3);
        expect_listing(&reader, &listing);
        compared++;
    }
    assert_true(compared > corpus.methods.count);
}

static const Plan *plan_of(Test *test, const char *instruction)
{
    char *text = arena_format(&test->arena,
                              "lir 1\ntarget tiny\nmethod m\nlocal int:8 %%p %%q %%r %%s %%t\n"
                              "block entry\n%s cost=1\nend lir\n",
                              instruction);
    Corpus *corpus = ARENA_NEW(&test->arena, Corpus, 1);
    assert_succeeds(test, corpus_parse(&test->arena, text, "m.lir", corpus, &test->diag));
    return plan_build(&test->arena, &corpus->methods.items[0], &test->diag);
}

static void test_impossible_constraints_are_refused_with_their_place(void **state)
{
    static const char *const impossible[] = {
        "use %p@a %q@a",
        "use %p %q %r %s %t",
        "use %p@a+b %q@a+b %r@a+b",
        "%q@a = def %p@a!",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        assert_null(plan_of(test, impossible[i]));
        assert_contains(test->diag.message, "instruction 1 of block entry");
        assert_int_equal(test->diag.line, 3);
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    }
}

/* Taking registers greedily could strand the last operand of each. */
static void test_tight_constraints_are_met(void **state)
{
    static const char *const tight[] = {
        "use %p@a+b %q@b+c %r@a+c",
        "use %p %p %p %p %p %q %r %s",
        "%t@a+b = def %p! %q! %r!",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(tight); i++)
        assert_succeeds(test, plan_of(test, tight[i]));
}

/* Were the first seven fixed first, they would take the five registers that the others need. */
static void test_narrow_operands_may_come_after_many_wide_ones(void **state)
{
    Test *test = *state;
    char *text = arena_string(
        &test->arena, "lir 1\ntarget linux-x64\nmethod m\n"
                      "local int:8 %a %b %c %d %e %f %g %p %q %r %s %t\nblock entry\n"
                      "use %a %b %c %d %e %f %g %p@rax+rcx+rdx+rbx %q@rax+rcx+rdx+rsi "
                      "%r@rax+rcx+rbx+rsi %s@rax+rdx+rbx+rsi %t@rcx+rdx+rbx+rsi cost=1\nend lir\n");
    Corpus corpus = {0};
    assert_succeeds(test, corpus_parse(&test->arena, text, "m.lir", &corpus, &test->diag));
    assert_int_equal(listing_for(test, corpus.methods.items, "ABCDEFGHIJKLMNOPQ").count, 2);
}

int main(void)
{
    setenv("LSRATUNE_TARGETS", "tests/data/allocator", 1);
    const struct CMUnitTest tests[] = {
        TEST(test_listings_are_as_the_cases_say),
        TEST(test_impossible_constraints_are_refused_with_their_place),
        TEST(test_tight_constraints_are_met),
        TEST(test_narrow_operands_may_come_after_many_wide_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
