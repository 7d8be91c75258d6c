/* What programs write, read without running one. */
#include "fitness/program/output.h"
#include "fitness/program/table.h"
#include "tests/support/testing.h"

static void test_a_fault_has_its_line_and_remedy(void **state)
{
    static const struct {
        const char *text;
        size_t line;
        const char *message;
        const char *help;
    } cases[] = {
        {" \n", 0, "is empty", "print a number"},
        {"-1", 0, "not one number from 0 up", "print a number"},
        {"nan", 0, "not one number", "print a number"},
        {"1e999", 0, "not one number", "print a number"},
        {"1,5", 0, "starts '1,5'", "1520.5"},
        {"method;score\nf;1,500\n", 2, "score cannot be '1,500'", "no comma"},
        {"method,score\nf,1\ng,2\nTotal,9\n", 4, "a total or a method", "leave out"},
        {"method,score\n", 0, "no rows", "corpus"},
        {"\nmethod,score,wieght\nf,1,2\n", 2, "unknown column 'wieght'", "'weight'"},
        {"method,score,Score\nf,1,2\n", 1, "two columns are called 'Score'", "remove"},
        {"source,score\nf,1\n", 1, "no column 'method'", "method,score"},
        {"method,score\n\"f\ng\",1\n\nh,fast\n", 5, "score cannot be 'fast'", "'failed'"},
        {"method,score,weight\nf,1,1e101\n", 2, "weight cannot be '1e101'", "0 to 1e100"},
        {"method,score\n,1\n", 2, "method cannot be ''", "name"},
        {"method,score\nf,1\ng,2\nf,3", 4, "'f' has a row already, on line 2", "one row"},
        {"method,score\nf(\"x\"),1\n", 2, "misplaced quote", "double"},
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ScoreRows rows = {0};
        assert_false(command_output_read(&test->arena, cases[i].text, &rows, &test->diag));
        assert_contains(test->diag.message, cases[i].message);
        assert_contains(test->diag.help, cases[i].help);
        assert_int_equal(test->diag.line, cases[i].line);
    }
}

static void test_delimiters_and_totals_change_nothing(void **state)
{
    static const char *const forms[] = {
        "method;score\nf(a,b);1.5\ng;2\n",
        "\t\nmethod\tscore\tweight\nf(a,b)\t1.5\t\ng\t2\t\n",
        "method,score\n\"f(a,b)\",1.5\ng,2\nTotal,3.5\n",
        "method;score;weight\nTOTAL:;5;\nf(a,b);1.5;2\ng;2;1\n",
    };
    Test *test = *state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        ScoreRows rows = {0};
        assert_succeeds(test, command_output_read(&test->arena, forms[i], &rows, &test->diag));
        assert_int_equal(rows.count, 2);
        assert_string_equal(rows.items[0].key, "f(a,b)");
        assert_true(rows.items[0].score == 1.5 && rows.items[1].score == 2);
    }
    ScoreRows rows = {0};
    const char *methods = "method,score\nf,1\nSum,7\ntotal,2\n";
    assert_succeeds(test, command_output_read(&test->arena, methods, &rows, &test->diag));
    assert_int_equal(rows.count, 3);
}

static void test_blanks_after_the_last_row_of_details_do_not_cut_it_short(void **state)
{
    Test *test = *state;
    ScoreRows rows = {0};
    const char *text = "Context,Result,PerfScore\n7,Success,2.5\n  ";
    assert_succeeds(test, superpmi_output_read(&test->arena, text, &rows, &test->diag));
    assert_string_equal(rows.items[0].method.name, "#7");
    assert_true(rows.items[0].score == 2.5);
}

static bool count_row(Arena *arena, const TableRow *row, void *context, Diag *diag)
{
    (void)arena;
    (void)row;
    (void)diag;
    size_t *count = context;
    (*count)++;
    return true;
}

static void test_rows_are_limited(void **state)
{
    Test *test = *state;
    size_t line_count = MAX_TABLE_ROWS + 2;
    char *text = ARENA_NEW(&test->arena, char, 2 * line_count + 1);
    for (size_t i = 0; i < 2 * line_count; i++)
        text[i] = "x\n"[i % 2];
    TableFormat format = {.allows_other_columns = true, .read_row = count_row};
    size_t count = 0;
    assert_false(table_read(&test->arena, text, &format, &count, &test->diag));
    assert_int_equal(count, MAX_TABLE_ROWS);
    assert_contains(test->diag.message, "more than 5000000 rows");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_fault_has_its_line_and_remedy),
        TEST(test_delimiters_and_totals_change_nothing),
        TEST(test_blanks_after_the_last_row_of_details_do_not_cut_it_short),
        TEST(test_rows_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
