#include <string.h>
#include <unistd.h>

#include "base/text_stream.h"
#include "ir/corpus.h"
#include "ir/lir/words.h"
#include "tests/support/testing.h"

#define HEADING "lir 1;target tests/data/lir/small.yaml;"
#define METHOD HEADING "op do cost=1;method f;local int:4 %a %b %c float:4 %x float:8 %p;"
#define BLOCK METHOD "block entry;" /* which is line 6 */

typedef struct {
    const char *text; /* with ';' for a line's end */
    size_t line;
    const char *message;
} Case;

static void expect_refusal(Test *test, Case bad)
{
    char *text = arena_format(&test->arena, "%s;end lir;", bad.text);
    for (char *end = strchr(text, ';'); end != NULL; end = strchr(end, ';'))
        *end = '\n';
    Corpus corpus = {0};
    if (corpus_parse(&test->arena, text, "m.lir", &corpus, &test->diag))
        FAIL("accepted: %.200s", bad.text);
    assert_contains(test->diag.message, bad.message);
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    assert_string_equal(test->diag.path, "m.lir");
    assert_int_equal(test->diag.line, bad.line);
    assert_true(test->diag.help[0] != '\0');
}

static void test_bad_syntax(void **state)
{
    static const Case cases[] = {
        {"int main(void)", 1, "not a .lir file"},
        {"lir 2", 1, "reads .lir version 1, not '2'"},
        {"lir 1;method f", 2, "expected 'target NAME'"},
        {"lir 1;target linux-x46", 2, "unknown target 'linux-x46'"},
        {HEADING "target linux-x64", 3, "second line"},
        {HEADING "block b", 3, "no method has begun"},
        {HEADING "method f(int, int)", 3, "unknown attribute 'int)'"},
        {HEADING "method f weight=1 weight=2", 3, "repeats the attribute 'weight=2'"},
        {HEADING "op do constant=1", 3, "unknown attribute 'constant=1'"},
        {HEADING "op do cost=1 cost=2", 3, "repeats the attribute"},
        {METHOD "source a;source b", 7, "second line that starts with 'source'"},
        {METHOD "block b weight=1 weight=2", 6, "repeats the attribute"},
        {BLOCK "do kills=r0 kills=r1", 7, "repeats the attribute"},
        {BLOCK "do branch plain", 7, "second kind, 'plain'"},
        {BLOCK "do %a@r0?@r1", 7, "a mark is repeated"},
        {BLOCK "%a^^2 = do %b %c", 7, "a mark is repeated"},
        {BLOCK "do constant=1", 7, "a constant needs one definition"},
        {HEADING "method \"f", 3, "not closed"},
        {HEADING "method f weight=-1", 3, "bad number"},
        {HEADING "end lir;method f", 4, "'end lir' is followed by"},
        {METHOD "local int:4 %a", 6, "already has '%a'"},
        {METHOD "local %d %e", 6, "no type"},
        {METHOD "local word:4 %d", 6, "no class 'word'"},
        {METHOD "local int:256 %d", 6, "expected a type"},
        {METHOD "local int:4 %d@r0", 6, "only a parameter"},
        {METHOD "do %a", 6, "outside a block"},
        {METHOD "block b weight=1,5", 6, "bad number"},
        {METHOD "block b weight=nan", 6, "bad number"},
        {METHOD "block b weight=1e101", 6, "bad number"},
        {METHOD "block b -> nowhere;do", 6, "no block 'nowhere'"},
        {BLOCK "block entry", 7, "already has 'entry'"},
        {BLOCK "do %z", 7, "undeclared value '%z'"},
        {BLOCK "do %a, %b", 7, "bad operand"},
        {BLOCK "do a", 7, "unknown attribute 'a'"},
        {BLOCK "dot %a", 7, "no cost is known for 'dot'"},
        {BLOCK "%a do", 7, "expected '='"},
        {BLOCK "do %a@r9", 7, "no register or set 'r9'"},
        {BLOCK "do %a@low-low", 7, "no register is permitted"},
        {BLOCK "%a = do constant=0", 7, "bad constant"},
        {BLOCK "end", 7, "expected 'end lir'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, cases[i]);
}

static void test_a_misspelling_gets_the_nearest_name(void **state)
{
    static const struct {
        Case bad;
        const char *nearest;
    } cases[] = {
        {{HEADING "metod f", 3, "no line starts with 'metod'"}, "method"},
        {{HEADING "method f reserve=r0", 3, "unknown attribute"}, "reserved="},
        {{METHOD "block b wieght=1000", 6, "unknown attribute"}, "weight="},
        {{BLOCK "do kill=volatile", 7, "unknown attribute"}, "kills="},
        {{BLOCK "do cost 1", 7, "unknown attribute"}, "cost="},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(test, cases[i].bad);
        assert_contains(test->diag.help,
                        arena_format(&test->arena, "did you mean '%s'?", cases[i].nearest));
    }
}

static void test_broken_rules(void **state)
{
    static const Case cases[] = {
        {METHOD "method g", 4, "no blocks"},
        {HEADING "method \"\\xff\";block b", 3, "not UTF-8"},
        {METHOD "param int:4 %d@r0 %e@r0;block b", 6, "two parameters arrive in one register"},
        {METHOD "param float:8 %d@s0 float:4 %e@s1;block b", 6, "two parameters"},
        {METHOD "param float:8 %d@s1;block b", 6, "cannot hold it"},
        {METHOD "local float:16 %d;block b", 6, "wider than a pair"},
        {METHOD "block b -> b", 6, "leads to the entry block"},
        {METHOD "block b -> c c;block c", 6, "two edges of a block have one target"},
        {METHOD "block b -> c;do branch kills=r0;block c", 7, "branch with successors kills"},
        {BLOCK "do branch;do", 7, "not the last instruction"},
        {BLOCK "%a = do branch", 7, "a branch defines"},
        {BLOCK "%a %a = do", 7, "defines a value twice"},
        {BLOCK "%a! = do", 7, "a definition is delay-free"},
        {BLOCK "%a = do %b constant=1", 7, "operand besides its definition"},
        {BLOCK "do %a@s0", 7, "permits no register"},
        {BLOCK "do %p@s1", 7, "permits no register"},
        {BLOCK "do %a@fp+s0", 7, "permits no register"},
        {BLOCK "%a^ = do", 7, "does not join"},
        {BLOCK "%a^3 = do %b", 7, "does not join"},
        {BLOCK "%a = do %b^", 7, "does not join"},
        {BLOCK "%a^ = do %x", 7, "differ in class"},
        {BLOCK "%p^ = do %x", 7, "only one is a pair"},
        {BLOCK "%a@r2^ = do %b@low", 7, "no permitted register in common"},
        {BLOCK "%a^ = do %b?", 7, "optional or delay-free"},
        {BLOCK "%a^ = do %b!", 7, "optional or delay-free"},
        {BLOCK "%a^ %c^ = do %b", 7, "two definitions are tied to one use"},
        {BLOCK "copy %a %b", 7, "one definition and one use"},
        {BLOCK "%p = copy %x", 7, "only one is a pair"},
        {BLOCK "%a = copy %b kills=r0", 7, "a copy has kills"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(*state, cases[i]);
}

static const char *repeated(Test *test, const char *start, const char *part, size_t count)
{
    TextStream text;
    fputs(start, text_stream_open(&text));
    for (size_t i = 0; i < count; i++)
        fputs(part, text.stream);
    return text_stream_close(&text, &test->arena);
}

static void test_limits(void **state)
{
    static const struct {
        const char *start;
        const char *part;
        size_t count;
        size_t line;
        const char *message;
    } cases[] = {
        {BLOCK "do", " %a", MAX_OPERANDS + 1, 7, "more than 64 operands"},
        {BLOCK "do", " %a", UINT8_MAX + 2, 7, "more than 64 operands"},
        {BLOCK "do", ";do", MAX_METHOD_SIZE, 4, "over 1000000 instructions"},
        {METHOD "block b ->", " c", MAX_METHOD_SIZE + 1, 4, "over 1000000 edges"},
        {METHOD "block ", "b", 61, 6, "bad name"},
        {BLOCK "#", "sixteen bytes...", LIR_MAX_LINE_BYTES / 16, 7, "the line is longer"},
        {BLOCK "do cost=1", "0", 7, 7, "bad number"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = repeated(test, cases[i].start, cases[i].part, cases[i].count);
        expect_refusal(test, (Case){text, cases[i].line, cases[i].message});
    }
}

static void test_each_part_of_a_method_has_a_limit(void **state)
{
    static const struct {
        Method method;
        const char *message;
    } cases[] = {
        {{.values.count = MAX_METHOD_SIZE + 1}, "over 1000000 values"},
        {{.blocks.count = MAX_METHOD_SIZE + 1}, "over 1000000 blocks"},
        {{.operands.count = MAX_METHOD_OPERANDS + 1}, "over 4000000 operands"},
    };
    Test *test = *state;
    Method largest = {.values.count = MAX_METHOD_SIZE, .operands.count = MAX_METHOD_OPERANDS};
    assert_succeeds(test, method_check_size(&largest, &test->diag));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(method_check_size(&cases[i].method, &test->diag));
        assert_contains(test->diag.message, cases[i].message);
    }
}

static void test_a_huge_file_is_refused_unread(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "sparse.lir", "lir 1\n");
    assert_int_equal(truncate(path, (off_t)MAX_LIR_BYTES + 1), 0);
    assert_false(corpus_read(&test->arena, path, &(Corpus){0}, &test->diag));
    assert_contains(test->diag.message, "larger than the limit");
}

static void test_files_must_share_a_target(void **state)
{
    Test *test = *state;
    Corpus corpus = {0};
    char text[] = "lir 1\ntarget tests/data/lir/small.yaml\nend lir\n";
    assert_succeeds(test, corpus_parse(&test->arena, text, "m.lir", &corpus, &test->diag));
    assert_false(corpus_read(&test->arena, "tests/data/lir/tour.lir", &corpus, &test->diag));
    assert_contains(test->diag.message, "for linux-x64, but the target in use is small");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_bad_syntax),
        TEST(test_a_misspelling_gets_the_nearest_name),
        TEST(test_broken_rules),
        TEST(test_limits),
        TEST(test_each_part_of_a_method_has_a_limit),
        TEST(test_a_huge_file_is_refused_unread),
        TEST(test_files_must_share_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
