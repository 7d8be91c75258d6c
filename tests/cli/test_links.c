/* The manual's links, and the pages that the source names, all lead somewhere. */
#include <ctype.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"
#include "tests/support/testing.h"

/* The next line that is not in a block of code. */
static char *next_prose_line(LineReader *reader)
{
    bool is_code = false;
    for (char *line = text_next_line(reader); line != NULL; line = text_next_line(reader)) {
        if (text_starts_with(line, "```"))
            is_code = !is_code;
        else if (!is_code)
            return line;
    }
    return NULL;
}

/* As GitHub makes it, in place. */
static const char *anchor_of(char *heading)
{
    char *end = heading;
    for (const char *next = heading + strspn(heading, "# "); *next != '\0'; next++) {
        if (*next == ' ')
            *end++ = '-';
        else if (isalnum((unsigned char)*next) || *next == '-' || *next == '_')
            *end++ = (char)tolower((unsigned char)*next);
    }
    *end = '\0';
    return heading;
}

static bool has_anchor(Test *test, const char *page, const char *anchor)
{
    LineReader reader = {.rest = test_read(test, page)};
    for (char *line = next_prose_line(&reader); line != NULL; line = next_prose_line(&reader)) {
        if (line[0] == '#' && text_equals(anchor_of(line), anchor))
            return true;
    }
    return false;
}

static bool leads_somewhere(Test *test, const char *page, const char *link)
{
    size_t length = strcspn(link, "#");
    const char *name = arena_format(&test->arena, "%.*s", (int)length, link);
    const char *path = length == 0 ? page : path_beside(&test->arena, page, name);
    return path_exists(path) && (link[length] == '\0' || has_anchor(test, path, link + length + 1));
}

static size_t check_links(Test *test, const char *page)
{
    size_t count = 0;
    LineReader reader = {.rest = test_read(test, page)};
    for (char *line = next_prose_line(&reader); line != NULL; line = next_prose_line(&reader)) {
        for (char *start = strstr(line, "]("); start != NULL; start = strstr(start, "](")) {
            start += strlen("](");
            const char *link = arena_format(&test->arena, "%.*s", (int)strcspn(start, ")"), start);
            if (!leads_somewhere(test, page, link))
                FAIL("%s:%zu: the link to %s is broken", page, reader.position.line, link);
            count++;
        }
    }
    return count;
}

static void test_every_link_and_anchor_exists(void **state)
{
    Test *test = *state;
    TextList pages = {0};
    assert_true(folder_list(&test->arena, "docs", ".md", &pages));
    for (size_t i = 0; i < pages.count; i++)
        check_links(test, pages.items[i]);
    check_links(test, "CHANGELOG.md");
    assert_true(check_links(test, "README.md") >= pages.count);
}

/* Each report has a copy of it, far from the other pages. */
static void test_the_page_on_shipping_stands_alone(void **state)
{
    assert_int_equal(check_links(*state, "docs/shipping.md"), 0);
}

static void test_every_page_that_the_source_names_exists(void **state)
{
    Test *test = *state;
    const char *search = "grep -rIoE 'docs/[a-z-]+[.](md|png)(#[a-z-]+)?' Makefile .ci base bench "
                         "cli configs db docs examples fitness ga interop ir library lsra make "
                         "packaging pec rei reports rules scripts tests tune";
    ProcessResult found = test_run(test, (const char *const[]){"sh", "-c", search, NULL});
    assert_status(found, 0);
    LineReader reader = {.rest = found.output};
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        if (!leads_somewhere(test, "README.md", strrchr(line, ':') + 1))
            FAIL("%s is not in the manual", line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_every_link_and_anchor_exists),
        TEST(test_the_page_on_shipping_stands_alone),
        TEST(test_every_page_that_the_source_names_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
