#include <string.h>

#include "ir/corpus.h"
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
        FAIL("accepted: %s", bad.text);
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
        {HEADING "method f(int, int)", 3, "no attribute 'int)'"},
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
        {BLOCK "do a", 7, "expected a value or an attribute"},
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

static void test_the_count_of_operands_cannot_wrap(void **state)
{
    Test *test = *state;
    const char *text = BLOCK "do";
    for (int i = 0; i < 257; i++)
        text = arena_format(&test->arena, "%s %%a", text);
    expect_refusal(test, (Case){text, 7, "more than 64 operands"});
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
        TEST(test_broken_rules),
        TEST(test_the_count_of_operands_cannot_wrap),
        TEST(test_files_must_share_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
