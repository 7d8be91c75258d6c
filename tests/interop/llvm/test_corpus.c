/* The bundled corpus, as it is shipped. */
#include <string.h>

#include "base/key_table.h"
#include "ir/corpus.h"
#include "tests/support/testing.h"

static const char *const targets[] = {"linux-x64",   "windows-x64",   "linux-x86", "windows-x86",
                                      "linux-arm64", "windows-arm64", "linux-arm"};

static void every_target_has_the_same_sources_in_little_space(void **state)
{
    Test *test = *state;
    KeyTable sources = {.arena = &test->arena};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *folder = arena_format(&test->arena, "corpus/%s", targets[i]);
        Corpus corpus = {0};
        assert_succeeds(test, corpus_read(&test->arena, folder, &corpus, &test->diag));
        assert_string_equal(corpus.target->name, targets[i]);
        assert_true(corpus.methods.count >= 300);
        assert_int_equal(corpus.skipped.count, 0);
        size_t known_count = sources.keys.count;
        for (size_t j = 0; j < corpus.methods.count; j++)
            key_table_add_string(&sources, corpus.methods.items[j].source_name);
        /* A target's headers may add an inline function or two. */
        assert_true(i == 0 || sources.keys.count <= known_count + 10);
        bytes += strlen(test_read(test, arena_format(&test->arena, "%s/kernels.lir", folder)));
        bytes += strlen(test_read(test, arena_format(&test->arena, "%s/lsratune.lir", folder)));
    }
    assert_true(bytes < 8000000);
}

static void the_checker_passes_every_target(void **state)
{
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        ProcessResult result =
            RUN(test, "score", arena_format(&test->arena, "corpus/%s", targets[i]), "--check",
                "--ordering", "QPONMLKJIHGFEDCBA", "--json");
        assert_status(result, 0);
        assert_contains(result.output, "\"failed\": 0");
    }
}

/* The listing's line for the last block, which is the loop that the case is about, and the rest. */
static const char *last_block(Test *test, const char *ordering)
{
    ProcessResult result = RUN(test, "alloc", "corpus/linux-x64/kernels.lir", "--method",
                               "motivating_case", "--ordering", ordering);
    assert_status(result, 0);
    const char *last = result.output;
    for (const char *at = last; (at = strstr(at + 1, "\nblock ")) != NULL;)
        last = at;
    return last;
}

static void an_ordering_fixes_the_motivating_case(void **state)
{
    const char *loop = last_block(*state, "ABCDEFGHIJKLMNOPQ");
    assert_contains(loop, "weight=20");
    assert_contains(loop, "+ spill");
    assert_contains(loop, "+ reload");

    loop = last_block(*state, "ABCDEFGHIJKLMONPQ");
    assert_null(strstr(loop, "+ spill"));
    assert_null(strstr(loop, "+ reload"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_target_has_the_same_sources_in_little_space),
        TEST(the_checker_passes_every_target),
        TEST(an_ordering_fixes_the_motivating_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
