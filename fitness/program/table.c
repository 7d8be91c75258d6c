#include "fitness/program/table.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    const TableFormat *format;
    void *context;
    Diag *diag;
    bool has_failed; /* libcsv has no way to be told to stop */

    size_t places[MAX_TABLE_COLUMNS]; /* of the columns in a row, counting from 1; 0 if absent */
    size_t width;                     /* 0 until the heading has ended */
    size_t row_count;

    TableRow row;
    size_t place;
    bool has_content;
} Table;

static bool refuse_column(const Table *table, const char *name)
{
    const TableFormat *format = table->format;
    const char *names[MAX_TABLE_COLUMNS];
    for (size_t i = 0; i < format->column_count; i++)
        names[i] = format->columns[i].name;
    diag_error(table->diag, table->row.position, "unknown column '%.40s'", name);
    diag_suggest(table->diag, name, names, format->column_count);
    return false;
}

static bool place_column(Table *table, const char *name)
{
    const TableFormat *format = table->format;
    for (size_t i = 0; i < format->column_count; i++) {
        if (strcasecmp(name, format->columns[i].name) != 0)
            continue;
        if (table->places[i] != 0) {
            diag_error(table->diag, table->row.position, "two columns are called '%s'", name);
            diag_help(table->diag, "remove one");
            return false;
        }
        table->places[i] = table->place;
        return true;
    }
    return format->allows_other_columns || refuse_column(table, name);
}

static void take_cell(void *bytes, size_t length, void *context)
{
    Table *table = context;
    const char *text = length > 0 ? bytes : "";
    table->place++;
    table->has_content |= length > 0;
    if (table->has_failed || (table->width == 0 && length == 0))
        return;
    if (table->width == 0)
        table->has_failed = !place_column(table, text);
    bool is_wanted = table->width == 0 || length == 0 || table->format->allows_other_columns;
    for (size_t i = 0; table->width > 0 && i < table->format->column_count; i++) {
        if (table->places[i] == table->place) {
            table->row.cells[i] = length > 0 ? arena_substring(table->arena, text, length) : "";
            is_wanted = true;
        }
    }
    if (!is_wanted && table->place <= table->width) {
        diag_error(table->diag, table->row.position, "'%.40s' is in a column without a name", text);
        diag_help(table->diag, "remove the column, or name it in the heading");
        table->has_failed = true;
    }
}

static bool end_heading(Table *table)
{
    table->width = table->place;
    for (size_t i = 0; i < table->format->column_count; i++) {
        const TableColumn *column = &table->format->columns[i];
        if (column->help_if_absent != NULL && table->places[i] == 0) {
            diag_error(table->diag, table->row.position, "the heading has no column '%s'",
                       column->name);
            diag_help(table->diag, "%s", column->help_if_absent);
            return false;
        }
    }
    return true;
}

static bool take_row(Table *table)
{
    if (table->place != table->width) {
        diag_error(table->diag, table->row.position, "the row has %zu cells under %zu headings",
                   table->place, table->width);
        diag_help(table->diag, "write a cell for each column, and quote any that holds a comma");
        return false;
    }
    if (++table->row_count > MAX_TABLE_ROWS) {
        diag_error(table->diag, table->row.position, "there are more than %d rows", MAX_TABLE_ROWS);
        diag_help(table->diag, "split the corpus, and list its parts in 'corpora'");
        return false;
    }
    return table->format->read_row(table->arena, &table->row, table->context, table->diag);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    Table *table = context;
    if (table->has_content && !table->has_failed)
        table->has_failed = table->width == 0 ? !end_heading(table) : !take_row(table);
    table->place = 0;
    table->has_content = false;
}

/* A line at a time, since libcsv counts none. Returns whether the quotes are in order. */
static bool parse_lines(struct csv_parser *parser, const char *text, Table *table)
{
    while (*text != '\0' && !table->has_failed) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        table->row.position.line++;
        if (csv_parse(parser, text, length, take_cell, end_row, table) != length)
            return false;
        text += length;
    }
    return csv_fini(parser, take_cell, end_row, table) == 0;
}

/* Whichever the heading has. That is the first line with a letter. */
static unsigned char delimiter_of(const char *text)
{
    while (*text != '\0' && !isalpha((unsigned char)*text))
        text++;
    size_t length = strcspn(text, "\n");
    for (const char *delimiter = TABLE_DELIMITERS; *delimiter != '\0'; delimiter++) {
        if (memchr(text, *delimiter, length) != NULL)
            return (unsigned char)*delimiter;
    }
    return ',';
}

bool table_read(Arena *arena, const char *text, const TableFormat *format, void *context,
                Diag *diag)
{
    Table table = {.arena = arena, .format = format, .context = context, .diag = diag};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_delim(&parser, delimiter_of(text));
    bool is_csv = parse_lines(&parser, text, &table);
    csv_free(&parser);
    if (table.has_failed)
        return false;
    if (!is_csv) {
        diag_error(diag, table.row.position, "there is a misplaced quote, or one is not closed");
        diag_help(diag, "put quotes around a whole cell, and double those within it");
        return false;
    }
    if (table.row_count == 0) {
        diag_error(diag, NO_POSITION, "%s", table.width == 0 ? "it is empty" : "it has no rows");
        diag_help(diag, "check that the corpus has methods, and that the program finds them");
        return false;
    }
    return true;
}
