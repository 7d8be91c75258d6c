#include <math.h>
#include <stdlib.h>

#include "base/csv_writer.h"
#include "tests/support/testing.h"

static void test_text_stays_text_and_numbers_stay_numbers(void **state)
{
    (void)state;
    char *text = NULL;
    size_t size = 0;
    CsvWriter writer = {.stream = open_memstream(&text, &size)};
    const char *const names[] = {"=cmd()", " +1", "-x", "@a", "'b", "say \"a, b\"", "", NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        csv_put_text(&writer, names[i]);
    csv_end_row(&writer);
    csv_put_number(&writer, -0.25);
    csv_put_number(&writer, NAN);
    csv_put_count(&writer, 7);
    csv_end_row(&writer);
    fclose(writer.stream);

    assert_string_equal(text,
                        "\"'=cmd()\",\"' +1\",\"'-x\",\"'@a\",\"''b\",\"say \"\"a, b\"\"\",,\n"
                        "-0.25,,7\n");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(test_text_stays_text_and_numbers_stay_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
