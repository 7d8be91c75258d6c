
#include "base/pattern.h"
#include "base/random.h"
#include "rei/clauses/ladder.h"
#include "rei/clauses/truth_table.h"
#include "tests/support/testing.h"

static const Clause clauses[] = {
    {CLAUSE_BEFORE, false, 'H', 'A', 0},         {CLAUSE_BEFORE, false, 'E', 'K', 0},
    {CLAUSE_DIRECTLY_BEFORE, true, 'M', 'Q', 0}, {CLAUSE_WITHIN_FIRST, false, 'P', 0, 4},
    {CLAUSE_WITHIN_FIRST, true, 'N', 0, 1},      {CLAUSE_WITHIN_FIRST, false, 'C', 0, 2},
    {CLAUSE_BEFORE, false, 'H', 'B', 0},
};

static void test_formulas_read_as_an_engineer_would_write_them(void **state)
{
    static const struct {
        Formula formula;
        const char *regex;
        const char *sentence;
    } cases[] = {
        {{clauses, {0}, 1}, ".*H.*A.*", "H comes before FREE (A)"},
        {{clauses, {6, 0, TERM_OR}, 3}, "(?=.*H.*A|.*H.*B).*", "H comes before FREE (A) or B"},
        {{clauses, {4}, 1}, "(?!N).*", "N does not come first"},
        {{clauses, {0, 1, TERM_AND}, 3},
         "(?=.*H.*A)(?=.*E.*K).*",
         "H comes before FREE (A), and E comes before K"},
        {{clauses, {3, 2, TERM_OR, 5, TERM_AND}, 5},
         "(?=.?C)(?=(?!.*MQ)|.{0,3}P).*",
         "C comes within the first 2 places, and [M does not come directly before Q, or P comes "
         "within the first 4 places]"},
    };
    Test *test = *state;
    const char *names[128] = {['A'] = "FREE"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(formula_regex(&test->arena, &cases[i].formula), cases[i].regex);
        assert_string_equal(formula_sentence(&test->arena, &cases[i].formula, names),
                            cases[i].sentence);
    }
}

/* Short words in which letters repeat and go missing, labelled at random. */
static Examples random_examples(Test *test, Random *random, size_t count)
{
    Examples examples = {0};
    for (size_t i = 0; i < count; i++) {
        char *word = ARENA_NEW(&test->arena, char, 6);
        for (size_t length = random_below(random, 6); length > 0; length--)
            word[length - 1] = "abc"[random_below(random, 3)];
        ExampleList *side = random_chance(random, 0.5) ? &examples.positives : &examples.negatives;
        ARRAY_PUSH(&test->arena, side, (Example){word, 0});
    }
    return examples;
}

static size_t errors_by_pcre2(Test *test, const Formula *formula, const Examples *examples)
{
    Pattern *pattern =
        pattern_compile(formula_regex(&test->arena, formula), NO_POSITION, &test->diag);
    assert_succeeds(test, pattern);
    size_t errors = 0;
    for (size_t i = 0; i < examples->positives.count; i++)
        errors += !pattern_matches(pattern, examples->positives.items[i].word);
    for (size_t i = 0; i < examples->negatives.count; i++)
        errors += pattern_matches(pattern, examples->negatives.items[i].word);
    pattern_free(pattern);
    return errors;
}

static void lower(size_t *least, const TruthTable *table, uint64_t row)
{
    size_t errors = (size_t)__builtin_popcountll(row ^ table->labels[0]);
    if (errors < *least)
        *least = errors;
}

/* The fewest errors of any formula of one, two and three clauses, on at most 64 examples. */
static void try_every_formula(const TruthTable *table, size_t least[3])
{
    for (size_t i = 0; i < table->rows.count; i++) {
        uint64_t first = *table->rows.items[i];
        lower(&least[0], table, first);
        for (size_t j = 0; j <= i; j++) {
            uint64_t pairs[] = {first & *table->rows.items[j], first | *table->rows.items[j]};
            for (size_t pair = 0; pair < 2; pair++) {
                lower(&least[1], table, pairs[pair]);
                for (size_t k = 0; k < table->rows.count; k++) {
                    lower(&least[2], table, pairs[pair] & *table->rows.items[k]);
                    lower(&least[2], table, pairs[pair] | *table->rows.items[k]);
                }
            }
        }
    }
}

static void test_ladders_agree_with_brute_force_and_pcre2(void **state)
{
    Test *test = *state;
    Random random = {11};
    for (size_t round = 0; round < 40; round++) {
        Examples examples = random_examples(test, &random, 25 + round);
        TruthTable table = truth_table_build(&test->arena, &examples);
        size_t least[3] = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
        try_every_formula(&table, least);

        Ladder ladder = ladder_infer(&test->arena, &examples);
        size_t found[3] = {0};
        for (size_t i = 0; i < ladder.count; i++) {
            const Rung *rung = &ladder.rungs[i];
            size_t size = formula_clause_count(&rung->formula);
            assert_int_equal(errors_by_pcre2(test, &rung->formula, &examples), rung->errors);
            assert_int_equal(rung->is_minimal, size <= 4);
            for (; size <= 3; size++)
                found[size - 1] = rung->errors;
        }
        assert_memory_equal(found, least, sizeof least);
    }
}

static void test_words_that_no_clause_tells_apart_have_no_ladder(void **state)
{
    Test *test = *state;
    Examples examples = {0};
    ARRAY_PUSH(&test->arena, &examples.positives, (Example){"aa", 0});
    ARRAY_PUSH(&test->arena, &examples.negatives, (Example){"aaa", 0});
    assert_int_equal(ladder_infer(&test->arena, &examples).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_formulas_read_as_an_engineer_would_write_them),
        TEST(test_ladders_agree_with_brute_force_and_pcre2),
        TEST(test_words_that_no_clause_tells_apart_have_no_ladder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
