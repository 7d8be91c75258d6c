/* sql.h: for the files of db/ alone. Runs statements, and moves rows between tables and structs.
 * Values are always bound, never pasted into SQL. */
#ifndef DB_SQL_H
#define DB_SQL_H
#include <sqlite3.h>

#include "base/memory.h"
#include "base/ordering.h"
#include "db/database.h"

struct Database {
    sqlite3 *handle;
    Arena arena;
    const char *path;
    int lock_file; /* or -1 */
};

typedef enum {
    SQL_NONE,
    SQL_ID,        /* int64_t; 0 is NULL */
    SQL_COUNT,     /* size_t or uint64_t */
    SQL_REAL,      /* double; NAN is NULL */
    SQL_FLAG,      /* bool */
    SQL_TEXT,      /* const char *, which may be NULL */
    SQL_BLOB,      /* Blob */
    SQL_CANDIDATE, /* Candidate; it fills two columns or parameters: ordering and options */
} SqlType;

/* clang-format off */
#define SQL_TYPE_OF(value) _Generic((value), \
    int64_t: SQL_ID, size_t: SQL_COUNT, double: SQL_REAL, bool: SQL_FLAG, \
    const char *: SQL_TEXT, char *: SQL_TEXT, Blob: SQL_BLOB, Candidate: SQL_CANDIDATE)
/* clang-format on */

typedef struct {
    SqlType type;
    const void *address;
} SqlValue;

typedef struct {
    const char *text;
    const SqlValue *values; /* NULL, or ended by one of type SQL_NONE */
} Sql;

/* SQL("WHERE run = ? AND role = ?", BOUND(run), BOUND(role)), where those are variables. */
#define BOUND(variable) ((SqlValue){SQL_TYPE_OF(variable), &(variable)})
#define SQL(text, ...) ((Sql){(text), (const SqlValue[]){__VA_ARGS__, {SQL_NONE, NULL}}})
#define PLAIN_SQL(text) ((Sql){(text), NULL})

typedef struct {
    const char *name; /* when selecting, any expression */
    SqlType type;
    size_t offset;
} Column;

#define COLUMN_AS(Row, field, name) {(name), SQL_TYPE_OF(((Row *)0)->field), offsetof(Row, field)}
#define COLUMN(Row, field) COLUMN_AS(Row, field, #field)
#define CANDIDATE_COLUMNS(Row) COLUMN_AS(Row, candidate, "ordering, options")

typedef struct {
    const char *name; /* when selecting, any join */
    const Column *columns;
    size_t column_count;
    size_t row_size;
} Table;

#define TABLE(name, Row, columns) {(name), (columns), COUNT_OF(columns), sizeof(Row)}

bool sql_run(Database *db, Sql sql, Diag *diag);

/* The first column of the first row; 0 if that is NULL or there is none. */
bool sql_integer(Database *db, Sql sql, int64_t *out, Diag *diag);

/* Inserts rows, each in place of any that has its key. */
bool sql_put(Database *db, const Table *table, const void *rows, size_t count, Diag *diag);

/* The same for an ARRAY of rows. */
#define SQL_PUT(db, table, array, diag) \
    sql_put((db), (table), (array)->items, (array)->count, (diag))

/* Selects the table's columns into an ARRAY of rows, which is left empty on failure. `clauses` is
 * what follows "FROM table". */
bool sql_select(Database *db, Arena *arena, const Table *table, Sql clauses, void *array,
                Diag *diag);

/* These describe SQLite's latest error, or damage found some other way, and return false. */
bool sql_fail(Database *db, Diag *diag);
bool sql_fail_as_damaged(const Database *db, const char *cause, Diag *diag);
#endif
