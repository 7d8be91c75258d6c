/* database.h: the SQLite file that holds every result. migrations/ describes its tables.
 *
 * Writers take turns, one short transaction at a time, and never hold up readers. A Database
 * belongs to one thread at a time. */
#ifndef DB_DATABASE_H
#define DB_DATABASE_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

#define DEFAULT_DATABASE "out/lsratune.db"

typedef struct Database Database;

/* Rows are numbered from 1, so 0 is none. */
typedef int64_t RunId;
typedef int64_t NightId;

typedef struct {
    const void *bytes;
    size_t size;
} Blob;

typedef enum {
    DB_READ,   /* sees the file as it was when opened, whatever is written meanwhile */
    DB_WRITE,  /* the file must exist */
    DB_CREATE, /* the file and its folder are made if missing */
} DatabaseMode;

/* Migrates an older schema. Refuses, untouched, a newer one, another program's database and a
 * damaged file. Returns NULL on failure. */
Database *db_open(const char *path, DatabaseMode mode, Diag *diag);
void db_close(Database *db); /* accepts NULL */
const char *db_path(const Database *db);

/* Everything between these two is stored, or nothing is. db_end commits if `succeeded`, and
 * otherwise rolls back and returns false with the Diag as it was. They do not nest. */
bool db_begin(Database *db, Diag *diag);
bool db_end(Database *db, bool succeeded, Diag *diag);

/* Marks a run or night as this process's work, until it closes the database or dies. Fails if a
 * living process has done so. */
bool db_claim_run(Database *db, RunId run, Diag *diag);
bool db_claim_night(Database *db, NightId night, Diag *diag);

/* Whether another process is at work on the run. */
bool db_run_is_claimed(const Database *db, RunId run);

/* The forms in which the present time and a hash are stored. */
const char *db_now(Arena *arena);
const char *db_hash_text(Arena *arena, uint64_t hash);
#endif
