/* `init`, as a user runs it in a folder of their own. */
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "tests/support/tuning.h"
#include "tune/tune.h"

#define RUN_IN(test, folder, ...) \
    run_in(                       \
        (test), (folder),         \
        (const char *const[]){path_absolute(&(test)->arena, test_program()), __VA_ARGS__, NULL})

static ProcessResult run_in(Test *test, const char *folder, const char *const *arguments)
{
    ProcessRequest request = {.arguments = arguments, .folder = test_path(test, folder)};
    ProcessResult result;
    assert_succeeds(test, process_run(&test->arena, &request, &result, &test->diag));
    return result;
}

static const char *copy_corpus(Test *test, const char *source, const char *name)
{
    const char *folder = path_beside(&test->arena, test_path(test, name), ".");
    assert_succeeds(test, folder_create(folder, &test->diag));
    return test_write(test, name, test_read(test, source));
}

/* Its paths are as the file spells them. */
static const Config *read_config(Test *test, const char *name)
{
    const char *text = test_read(test, test_path(test, name));
    const Config *config = config_parse(&test->arena, text, "a.yaml", &test->diag);
    assert_succeeds(test, config);
    return config;
}

static void test_the_config_is_the_bundled_one_and_tunes_as_it_stands(void **state)
{
    Test *test = *state;
    ProcessResult result = RUN_IN(test, ".", "init");
    assert_status(result, 0);
    assert_contains(result.output, "lsratune tune lsratune.yaml\n");
    assert_string_equal(test_read(test, test_path(test, "lsratune.yaml")),
                        test_read(test, "configs/linux-x64.yaml"));

    result = RUN_IN(test, ".", "init", "linux-arm", "-o", "new folder/arm.yaml");
    assert_contains(result.output, "lsratune tune 'new folder/arm.yaml'\n");
    assert_status(RUN_IN(test, ".", "confirm", "new folder/arm.yaml", "ABCDEFGHIJKLMNOPQ"), 1);
    assert_string_equal(read_config(test, "new folder/arm.yaml")->first.target->text, "linux-arm");
}

static void test_nothing_is_overwritten_or_left_behind(void **state)
{
    Test *test = *state;
    const char *mine = test_write(test, "lsratune.yaml", "mine");
    assert_status(RUN_IN(test, ".", "init"), 2);
    assert_string_equal(test_read(test, mine), "mine");

    copy_corpus(test, "corpus/linux-arm/kernels.lir", "arm.lir");
    copy_corpus(test, "corpus/linux-arm/kernels.lir", "caf\xE9.lir");
    assert_contains(RUN_IN(test, ".", "init", "linux-amr", "-o", "a.yaml").errors, "'linux-arm'");
    assert_status(RUN_IN(test, ".", "init", "--corpus", "absent.lir", "-o", "a.yaml"), 2);
    assert_status(RUN_IN(test, ".", "init", "linux-x64", "--corpus", "arm.lir", "-o", "a.yaml"), 2);
    assert_status(RUN_IN(test, ".", "init", "--corpus", "caf\xE9.lir", "-o", "a.yaml"), 2);
    assert_status(RUN_IN(test, ".", "init", "-o", "a.lir"), 2);
    assert_false(path_exists(test_path(test, "a.yaml")));
}

static void test_corpus_paths_are_spelled_from_the_config(void **state)
{
    Test *test = *state;
    static const char odd[] = "work/- d\xC3\xA9 #1: [*a], \"b\" 'c' \\\t\x7F\xC2\x85.lir";
    copy_corpus(test, "corpus/linux-arm/kernels.lir", odd);
    const char *absolute = copy_corpus(test, "corpus/linux-arm/kernels.lir", "work/data/a.lir");
    copy_corpus(test, "corpus/linux-arm/kernels.lir", "far/a.lir");
    assert_int_equal(symlink("../far", test_path(test, "work/link")), 0);
    const struct {
        const char *given, *config, *spelled;
    } cases[] = {
        {odd + strlen("work/"), "odd.yaml", odd + strlen("work/")},
        {"./data/a.lir", "configs/new/a.yaml", "../../data/a.lir"},
        {"../work/data/a.lir", "a.yaml", "data/a.lir"},
        {"data//a.lir", "data/a.yaml", "a.lir"},
        {"data", "data/b.yaml", "."},
        {absolute, "dat/a.yaml", "../data/a.lir"},
        {"link/a.lir", "b.yaml", "link/a.lir"},
        {"link/a.lir", "link/a.yaml", "a.lir"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(
            RUN_IN(test, "work", "init", "--corpus", cases[i].given, "-o", cases[i].config), 0);
        const Config *config =
            read_config(test, arena_format(&test->arena, "work/%s", cases[i].config));
        assert_string_equal(config->first.corpora.items[0].paths.items[0], cases[i].spelled);
        assert_string_equal(config->first.target->text, "linux-arm");
    }
}

static void test_several_paths_form_one_corpus_that_moves_with_the_config(void **state)
{
    Test *test = *state;
    copy_corpus(test, "corpus/linux-x64/kernels.lir", "old/a.lir");
    test_write(test, "old/b.lir", test_read(test, "tests/data/lir/tour.lir"));
    assert_status(RUN_IN(test, "old", "init", "--corpus", "a.lir", "--corpus", "b.lir"), 0);
    assert_int_equal(read_config(test, "old/lsratune.yaml")->first.corpora.items[0].paths.count, 2);
    assert_int_equal(rename(test_path(test, "old"), test_path(test, "new")), 0);
    assert_status(RUN_IN(test, ".", "tune", "new/lsratune.yaml", "--budget", "3"), 0);
}

static void test_a_corpus_may_be_for_a_target_file(void **state)
{
    Test *test = *state;
    char *target = test_read(test, "configs/targets/linux-x64.yaml");
    char *jump_cost = strpbrk(strstr(target, "jump:"), "0123456789");
    *jump_cost = '9';
    test_write(test, "mine.yaml", target);
    const char *methods = strstr(test_read(test, "corpus/linux-x64/kernels.lir"), "linux-x64\n");
    test_write(test, "a.lir",
               arena_format(&test->arena, "lir 1\ntarget mine.yaml%s", strchr(methods, '\n')));
    assert_status(RUN_IN(test, ".", "init", "--corpus", "a.lir"), 0);
    assert_status(RUN_IN(test, ".", "tune", "lsratune.yaml", "--budget", "3"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_config_is_the_bundled_one_and_tunes_as_it_stands),
        TEST(test_nothing_is_overwritten_or_left_behind),
        TEST(test_corpus_paths_are_spelled_from_the_config),
        TEST(test_several_paths_form_one_corpus_that_moves_with_the_config),
        TEST(test_a_corpus_may_be_for_a_target_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
