/* Two allocations of a method: side by side, or on a narrow screen one under the other. */
#include <string.h>

#include "base/text.h"
#include "db/excerpt.h"
#include "reports/page/sections.h"

/* Marks the words that the other side does not have in the same place. */
static void put_words(const Document *page, const char *text, const char *other)
{
    while (*text != '\0') {
        size_t gap = strspn(text, " ");
        size_t length = strcspn(text + gap, " ");
        const char *word = arena_substring(page->arena, text + gap, length);
        html(page, "%s", arena_substring(page->arena, text, gap));
        text += gap + length;

        other += strspn(other, " ");
        size_t other_length = strcspn(other, " ");
        if (other_length == length && text_starts_with(other, word))
            html(page, "%s", word);
        else
            html(page, "<b>%s</b>", word);
        other += other_length;
    }
}

/* A listing marks the allocator's own steps with "+ ", which here would read as a diff's mark. */
static const char *unmarked(const char *line)
{
    return line + strspn(line, "+ ");
}

static void put_change(const Document *page, const char *left, const char *right)
{
    if (left[0] == '\0') {
        html(page, "<div class='added'><ins>%s</ins></div>", right);
    } else if (right[0] == '\0') {
        html(page, "<div class='removed'><del>%s</del></div>", left);
    } else {
        html(page, "<div class='changed'><del>");
        put_words(page, left, right);
        html(page, "</del><ins>");
        put_words(page, right, left);
        html(page, "</ins></div>");
    }
}

/* Marks each operand in a register that only this side saves. `saves` has spaces around each. */
static void put_context(const Document *page, const char *line, const char *saves)
{
    html(page, "<i>");
    char *rest = arena_string(page->arena, unmarked(line));
    while (rest != NULL) {
        const char *word = strsep(&rest, " ");
        const char *at = strrchr(word, '@');
        const char *name = arena_format(page->arena, " %s ", at != NULL ? at + 1 : word);
        html(page, strstr(saves, name) != NULL ? "<b>%s</b>%s" : "%s%s", word,
             rest != NULL ? " " : "");
    }
    html(page, "</i>");
}

static const char *saves_in(Arena *arena, const char *first_line)
{
    if (!text_starts_with(first_line, SAVES_PREFIX))
        return "";
    return arena_format(arena, "%s ", first_line + strlen(SAVES_PREFIX));
}

static void put_row(const Document *page, const ExcerptRow *row, const ExcerptRow *first)
{
    if (row->kind == EXCERPT_HEADING) {
        html(page, "<h5>%s</h5>", row->left);
    } else if (row->kind == EXCERPT_GAP) {
        html(page, "<p>%s</p>", counted(page->arena, row->line_count, "line"));
    } else if (row->kind == EXCERPT_CONTEXT) {
        html(page, "<div>");
        put_context(page, row->left, saves_in(page->arena, first->left));
        put_context(page, row->right, saves_in(page->arena, first->right));
        html(page, "</div>");
    } else {
        put_change(page, unmarked(row->left), unmarked(row->right));
    }
    html(page, "\n");
}

void put_listing(const Document *page, const char *text, const char *before, const char *after)
{
    Arena *arena = page->arena;
    Excerpt excerpt = excerpt_read(arena, text);
    if (excerpt.changes > 0) {
        html(page,
             "<p><small><span class='key bad'>added</span> <span class='key good'>avoided</span> "
             "<span class='key accent'>done at another cost</span></small></p>"
             "<div class='diff'><div class='sides'><del>%s</del><ins>%s</ins></div>\n",
             before, after);
        for (size_t i = 0; i < excerpt.rows.count; i++)
            put_row(page, &excerpt.rows.items[i], excerpt.rows.items);
        html(page, "</div>");
    }
    html(page, "<p><small>");
    if (excerpt.changes > EXCERPT_MOST_CHANGES)
        html(page, "The hottest %d of %s. ", EXCERPT_MOST_CHANGES,
             counted(arena, excerpt.changes, "change"));
    if (excerpt.renames > 0)
        html(page, "Only the registers differ in %s. ", counted(arena, excerpt.renames, "line"));
    html(page, "<code>lsratune alloc --against</code> prints a whole method.</small></p>");
}
