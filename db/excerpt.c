#include "db/excerpt.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/text_stream.h"

enum {
    CONTEXT_ROWS = 1,
};

static bool differ_in(const char *left, const char *right, const char *word)
{
    return (strstr(left, word) == NULL) != (strstr(right, word) == NULL);
}

/* A step that one side lacks or has of another kind, an operand that one side leaves in its slot,
 * or an instruction that one side gets for nothing. */
static bool differ_in_cost(const char *left, const char *right)
{
    static const char *const words[] = {
        "slot", "+ spill", "+ swap", "# free", "# omitted", NULL,
    };
    if (text_starts_with(left, SAVES_PREFIX) || (left[0] == '\0') != (right[0] == '\0'))
        return true;
    for (const char *const *word = words; *word != NULL; word++) {
        if (differ_in(left, right, *word))
            return true;
    }
    return false;
}

static ExcerptRow parse_row(char *line)
{
    if (line[0] == '~')
        return (ExcerptRow){EXCERPT_GAP, "", "", strtoul(line + 1, NULL, 10)};
    char *right = line + 1;
    const char *left = strsep(&right, "\t");
    if (right == NULL)
        return (ExcerptRow){EXCERPT_HEADING, left, "", 0};
    bool is_change = line[0] == '!' && differ_in_cost(left, right);
    return (ExcerptRow){is_change ? EXCERPT_CHANGE : EXCERPT_CONTEXT, left, right, 0};
}

static Excerpt parse_rows(Arena *arena, char *rest)
{
    Excerpt excerpt = {0};
    for (char *line = strsep(&rest, "\n"); line != NULL; line = strsep(&rest, "\n")) {
        if (line[0] == '\0')
            continue;
        ExcerptRow row = parse_row(line);
        excerpt.changes += row.kind == EXCERPT_CHANGE;
        excerpt.renames += row.kind == EXCERPT_CONTEXT && !text_equals(row.left, row.right);
        ARRAY_PUSH(arena, &excerpt.rows, row);
    }
    return excerpt;
}

typedef struct {
    double weight;
    size_t row;
} WeighedChange;

static int compare_hottest_first(const void *left, const void *right)
{
    const WeighedChange *first = left;
    const WeighedChange *second = right;
    if (first->weight > second->weight)
        return -1;
    if (first->weight < second->weight)
        return 1;
    return (first->row > second->row) - (first->row < second->row);
}

/* A block's heading and a split edge's first line state a weight. */
static double weight_after(const ExcerptRow *row, double weight)
{
    const char *side = row->left[0] != '\0' ? row->left : row->right;
    bool opens = row->kind == EXCERPT_HEADING || text_starts_with(side, "edge ");
    const char *stated = opens ? strstr(side, "weight=") : NULL;
    return stated != NULL ? strtod(stated + strlen("weight="), NULL) : weight;
}

static void keep_around(const Excerpt *whole, size_t row, bool *is_kept)
{
    size_t first = row > CONTEXT_ROWS ? row - CONTEXT_ROWS : 0;
    for (size_t i = first; i < whole->rows.count && i <= row + CONTEXT_ROWS; i++)
        is_kept[i] |= i == row || whole->rows.items[i].kind == EXCERPT_CONTEXT;
    while (row > 0 && whole->rows.items[row].kind != EXCERPT_HEADING)
        row--;
    is_kept[row] |= whole->rows.items[row].kind == EXCERPT_HEADING;
}

static void keep_hottest(Arena *arena, const Excerpt *whole, bool *is_kept)
{
    WeighedChange *changes = ARENA_NEW(arena, WeighedChange, whole->changes + 1);
    size_t count = 0;
    double weight = 1;
    for (size_t i = 0; i < whole->rows.count; i++) {
        weight = weight_after(&whole->rows.items[i], weight);
        if (whole->rows.items[i].kind == EXCERPT_CHANGE)
            changes[count++] = (WeighedChange){weight, i};
    }
    qsort(changes, count, sizeof *changes, compare_hottest_first);
    for (size_t i = 0; i < count && i < EXCERPT_MOST_CHANGES; i++)
        keep_around(whole, changes[i].row, is_kept);
}

static bool names_register(const char *line, const char *name)
{
    for (const char *at = strstr(line, name); at != NULL; at = strstr(at + 1, name)) {
        char next = at[strlen(name)];
        if (at > line && strchr("@ ", at[-1]) != NULL && (next == '\0' || next == ' '))
            return true;
    }
    return false;
}

/* Keeps the row of saves, and where its longer side first takes each of those registers. */
static void keep_saves(Arena *arena, const Excerpt *whole, bool *is_kept)
{
    const ExcerptRow *rows = whole->rows.items;
    bool is_left = strlen(rows[0].left) > strlen(rows[0].right);
    const char *saves = is_left ? rows[0].left : rows[0].right;
    if (!text_starts_with(saves, SAVES_PREFIX " "))
        return;
    is_kept[0] = true;
    char *rest = arena_string(arena, saves + strlen(SAVES_PREFIX " "));
    while (rest != NULL) {
        const char *name = strsep(&rest, " ");
        size_t i = 1;
        while (i < whole->rows.count &&
               (name[0] == '\0' || !names_register(is_left ? rows[i].left : rows[i].right, name)))
            i++;
        if (i < whole->rows.count)
            keep_around(whole, i, is_kept);
    }
}

static Excerpt abridge(Arena *arena, const Excerpt *whole)
{
    Excerpt excerpt = {.changes = whole->changes, .renames = whole->renames};
    if (whole->rows.count == 0)
        return excerpt;
    bool *is_kept = ARENA_NEW(arena, bool, whole->rows.count);
    keep_saves(arena, whole, is_kept);
    keep_hottest(arena, whole, is_kept);
    for (size_t i = 0; i < whole->rows.count; i++) {
        if (is_kept[i])
            ARRAY_PUSH(arena, &excerpt.rows, whole->rows.items[i]);
        else if (i == 0 || is_kept[i - 1])
            ARRAY_PUSH(arena, &excerpt.rows, (ExcerptRow){EXCERPT_GAP, "", "", 1});
        else
            excerpt.rows.items[excerpt.rows.count - 1].line_count++;
    }
    return excerpt;
}

Excerpt excerpt_read(Arena *arena, const char *text)
{
    char *rest = arena_string(arena, text);
    if (rest[0] != '#') {
        Excerpt whole = parse_rows(arena, rest);
        return abridge(arena, &whole);
    }
    char *counts = strsep(&rest, "\n") + 1;
    Excerpt excerpt = parse_rows(arena, rest);
    excerpt.changes = strtoul(counts, &counts, 10);
    excerpt.renames = strtoul(counts, NULL, 10);
    return excerpt;
}

char *excerpt_text(Arena *arena, const Excerpt *excerpt)
{
    TextStream text;
    FILE *stream = text_stream_open(&text);
    fprintf(stream, "#%zu %zu\n", excerpt->changes, excerpt->renames);
    for (size_t i = 0; i < excerpt->rows.count; i++) {
        const ExcerptRow *row = &excerpt->rows.items[i];
        if (row->kind == EXCERPT_GAP)
            fprintf(stream, "~%zu\n", row->line_count);
        else if (row->kind == EXCERPT_HEADING)
            fprintf(stream, " %s\n", row->left);
        else
            fprintf(stream, "%c%s\t%s\n", text_equals(row->left, row->right) ? ' ' : '!', row->left,
                    row->right);
    }
    return text_stream_close(&text, arena);
}
