#include <string.h>

#include "base/pattern.h"
#include "base/random.h"
#include "tests/support/testing.h"

static void test_matches_whole_words(void **state)
{
    static const struct {
        const char *regex;
        const char *word;
        bool matches;
    } cases[] = {
        {"a|ab", "ab", true},
        {"a|b", "ab", false},
        {"b", "ab", false},
        {"a", "a\n", false},
        {"()", "", true},
        {"(?!)", "", false},
        {"é*.", "ééß", true},
        {".*", "\xE9", false},
        {"(?=.*H.*A)(?=.*E.*K).*", "EHKA", true},
        {"(?=.*H.*A)(?=.*E.*K).*", "EAKH", false},
        /* Backtracking gives up on the first branch of these. */
        {"(a*a*)*b|a*c", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaac", true},
        {"(a*a*)*b|a*", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaacb", false},
        {"(.*)*AB", "CDABEFGHIJKLMNOPQ", false},
        {"(.*)*Z|\\QABCDEFGHIJKLMNOPQ", "ABCDEFGHIJKLMNOPQ", true},
        {"(?x) (.*)*Z | A.* # a comment", "ABCDEFGHIJKLMNOPQ", true},
        /* The DFA matcher would take the longer branch of the atomic group. */
        {".*.*.*.*.*.*.*.*Z|(?>A|AB)C.*", "ABCDEFGHIJKLMNOPQZ.", false},
        {".*.*.*.*.*.*.*.*Z|A\\K.*", "ABCDEFGHIJKLMNOPQZ.", true},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pattern *pattern = pattern_compile(cases[i].regex, NO_POSITION, &test->diag);
        assert_succeeds(test, pattern);
        bool matches = pattern_matches(pattern, cases[i].word);
        pattern_free(pattern);
        if (matches != cases[i].matches)
            FAIL("%s on \"%s\" gave %d", cases[i].regex, cases[i].word, matches);
    }
}

enum {
    LONGEST_WORD = 24,
};

/* A regex, and for each place in one word, the set of places where a match from there can end. */
typedef struct {
    const char *text;
    uint32_t ends[LONGEST_WORD + 1];
} Meaning;

static uint32_t ends_from(const Meaning *meaning, uint32_t starts)
{
    uint32_t ends = 0;
    for (size_t place = 0; place <= LONGEST_WORD; place++)
        ends |= (starts >> place & 1) != 0 ? meaning->ends[place] : 0;
    return ends;
}

static Meaning random_letter(const char *word, Random *random)
{
    static const char *const letters[][2] = {{"a", "a"}, {"b", "b"}, {".", "ab"}, {"[^b]", "a"}};
    const char *const *letter = letters[random_below(random, COUNT_OF(letters))];
    Meaning meaning = {.text = letter[0]};
    for (size_t place = 0; word[place] != '\0'; place++)
        meaning.ends[place] = strchr(letter[1], word[place]) != NULL ? 2U << place : 0;
    return meaning;
}

static Meaning random_regex(Arena *arena, const char *word, size_t depth, Random *random)
{
    enum {
        STAR,
        PLUS,
        QUESTION,
        AHEAD,
        NOT_AHEAD,
        UNION,
        CONCATENATION
    };
    static const char *const forms[][3] = {{"(", ")*"},  {"(", ")+"},     {"(", ")?"}, {"(?=", ")"},
                                           {"(?!", ")"}, {"(", "|", ")"}, {"", "", ""}};
    if (depth == 0 || random_chance(random, 0.15))
        return random_letter(word, random);
    size_t kind = random_chance(random, 0.3) ? CONCATENATION : random_below(random, CONCATENATION);
    Meaning left = random_regex(arena, word, depth - 1, random);
    Meaning right =
        kind >= UNION ? random_regex(arena, word, depth - 1, random) : (Meaning){.text = ""};
    const char *const *form = forms[kind];
    Meaning meaning = {.text = arena_format(arena, "%s%s%s%s%s", form[0], left.text, form[1],
                                            right.text, kind >= UNION ? form[2] : "")};
    for (size_t place = 0; place <= strlen(word); place++) {
        uint32_t here = 1U << place;
        uint32_t once = left.ends[place];
        uint32_t repeated = once;
        for (size_t round = 0; round < LONGEST_WORD && kind <= PLUS; round++)
            repeated |= ends_from(&left, repeated);
        const uint32_t ends[] = {
            [STAR] = here | repeated,
            [PLUS] = repeated,
            [QUESTION] = here | once,
            [AHEAD] = once != 0 ? here : 0,
            [NOT_AHEAD] = once == 0 ? here : 0,
            [UNION] = once | right.ends[place],
            [CONCATENATION] = ends_from(&right, once),
        };
        meaning.ends[place] = ends[kind];
    }
    return meaning;
}

/* Each regex is also tried after a branch that never matches and that exhausts backtracking. */
static void test_agrees_with_an_independent_matcher(void **state)
{
    Test *test = *state;
    Random random = {22};
    size_t matched = 0;
    for (size_t trial = 0; trial < 600; trial++) {
        char word[LONGEST_WORD + 1] = {0};
        for (size_t i = LONGEST_WORD - random_below(&random, 6); i-- > 0;)
            word[i] = random_chance(&random, 0.8) ? 'a' : 'b';
        Meaning meaning = random_regex(&test->arena, word, 5, &random);
        bool ends_anywhere = trial % 3 == 0;
        bool expected = ends_anywhere ? meaning.ends[0] != 0 : meaning.ends[0] >> strlen(word) & 1;
        matched += expected;

        const char *regex = arena_format(&test->arena, "%s%s%s", trial % 2 == 0 ? "(.*)*[cd]|" : "",
                                         meaning.text, ends_anywhere ? ".*" : "");
        Pattern *pattern = pattern_compile(regex, NO_POSITION, &test->diag);
        assert_succeeds(test, pattern);
        bool matches = pattern_matches(pattern, word);
        pattern_free(pattern);
        if (matches != expected)
            FAIL("%s on \"%s\" gave %d", regex, word, matches);
    }
    assert_in_range(matched, 100, 500);
}

static void test_bad_regex_is_bad_input(void **state)
{
    Test *test = *state;
    assert_null(pattern_compile("(a", (SourcePosition){"run.yaml", 3, 1}, &test->diag));
    assert_int_equal(test->diag.kind, DIAG_BAD_INPUT);
    assert_int_equal(test->diag.line, 3);
    assert_contains(test->diag.message, "missing closing parenthesis");

    assert_null(pattern_compile("((.*)*)*\\2Z|.*", NO_POSITION, &test->diag));
    assert_contains(test->diag.message, "back-reference");

    static const char *const unbounded[] = {
        "(?>(.*)*Z)", "(.*)*+Z", "(.(?1)?)Z", "(.*)*(*FAIL)", "(*LIMIT_MATCH=1).*", "a)(b"};
    for (size_t i = 0; i < COUNT_OF(unbounded); i++)
        assert_null(pattern_compile(unbounded[i], NO_POSITION, &test->diag));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_matches_whole_words),
        TEST(test_agrees_with_an_independent_matcher),
        TEST(test_bad_regex_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
