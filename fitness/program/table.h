/* table.h: a program's CSV, read a row at a time, with columns found by their names. */
#ifndef FITNESS_PROGRAM_TABLE_H
#define FITNESS_PROGRAM_TABLE_H
#include <stdbool.h>

#include "base/arena.h"

enum {
    MOST_TABLE_COLUMNS = 4,
};

typedef struct {
    const char *name; /* in any case */
    bool is_required;
} TableColumn;

/* `cells` go by the columns asked for: NULL for one that the table lacks. They are in the table's
 * arena. Returns NULL, or what is wrong with the row. */
typedef const char *TableVisitor(Arena *arena, const char *const *cells, void *context);

/* Returns NULL, or what is wrong with the table. Every row must be as wide as the first. */
const char *table_read(Arena *arena, const char *text, const TableColumn *columns, size_t count,
                       TableVisitor *visit, void *context);
#endif
