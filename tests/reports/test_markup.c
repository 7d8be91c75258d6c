#include <math.h>
#include <stdlib.h>

#include "reports/page/chart.h"
#include "reports/wording.h"
#include "tests/support/testing.h"

static void test_html_escapes_arguments_and_not_the_format(void **state)
{
    Test *test = *state;
    char *text = NULL;
    size_t size = 0;
    Document document = {open_memstream(&text, &size), &test->arena};
    html(&document, "<b title='%s'>%s</b> %zu %d %.2f%%", "'\"%s", "List<T>&\x1b é", (size_t)7, -1,
         0.25);
    fclose(document.stream);
    assert_string_equal(text,
                        "<b title='&#39;&#34;%s'>List&lt;T&gt;&amp;&#xFFFD; é</b> 7 -1 0.25%");
    free(text);
}

static void test_markdown_keeps_text_as_text(void **state)
{
    Arena *arena = &((Test *)*state)->arena;
    assert_string_equal(markdown_text(arena, "List<T>\n# *a*"), "List\\<T\\> \\# \\*a\\*");
    assert_string_equal(markdown_code(arena, "List<T>"), "`List<T>`");
    assert_string_equal(markdown_code(arena, "List`1``"), "``` List`1`` ```");
    assert_string_equal(markdown_code(arena, "a\n\nb"), "`a  b`");
    assert_string_equal(markdown_cell(arena, "op_|"), "`op_\\|`");
    assert_string_equal(markdown_cell(arena, "a\\|b"), "`a\\\\\\|b`");
}

static void test_a_lower_ratio_is_a_positive_gain(void **state)
{
    Arena *arena = &((Test *)*state)->arena;
    assert_string_equal(gain_text(arena, 0.9877), "+1.23%");
    assert_string_equal(gain_text(arena, 1.25), "−25.0%");
    assert_string_equal(gain_text(arena, 1), "0.00%");
    assert_string_equal(gain_text(arena, NAN), "–");
    assert_string_equal(interval_text(arena, 0.98, 1.01), "−1.00% to +2.00%");
    assert_string_equal(counted(arena, 1002003, "method"), "1,002,003 methods");
}

static void test_axes_cover_their_values_with_few_ticks(void **state)
{
    (void)state;
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        double scale = pow(10, 10 * random_fraction(&random) - 5);
        double least = -scale * random_fraction(&random);
        double most = i % 10 == 0 ? least : least + scale * random_fraction(&random);
        Axis axis = axis_covering(least, most, "");
        assert_true(axis.least <= least && most <= axis.most && axis.least < axis.most);
        assert_true((axis.most - axis.least) / axis.step < 7.5);
    }
    assert_true(axis_covering(NAN, INFINITY, "").step > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_html_escapes_arguments_and_not_the_format),
        TEST(test_markdown_keeps_text_as_text),
        TEST(test_a_lower_ratio_is_a_positive_gain),
        TEST(test_axes_cover_their_values_with_few_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
