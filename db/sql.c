#include "db/sql.h"

#include <math.h>
#include <string.h>

#include "lsra/candidate_text.h"

bool sql_fail_as_damaged(const Database *db, const char *cause, Diag *diag)
{
    diag_error(diag, IN_FILE(db->path), "this is not a sound lsratune database: %s", cause);
    diag_help(diag, "name another file with --db; sqlite3's .recover may save a damaged one");
    return false;
}

bool sql_fail(Database *db, Diag *diag)
{
    const char *cause = sqlite3_errmsg(db->handle);
    int code = sqlite3_errcode(db->handle);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return sql_fail_as_damaged(db, cause, diag);

    diag_failure(diag, "cannot use the database %s: %s", db->path, cause);
    if (code == SQLITE_FULL || code == SQLITE_IOERR)
        diag_help(diag, "check that the disk has room, then run the same command: "
                        "what was stored is safe");
    else if (code == SQLITE_BUSY)
        diag_help(diag, "another program has kept a transaction open; end it and run again");
    else if (code == SQLITE_CANTOPEN || code == SQLITE_READONLY)
        diag_help(diag, "SQLite must be able to write the file and the folder that holds it");
    return false;
}

static int bind_text(sqlite3_stmt *statement, int index, const char *text)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLite defines the constant. */
    return sqlite3_bind_text(statement, index, text, -1, SQLITE_TRANSIENT);
}

/* Binds the parameter after *index, or the next two. Returns whether SQLite accepted the value. */
static bool bind(sqlite3_stmt *statement, int *index, SqlValue value)
{
    int at = ++*index;
    switch (value.type) {
    case SQL_ID: {
        int64_t id = *(const int64_t *)value.address;
        return (id == 0 ? sqlite3_bind_null(statement, at)
                        : sqlite3_bind_int64(statement, at, id)) == SQLITE_OK;
    }
    case SQL_COUNT:
        return sqlite3_bind_int64(statement, at, (int64_t)*(const size_t *)value.address) ==
               SQLITE_OK;
    case SQL_REAL: /* SQLite itself makes NULL of a NaN. */
        return sqlite3_bind_double(statement, at, *(const double *)value.address) == SQLITE_OK;
    case SQL_FLAG:
        return sqlite3_bind_int(statement, at, *(const bool *)value.address) == SQLITE_OK;
    case SQL_TEXT:
        return bind_text(statement, at, *(const char *const *)value.address) == SQLITE_OK;
    case SQL_BLOB: {
        const Blob *blob = value.address;
        return sqlite3_bind_blob64(statement, at, blob->bytes, blob->size, NULL) == SQLITE_OK;
    }
    case SQL_CANDIDATE: {
        const Candidate *candidate = value.address;
        return bind_text(statement, at, ordering_text(&candidate->ordering).letters) == SQLITE_OK &&
               bind_text(statement, ++*index, candidate_options_text(candidate).text) == SQLITE_OK;
    }
    default:
        return false;
    }
}

static sqlite3_stmt *prepare(Database *db, Sql sql, Diag *diag)
{
    sqlite3_stmt *statement = NULL;
    bool prepared = sqlite3_prepare_v2(db->handle, sql.text, -1, &statement, NULL) == SQLITE_OK;
    int index = 0;
    for (size_t i = 0; prepared && sql.values != NULL && sql.values[i].type != SQL_NONE; i++)
        prepared = bind(statement, &index, sql.values[i]);
    if (prepared)
        return statement;
    sql_fail(db, diag);
    sqlite3_finalize(statement);
    return NULL;
}

bool sql_integer(Database *db, Sql sql, int64_t *out, Diag *diag)
{
    sqlite3_stmt *statement = prepare(db, sql, diag);
    if (statement == NULL)
        return false;
    int status = sqlite3_step(statement);
    *out = status == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    while (status == SQLITE_ROW)
        status = sqlite3_step(statement);
    bool done = status == SQLITE_DONE || sql_fail(db, diag);
    sqlite3_finalize(statement);
    return done;
}

bool sql_run(Database *db, Sql sql, Diag *diag)
{
    int64_t ignored = 0;
    return sql_integer(db, sql, &ignored, diag);
}

static const char *column_names(Arena *arena, const Table *table)
{
    const char *names = table->columns[0].name;
    for (size_t i = 1; i < table->column_count; i++)
        names = arena_format(arena, "%s, %s", names, table->columns[i].name);
    return names;
}

static sqlite3_stmt *prepare_insertion(Database *db, const Table *table, Diag *diag)
{
    Arena arena = {0};
    const char *parameters = "";
    for (size_t i = 0; i < table->column_count; i++) {
        parameters = arena_format(&arena, "%s%s%s", parameters, i > 0 ? ", " : "",
                                  table->columns[i].type == SQL_CANDIDATE ? "?, ?" : "?");
    }
    const char *text = arena_format(&arena, "INSERT OR REPLACE INTO %s (%s) VALUES (%s)",
                                    table->name, column_names(&arena, table), parameters);
    sqlite3_stmt *statement = prepare(db, PLAIN_SQL(text), diag);
    arena_free(&arena);
    return statement;
}

