#include "db/database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/inputs.h"
#include "base/text.h"
#include "db/migrations.h"
#include "db/sql.h"

enum {
    APPLICATION_ID = 0x4C535241, /* "LSRA" */
    BUSY_MILLISECONDS = 120000,
    RETRY_MILLISECONDS = 10,
};

bool db_begin(Database *db, Diag *diag)
{
    return sql_run(db, PLAIN_SQL("BEGIN IMMEDIATE"), diag);
}

bool db_end(Database *db, bool succeeded, Diag *diag)
{
    if (succeeded && sql_run(db, PLAIN_SQL("COMMIT"), diag))
        return true;
    /* After some errors SQLite has rolled back already, and this fails harmlessly. */
    sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

/* Version 0 is an empty file. */
static bool read_version(Database *db, size_t *version, Diag *diag)
{
    int64_t stored = 0;
    int64_t ours = APPLICATION_ID;
    if (!sql_integer(db,
                     SQL("SELECT CASE WHEN application_id = ? THEN user_version "
                         "WHEN EXISTS (SELECT * FROM sqlite_schema) THEN -1 ELSE 0 END "
                         "FROM pragma_application_id, pragma_user_version",
                         BOUND(ours)),
                     &stored, diag))
        return false;
    if (stored < 0) {
        diag_error(diag, IN_FILE(db->path), "this database belongs to another program");
        diag_help(diag, "name another file with --db");
        return false;
    }
    *version = (size_t)stored;
    if (*version > db_migration_count) {
        diag_error(diag, IN_FILE(db->path),
                   "the database has schema version %zu, newer than the %zu this lsratune knows",
                   *version, db_migration_count);
        diag_help(diag, "upgrade lsratune, or name another file with --db");
        return false;
    }
    return true;
}

/* Writing to a damaged file can spread the damage. */
static bool check_sound(Database *db, Diag *diag)
{
    int64_t is_sound = 0;
    if (!sql_integer(db, PLAIN_SQL("SELECT quick_check = 'ok' FROM pragma_quick_check(1)"),
                     &is_sound, diag))
        return false;
    return is_sound != 0 || sql_fail_as_damaged(db, "SQLite's integrity check fails", diag);
}

static int note_journal_mode(void *is_write_ahead, int count, char **cells, char **names)
{
    (void)names;
    *(bool *)is_write_ahead = count == 1 && text_equals(cells[0], "wal");
    return 0;
}

/* SQLite does not wait for the lock that a change of journal needs, so two processes that create
 * one database at once must take turns here. */
static bool use_write_ahead_log(Database *db, Diag *diag)
{
    bool is_write_ahead = false;
    int status = SQLITE_BUSY;
    for (int waited = 0; status == SQLITE_BUSY && waited < BUSY_MILLISECONDS;
         waited += RETRY_MILLISECONDS) {
        if (waited > 0)
            usleep(RETRY_MILLISECONDS * 1000);
        status = sqlite3_exec(db->handle, "PRAGMA journal_mode = WAL", note_journal_mode,
                              &is_write_ahead, NULL);
    }
    if (status != SQLITE_OK)
        return sql_fail(db, diag);
    /* A refusal is no error to SQLite: it answers with the old mode. */
    if (!is_write_ahead) {
        diag_failure(diag, "SQLite cannot keep a write-ahead log for %s", db->path);
        diag_help(diag, "name a file on a local disk with --db");
    }
    return is_write_ahead;
}

static bool run_script(Database *db, const char *script, Diag *diag)
{
    return sqlite3_exec(db->handle, script, NULL, NULL, NULL) == SQLITE_OK || sql_fail(db, diag);
}

static bool apply_migrations(Database *db, Diag *diag)
{
    /* Another process may have migrated while this one waited to write. */
    size_t version = 0;
    if (!read_version(db, &version, diag))
        return false;
    for (; version < db_migration_count; version++) {
        if (!run_script(db, db_migrations[version], diag))
            return false;
    }
    const char *stamp =
        arena_format(&db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %zu",
                     APPLICATION_ID, version);
    return run_script(db, stamp, diag);
}

static bool migrate(Database *db, Diag *diag)
{
    return db_begin(db, diag) && db_end(db, apply_migrations(db, diag), diag);
}

static bool fail_as_missing(const char *path, Diag *diag)
{
    diag_error(diag, IN_FILE(path), "there is no database here");
    diag_help(diag, "run 'lsratune tune' first, or name another file with --db");
    return false;
}

/* As a URI, a name such as ":memory:" or "file:x" is a file like any other. */
static bool open_handle(Database *db, int flags, const char *query, Diag *diag)
{
    const char *uri = db->path[0] == '/' ? "file://" : "file:./";
    for (const char *next = db->path; *next != '\0'; next++)
        uri = arena_format(&db->arena, strchr("%?#", *next) != NULL ? "%s%%%02X" : "%s%c", uri,
                           *next);
    uri = arena_format(&db->arena, "%s?%s", uri, query);
    if (sqlite3_open_v2(uri, &db->handle, flags | SQLITE_OPEN_URI, NULL) != SQLITE_OK)
        return sql_fail(db, diag);
    sqlite3_busy_timeout(db->handle, BUSY_MILLISECONDS);
    return true;
}

static bool may_write(Database *db)
{
    const char *path = path_absolute(&db->arena, db->path);
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0 &&
           faccessat(AT_FDCWD, path_beside(&db->arena, path, "."), W_OK, AT_EACCESS) == 0;
}

/* Even a reader makes files beside the database, and may have to migrate it. Where it may not, it
 * reads a temporary copy. Without a log nobody is writing, and the file alone holds everything. */
static bool open_copy(Database *db, Diag *diag)
{
    const char *log = arena_format(&db->arena, "%s-wal", path_absolute(&db->arena, db->path));
    size_t version = 0;
    if (!open_handle(db, SQLITE_OPEN_READONLY, path_exists(log) ? "" : "immutable=1", diag) ||
        !read_version(db, &version, diag))
        return false;
    sqlite3 *original = db->handle;
    int status = sqlite3_open("", &db->handle);
    sqlite3_backup *backup =
        status == SQLITE_OK ? sqlite3_backup_init(db->handle, "main", original, "main") : NULL;
    bool is_copied = backup != NULL && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    sqlite3_close(original);
    return is_copied || sql_fail(db, diag);
}

static bool open_file(Database *db, DatabaseMode mode, Diag *diag)
{
    bool is_copy = mode == DB_READ && !may_write(db);
    int flags = SQLITE_OPEN_READWRITE | (mode == DB_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (is_copy ? !open_copy(db, diag) : !open_handle(db, flags, "", diag))
        return false;

    size_t version = 0;
    if (!read_version(db, &version, diag))
        return false;
    if (version == 0 && mode != DB_CREATE)
        return fail_as_missing(db->path, diag);
    bool is_old = version < db_migration_count;
    bool is_changed = mode != DB_READ || is_old;
    if (is_changed && !(check_sound(db, diag) && (is_copy || use_write_ahead_log(db, diag))))
        return false;
    if (is_old && !migrate(db, diag))
        return false;

    /* A reader's transaction, and so its view, lasts from its first read until it closes. A power
     * cut may cost a writer its last commits, which resuming makes again, but never the file. */
    if (mode == DB_READ)
        return run_script(db, "PRAGMA query_only = ON; BEGIN; SELECT max(id) FROM runs", diag);
    return run_script(db, "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON", diag);
}

/* Claims are locks on single bytes of this file, which the kernel drops when their holder dies. */
static bool open_lock_file(Database *db, DatabaseMode mode, Diag *diag)
{
    const char *path = arena_format(&db->arena, "%s-lock", path_absolute(&db->arena, db->path));
    db->lock_file = open(path, O_CLOEXEC | (mode == DB_READ ? O_RDONLY : O_RDWR | O_CREAT), 0666);
    if (db->lock_file < 0 && mode != DB_READ) {
        diag_failure(diag, "cannot open %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

/* Given a folder or a device, SQLite would blame permissions or the disk. */
static bool check_is_file(const char *path, Diag *diag)
{
    struct stat status;
    bool is_other = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    if (!is_other && path[0] != '\0' && !text_ends_with(path, "/"))
        return true;
    diag_error(diag, NO_POSITION, "'%s' is not a file, so it cannot be the database", path);
    diag_help(diag, "name one, as in --db results/lsratune.db");
    return false;
}

Database *db_open(const char *path, DatabaseMode mode, Diag *diag)
{
    if (!check_is_file(path, diag))
        return NULL;
    Database *db = MEMORY_NEW(Database, 1);
    db->path = arena_string(&db->arena, path);
    db->lock_file = -1;
    bool can_exist = mode == DB_CREATE ? folder_create(path_beside(&db->arena, path, "."), diag)
                                       : path_exists(path) || fail_as_missing(path, diag);
    if (can_exist && open_file(db, mode, diag) && open_lock_file(db, mode, diag)) {
        inputs_note(path);
        return db;
    }
    db_close(db);
    return NULL;
}

void db_close(Database *db)
{
    if (db == NULL)
        return;
    sqlite3_close(db->handle);
    if (db->lock_file >= 0)
        close(db->lock_file);
    arena_free(&db->arena);
    free(db);
}

const char *db_path(const Database *db)
{
    return db->path;
}

/* Runs take the even bytes, and nights the odd. */
static struct flock lock_on(int64_t id, bool is_night)
{
    return (struct flock){.l_type = F_WRLCK, .l_start = id * 2 + is_night, .l_len = 1};
}

static bool claim(Database *db, int64_t id, bool is_night, Diag *diag)
{
    struct flock lock = lock_on(id, is_night);
    if (fcntl(db->lock_file, F_OFD_SETLK, &lock) == 0)
        return true;
    if (errno != EAGAIN && errno != EACCES) {
        diag_failure(diag, "cannot lock %s-lock: %s", db->path, strerror(errno));
        return false;
    }
    diag_failure(diag, "another process is at work on %s %" PRId64 " of %s, with the same settings",
                 is_night ? "night" : "run", id, db->path);
    diag_help(diag, "let it finish, or stop it and run this command again to resume");
    return false;
}

bool db_claim_run(Database *db, RunId run, Diag *diag)
{
    return claim(db, run, false, diag);
}

bool db_claim_night(Database *db, NightId night, Diag *diag)
{
    return claim(db, night, true, diag);
}

bool db_run_is_claimed(const Database *db, RunId run)
{
    struct flock lock = lock_on(run, false);
    return fcntl(db->lock_file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

const char *db_now(Arena *arena)
{
    time_t now = time(NULL);
    struct tm parts;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return arena_string(arena, text);
}

const char *db_hash_text(Arena *arena, uint64_t hash)
{
    return arena_format(arena, "%016" PRIx64, hash);
}
