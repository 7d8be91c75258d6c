#include "fitness/program/table.h"

#include <csv.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    const TableColumn *columns;
    size_t column_count;
    TableVisitor *visit;
    void *context;

    size_t places[MOST_TABLE_COLUMNS]; /* of the columns in a row, counting from 1; 0 if absent */
    const char *cells[MOST_TABLE_COLUMNS];
    size_t width;
    size_t row; /* 0 is the heading */
    size_t place;
    const char *fault;
} Table;

static void take_cell(void *bytes, size_t length, void *context)
{
    Table *table = context;
    const char *text = length > 0 ? bytes : "";
    table->place++;
    for (size_t i = 0; table->fault == NULL && i < table->column_count; i++) {
        if (table->row > 0 && table->places[i] == table->place)
            table->cells[i] = arena_substring(table->arena, text, length);
        if (table->row > 0 || strcasecmp(text, table->columns[i].name) != 0)
            continue;
        if (table->places[i] != 0)
            table->fault = arena_format(table->arena, "has two columns '%s'", text);
        table->places[i] = table->place;
    }
}

static const char *check_heading(Table *table)
{
    table->width = table->place;
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].is_required && table->places[i] == 0)
            return arena_format(table->arena, "has no column '%s'", table->columns[i].name);
    }
    return NULL;
}

static const char *take_row(Table *table)
{
    const char *fault = table->place == table->width
                            ? table->visit(table->arena, table->cells, table->context)
                            : arena_format(table->arena, "%zu cells under %zu headings",
                                           table->place, table->width);
    if (fault == NULL)
        return NULL;
    return arena_format(table->arena, "has %s in row %zu", fault, table->row + 1);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    Table *table = context;
    if (table->fault == NULL)
        table->fault = table->row == 0 ? check_heading(table) : take_row(table);
    table->row++;
    table->place = 0;
}

const char *table_read(Arena *arena, const char *text, const TableColumn *columns, size_t count,
                       TableVisitor *visit, void *context)
{
    Table table = {arena, columns, count, visit, .context = context};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    size_t length = strlen(text);
    bool is_csv = csv_parse(&parser, text, length, take_cell, end_row, &table) == length &&
                  csv_fini(&parser, take_cell, end_row, &table) == 0;
    csv_free(&parser);
    if (table.fault == NULL && !is_csv)
        return arena_format(arena, "has a misplaced quote in row %zu", table.row + 1);
    if (table.fault == NULL && table.row < 2)
        return table.row == 0 ? "is empty" : "has no rows";
    return table.fault;
}
