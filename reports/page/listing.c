/* Two allocations of a method side by side. Each stored line is a mark, ' ' or '!' if the sides
 * differ, then the left side, a tab and the right side. A line with no tab is a heading. */
#include <string.h>

#include "base/text.h"
#include "reports/page/sections.h"

enum {
    CONTEXT_ROWS = 2,
    MOST_ROWS = 160,
};

typedef struct {
    bool differs;
    const char *left;
    const char *right; /* NULL for a heading */
} Row;

typedef ARRAY(Row) Rows;

static Rows parse_rows(Arena *arena, const char *text)
{
    Rows rows = {0};
    char *rest = arena_string(arena, text);
    for (char *line = strsep(&rest, "\n"); line != NULL; line = strsep(&rest, "\n")) {
        if (line[0] == '\0')
            continue;
        char *right = line + 1;
        const char *left = strsep(&right, "\t");
        ARRAY_PUSH(arena, &rows, (Row){line[0] == '!', left, right});
    }
    return rows;
}

static bool is_near_difference(const Rows *rows, size_t index)
{
    size_t first = index > CONTEXT_ROWS ? index - CONTEXT_ROWS : 0;
    for (size_t i = first; i < rows->count && i <= index + CONTEXT_ROWS; i++) {
        if (rows->items[i].differs)
            return true;
    }
    return false;
}

/* Marks the words that the other side does not have in the same place. */
static void put_side(const Document *page, const char *text, const char *other, const char *class)
{
    static const char separators[] = " ,";
    html(page, "<td class='%s'>", text[0] != '\0' ? class : "");
    bool is_alone = other[0] == '\0';
    while (*text != '\0') {
        size_t gap = strspn(text, separators);
        size_t length = strcspn(text + gap, separators);
        const char *word = arena_substring(page->arena, text + gap, length);
        html(page, "%s", arena_substring(page->arena, text, gap));
        text += gap + length;

        other += strspn(other, separators);
        size_t other_length = strcspn(other, separators);
        if (is_alone || (other_length == length && text_starts_with(other, word)))
            html(page, "%s", word);
        else
            html(page, "<b>%s</b>", word);
        other += other_length;
    }
    html(page, "</td>");
}

static void put_row(const Document *page, const Row *row)
{
    html(page, "<tr>");
    if (row->right == NULL) {
        html(page, "<th colspan='2'>%s</th>", row->left);
    } else if (row->differs) {
        put_side(page, row->left, row->right, "old");
        put_side(page, row->right, row->left, "new");
    } else {
        html(page, "<td>%s</td><td>%s</td>", row->left, row->right);
    }
    html(page, "</tr>\n");
}

static void put_gap(const Document *page, size_t count, const char *noun)
{
    if (count > 0)
        html(page, "<tr><td class='gap' colspan='2'>%s</td></tr>\n",
             counted(page->arena, count, noun));
}

static void put_rows(const Document *page, const Rows *rows)
{
    size_t shown = 0;
    size_t skipped = 0;
    const Row *skipped_heading = NULL;
    size_t next = 0;
    for (; next < rows->count && shown < MOST_ROWS; next++) {
        const Row *row = &rows->items[next];
        if (!is_near_difference(rows, next)) {
            skipped += row->right != NULL;
            skipped_heading = row->right == NULL ? row : skipped_heading;
            continue;
        }
        put_gap(page, skipped, "unchanged line");
        if (skipped_heading != NULL && row->right != NULL)
            put_row(page, skipped_heading);
        put_row(page, row);
        shown++;
        skipped = 0;
        skipped_heading = NULL;
    }
    put_gap(page, skipped, "unchanged line");
    if (next < rows->count)
        html(page,
             "<tr><td class='gap' colspan='2'>%s: lsratune alloc --against shows all</td></tr>",
             counted(page->arena, rows->count - next, "more line"));
}

void put_listing(const Document *page, const ListingRow *listing)
{
    html(page, "<details class='listing'><summary><code>%s</code> <b class='%s'>%s</b></summary>",
         listing->name, class_of_ratio(listing->ratio), gain_text(page->arena, listing->ratio));
    open_table(page, "diff", "Incumbent|Winner");
    Rows rows = parse_rows(page->arena, listing->text);
    put_rows(page, &rows);
    close_table(page);
    html(page, "</details>\n");
}
