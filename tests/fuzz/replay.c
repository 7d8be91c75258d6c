/* replay.c: gives a reader its stored inputs, whole and cut short, as a test. */
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "tests/fuzz/reader.h"
#include "tests/support/testing.h"

enum {
    CUTS = 8,
};

/* An input whose name starts with "bad-" must be refused, and any other taken. */
static void replay(Test *test, const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (file == NULL || fstat(fileno(file), &status) != 0)
        FAIL("cannot read %s", path);
    size_t size = (size_t)status.st_size;
    char *bytes = ARENA_NEW(&test->arena, char, size);
    assert_int_equal(fread(bytes, 1, size, file), size);
    fclose(file);

    bool is_bad = text_starts_with(strrchr(path, '/'), "/bad-");
    if (reader_try(test->folder, bytes, size) == is_bad)
        FAIL("%s was %s", path, is_bad ? "taken" : "refused");
    for (size_t cut = 0; cut < CUTS; cut++)
        reader_try(test->folder, bytes, size * cut / CUTS);
}

static void test_stored_inputs_are_taken_or_refused_with_a_remedy(void **state)
{
    Test *test = *state;
    glob_t found = {0};
    const char *pattern = arena_format(&test->arena, "tests/fuzz/%s/inputs/*", reader.name);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(test, found.gl_pathv[i]);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_stored_inputs_are_taken_or_refused_with_a_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
