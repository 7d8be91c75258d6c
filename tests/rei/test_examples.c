#include <string.h>
#include <unistd.h>

#include "rei/examples.h"
#include "tests/support/testing.h"

static const char *joined(Test *test, const ExampleList *list)
{
    const char *text = "";
    for (size_t i = 0; i < list->count; i++)
        text = arena_format(&test->arena, "%s<%s>", text, list->items[i].word);
    return text;
}

static void test_reads_files_as_people_save_them(void **state)
{
    static const struct {
        const char *text;
        const char *positives;
        const char *negatives;
        size_t blank_line;
    } cases[] = {
        {"title\n--\n\n++\nab\n\"\"\n--\nb\n", "<ab><>", "<b>", 0},
        {"\xEF\xBB\xBF++\r\n\"a b\" \r\n -- \r\n\tb\t", "<ab>", "<b>", 0},
        {"++\na\nb\na\n--\nc\nc\n", "<a><b>", "<c>", 0},
        {"++\na\n\n--\n", "<a><>", "", 3},
        {"++\n\"--\"\n++\n--\né*\n", "<--><++>", "<é*>", 0},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Examples examples;
        const char *path = test_write(test, "words.txt", cases[i].text);
        assert_succeeds(test, examples_read(&test->arena, path, &examples, &test->diag));
        assert_string_equal(joined(test, &examples.positives), cases[i].positives);
        assert_string_equal(joined(test, &examples.negatives), cases[i].negatives);
        assert_int_equal(examples.blank_line, cases[i].blank_line);
    }
}

static void test_empty_words_can_be_skipped(void **state)
{
    Test *test = *state;
    Examples examples;
    const char *path = test_write(test, "words.txt", "++\nAB\n\n--\n\"\"\nBA\n\n");
    assert_succeeds(test, examples_read_nonempty(&test->arena, path, &examples, &test->diag));
    assert_string_equal(joined(test, &examples.positives), "<AB>");
    assert_string_equal(joined(test, &examples.negatives), "<BA>");
}

static void test_refuses_with_the_cause(void **state)
{
    static const struct {
        const char *text;
        size_t line;
        const char *message;
        const char *help;
    } cases[] = {
        {"", 0, "the file is empty", "a line '++'"},
        {"a\nb\n", 0, "no line '++'", "a line '++'"},
        {"++\na\n", 0, "no line '--'", "a line '--'"},
        {"++\n--\n", 0, "no words", "words to accept"},
        {"++\na\nb\n--\n\"b\"\n", 5, "\"b\" is on both sides", "remove one"},
        {"++\n\"\"\n--\na\n\n", 5, "positive on line 2", "a blank line, such as line 5"},
        {"++\ncaf\xE9\n--\n", 2, "not UTF-8", "save the file"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Examples examples;
        const char *path = test_write(test, "words.txt", cases[i].text);
        assert_false(examples_read(&test->arena, path, &examples, &test->diag));
        assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
        assert_int_equal(test->diag.line, cases[i].line);
        assert_contains(test->diag.message, cases[i].message);
        assert_contains(test->diag.help, cases[i].help);
    }
}

static void test_refuses_a_file_past_a_limit(void **state)
{
    Test *test = *state;
    const char *path = test_write(test, "words.txt", "++\na\n--\n");
    assert_int_equal(truncate(path, EXAMPLES_MAX_BYTES + 1), 0);
    Examples examples;
    assert_false(examples_read(&test->arena, path, &examples, &test->diag));
    assert_contains(test->diag.message, "limit");

    char *blank_lines = ARENA_NEW(&test->arena, char, EXAMPLES_MAX_WORDS + 1);
    memset(blank_lines, '\n', EXAMPLES_MAX_WORDS);
    path = test_write(test, "words.txt", arena_format(&test->arena, "++\n%s--\na\n", blank_lines));
    assert_false(examples_read(&test->arena, path, &examples, &test->diag));
    assert_contains(test->diag.message, "more than 1000000 words");
    assert_int_equal(test->diag.line, EXAMPLES_MAX_WORDS + 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_reads_files_as_people_save_them),
        TEST(test_empty_words_can_be_skipped),
        TEST(test_refuses_with_the_cause),
        TEST(test_refuses_a_file_past_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