static bool insert_row(sqlite3_stmt *statement, const Table *table, const char *row)
{
    sqlite3_reset(statement);
    int index = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (!bind(statement, &index, (SqlValue){column->type, row + column->offset}))
            return false;
    }
    return sqlite3_step(statement) == SQLITE_DONE;
}

bool sql_put(Database *db, const Table *table, const void *rows, size_t count, Diag *diag)
{
    sqlite3_stmt *statement = prepare_insertion(db, table, diag);
    bool stored = statement != NULL;
    for (size_t i = 0; stored && i < count; i++) {
        stored = insert_row(statement, table, (const char *)rows + i * table->row_size) ||
                 sql_fail(db, diag);
    }
    sqlite3_finalize(statement);
    return stored;
}

static const char *column_text(sqlite3_stmt *statement, int index)
{
    return (const char *)sqlite3_column_text(statement, index);
}

/* A NULL ordering, as an outer join gives, leaves the candidate zeroed. */
static bool read_candidate(sqlite3_stmt *statement, int index, Candidate *candidate, Diag *diag)
{
    const char *letters = column_text(statement, index);
    const char *options = column_text(statement, index + 1);
    if (letters == NULL || options == NULL)
        return true;
    CandidateText whole;
    snprintf(whole.text, sizeof whole.text, "%s%s%s", letters, options[0] ? "," : "", options);
    return candidate_parse(whole.text, strnlen(letters, ORDERING_MAX_LENGTH), NO_POSITION,
                           candidate, diag);
}

static void read_value(sqlite3_stmt *statement, int index, SqlType type, void *field, Arena *arena)
{
    bool is_null = sqlite3_column_type(statement, index) == SQLITE_NULL;
    if (type == SQL_REAL) {
        *(double *)field = is_null ? (double)NAN : sqlite3_column_double(statement, index);
    } else if (type == SQL_ID) {
        *(int64_t *)field = sqlite3_column_int64(statement, index);
    } else if (type == SQL_COUNT) {
        *(size_t *)field = (size_t)sqlite3_column_int64(statement, index);
    } else if (type == SQL_FLAG) {
        *(bool *)field = sqlite3_column_int(statement, index) != 0;
    } else if (type == SQL_TEXT && !is_null) {
        *(const char **)field = arena_string(arena, column_text(statement, index));
    } else if (type == SQL_BLOB && sqlite3_column_bytes(statement, index) > 0) {
        size_t size = (size_t)sqlite3_column_bytes(statement, index);
        const void *bytes = sqlite3_column_blob(statement, index);
        *(Blob *)field = (Blob){arena_copy(arena, bytes, size, 1), size};
    }
}

static bool read_row(sqlite3_stmt *statement, const Table *table, char *row, Arena *arena,
                     Diag *diag)
{
    int index = 0;
    for (size_t i = 0; i < table->column_count; i++, index++) {
        const Column *column = &table->columns[i];
        void *field = row + column->offset;
        if (column->type != SQL_CANDIDATE)
            read_value(statement, index, column->type, field, arena);
        else if (!read_candidate(statement, index++, field, diag))
            return false;
    }
    return true;
}

static void *read_rows(Database *db, sqlite3_stmt *statement, Arena *arena, const Table *table,
                       size_t *count, Diag *diag)
{
    size_t capacity = 1;
    char *rows = arena_allocate(arena, capacity, table->row_size);
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        rows = arena_make_room(arena, rows, *count, &capacity, table->row_size);
        if (!read_row(statement, table, rows + *count * table->row_size, arena, diag)) {
            sql_fail_as_damaged(db, diag->message, diag);
            return NULL;
        }
        ++*count;
    }
    return status == SQLITE_DONE || sql_fail(db, diag) ? rows : NULL;
}

bool sql_select(Database *db, Arena *arena, const Table *table, Sql clauses, void *array,
                Diag *diag)
{
    Arena scratch = {0};
    clauses.text = arena_format(&scratch, "SELECT %s FROM %s %s", column_names(&scratch, table),
                                table->name, clauses.text);
    sqlite3_stmt *statement = prepare(db, clauses, diag);
    arena_free(&scratch);

    size_t count = 0;
    ARRAY(void) rows = {0};
    if (statement != NULL)
        rows.items = read_rows(db, statement, arena, table, &count, diag);
    sqlite3_finalize(statement);
    rows.count = rows.items != NULL ? count : 0;
    rows.capacity = rows.count;
    memcpy(array, &rows, sizeof rows);
    return rows.items != NULL;
}
