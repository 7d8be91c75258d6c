/* table.h: a program's CSV, read a row at a time, with columns found by their names. */
#ifndef FITNESS_PROGRAM_TABLE_H
#define FITNESS_PROGRAM_TABLE_H
#include "base/arena.h"
#include "base/diag.h"

#define TABLE_DELIMITERS ",;\t"

enum {
    MAX_TABLE_COLUMNS = 6, /* that a reader may ask for */
    MAX_TABLE_ROWS = 5000000,
};

typedef struct {
    const char *name; /* in any case */
    /* What to do if the table lacks the column. NULL if it is optional. */
    const char *help_if_absent;
} TableColumn;

typedef struct {
    /* By the columns asked for: NULL for one that the table lacks. They are in the arena. */
    const char *cells[MAX_TABLE_COLUMNS];
    SourcePosition position; /* the line that the row ends on */
} TableRow;

typedef struct {
    const TableColumn *columns;
    size_t column_count;
    bool allows_other_columns;
    bool (*read_row)(Arena *arena, const TableRow *row, void *context, Diag *diag);
} TableFormat;

/* There must be a row, and each must be as wide as the heading. Rows of empty cells are skipped. */
bool table_read(Arena *arena, const char *text, const TableFormat *format, void *context,
                Diag *diag);
#endif
