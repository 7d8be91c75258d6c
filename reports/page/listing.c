/* Two allocations of a method side by side. Each stored line is a mark, ' ' or '!' if the sides
 * differ, then the left side, a tab and the right side. A line with no tab is a heading. */
#include <stdlib.h>
#include <string.h>

#include "base/statistics.h"
#include "base/text.h"
#include "reports/page/sections.h"

enum {
    CONTEXT_ROWS = 2,
    MOST_CHANGES = 40,
};

typedef struct {
    bool differs;
    bool is_shown;
    double weight; /* of its block */
    const char *left;
    const char *right; /* NULL for a heading */
} Row;

typedef ARRAY(Row) Rows;

static Rows parse_rows(Arena *arena, const char *text)
{
    Rows rows = {0};
    double weight = 1;
    char *rest = arena_string(arena, text);
    for (char *line = strsep(&rest, "\n"); line != NULL; line = strsep(&rest, "\n")) {
        if (line[0] == '\0')
            continue;
        char *right = line + 1;
        const char *left = strsep(&right, "\t");
        const char *stated = right == NULL ? strstr(left, "weight=") : NULL;
        if (stated != NULL)
            weight = strtod(stated + strlen("weight="), NULL);
        ARRAY_PUSH(arena, &rows, (Row){line[0] == '!', false, weight, left, right});
    }
    return rows;
}

static bool differ_in(const Row *row, const char *word)
{
    return (strstr(row->left, word) == NULL) != (strstr(row->right, word) == NULL);
}

/* Most rows that differ only name another register. The rest are a step that one side lacks, an
 * operand that one side leaves in its slot, or a note such as "# free". */
static bool changes_cost(const Row *row)
{
    return row->differs && row->right != NULL &&
           (row->left[0] == '\0' || row->right[0] == '\0' || differ_in(row, "slot") ||
            differ_in(row, "#"));
}

static bool differs(const Row *row)
{
    return row->differs;
}

static void show_around(Rows *rows, size_t index)
{
    size_t first = index > CONTEXT_ROWS ? index - CONTEXT_ROWS : 0;
    for (size_t i = first; i < rows->count && i <= index + CONTEXT_ROWS; i++)
        rows->items[i].is_shown = true;
}

/* Shows the changes in the hottest blocks. Returns how many changes there are in all. */
static size_t show_changes(Arena *arena, Rows *rows, bool (*is_change)(const Row *))
{
    ARRAY(double) weights = {0};
    for (size_t i = 0; i < rows->count; i++) {
        if (is_change(&rows->items[i]))
            ARRAY_PUSH(arena, &weights, rows->items[i].weight);
    }
    if (weights.count == 0)
        return 0;
    sort_ascending(weights.items, weights.count);
    size_t first = weights.count > MOST_CHANGES ? weights.count - MOST_CHANGES : 0;
    double cutoff = weights.items[first];
    size_t ties = 0; /* how many of that weight there is room for */
    while (first + ties < weights.count && weights.items[first + ties] == cutoff)
        ties++;

    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        if (!is_change(row) || row->weight < cutoff || (row->weight == cutoff && ties == 0))
            continue;
        ties -= row->weight == cutoff;
        show_around(rows, i);
    }
    return weights.count;
}

/* Marks the words that the other side does not have in the same place. */
static void put_side(const Document *page, const char *text, const char *other, const char *class)
{
    static const char separators[] = " ,";
    html(page, "<td class='%s'>", class);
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

static const char *class_of_row(const Row *row)
{
    if (row->left[0] == '\0')
        return "added";
    if (row->right[0] == '\0')
        return "removed";
    return changes_cost(row) ? "changed" : "";
}

static void put_row(const Document *page, const Row *row)
{
    html(page, "<tr>");
    if (row->right == NULL) {
        html(page, "<th colspan='2'>%s</th>", row->left);
    } else if (row->differs) {
        put_side(page, row->left, row->right, class_of_row(row));
        put_side(page, row->right, row->left, class_of_row(row));
    } else {
        html(page, "<td>%s</td><td>%s</td>", row->left, row->right);
    }
    html(page, "</tr>\n");
}

/* Stands for rows that are not shown, and repeats the heading that the next rows are under. */
static void put_gap(const Document *page, const Row *rows, size_t count, bool needs_heading)
{
    if (count <= 1) {
        if (count == 1)
            put_row(page, rows);
        return;
    }
    html(page, "<tr><td class='gap' colspan='2'>%s</td></tr>\n",
         counted(page->arena, count, "line"));
    for (size_t i = count; needs_heading && i-- > 0;) {
        if (rows[i].right == NULL) {
            put_row(page, &rows[i]);
            break;
        }
    }
}

static void put_rows(const Document *page, const Rows *rows)
{
    size_t next = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        if (!row->is_shown)
            continue;
        put_gap(page, &rows->items[next], i - next, row->right != NULL);
        put_row(page, row);
        next = i + 1;
    }
    if (next < rows->count)
        put_gap(page, &rows->items[next], rows->count - next, false);
}

void put_listing(const Document *page, const ListingRow *listing)
{
    Rows rows = parse_rows(page->arena, listing->text);
    size_t changes = show_changes(page->arena, &rows, changes_cost);
    if (changes == 0)
        changes = show_changes(page->arena, &rows, differs);

    html(
        page,
        "<details class='listing'><summary><b class='%s'>%s</b> <code>%s</code></summary><p><small>"
        "<span class='key bad'>the winner adds</span> <span class='key good'>the winner "
        "avoids</span> ",
        class_of_ratio(listing->ratio), gain_text(page->arena, listing->ratio), listing->name);
    if (changes > MOST_CHANGES)
        html(page, "The hottest %d of %s; <code>lsratune alloc --against</code> shows all.",
             MOST_CHANGES, counted(page->arena, changes, "change"));
    html(page, "</small></p>");
    open_table(page, "diff", "Incumbent|Winner");
    put_rows(page, &rows);
    close_table(page);
    html(page, "</details>\n");
}
