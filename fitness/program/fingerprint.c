#include "fitness/program/fingerprint.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/inputs.h"
#include "base/memory.h"

enum {
    PIECE_BYTES = 1 << 20,
};

static bool refuse_as_unreadable(const char *path, int error, Diag *diag)
{
    diag_error(diag, IN_FILE(path), "cannot read this input of the program: %s", strerror(error));
    diag_help(diag, "check the path and its permissions");
    return false;
}

void fingerprint_add_text(Fingerprint *fingerprint, const char *text)
{
    fingerprint->hash = XXH3_64bits_withSeed(text, strlen(text), fingerprint->hash);
}

static bool add_file(Fingerprint *fingerprint, const char *path, const struct stat *status,
                     Diag *diag)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return refuse_as_unreadable(path, errno, diag);
    char *piece = MEMORY_NEW(char, PIECE_BYTES);
    for (size_t length = PIECE_BYTES; length == PIECE_BYTES;) {
        length = fread(piece, 1, PIECE_BYTES, file);
        fingerprint->hash = XXH3_64bits_withSeed(piece, length, fingerprint->hash);
    }
    bool is_read = !ferror(file) || refuse_as_unreadable(path, EIO, diag);
    free(piece);
    fclose(file);
    FileStamp stamp = {arena_string(fingerprint->arena, path), status->st_size, status->st_mtim};
    ARRAY_PUSH(fingerprint->arena, &fingerprint->stamps, stamp);
    return is_read;
}

static bool add_entry(Fingerprint *fingerprint, FTS *walk, FTSENT *entry, Diag *diag)
{
    bool is_inside = entry->fts_level > FTS_ROOTLEVEL;
    if (is_inside && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
        return refuse_as_unreadable(entry->fts_path, entry->fts_errno, diag);
    if (is_inside)
        fingerprint_add_text(fingerprint, entry->fts_name);
    return entry->fts_info != FTS_F ||
           add_file(fingerprint, entry->fts_path, entry->fts_statp, diag);
}

static int compare_entries(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

bool fingerprint_add_path(Fingerprint *fingerprint, const char *path, Diag *diag)
{
    inputs_note(path);
    char *roots[] = {arena_string(fingerprint->arena, path), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
    if (walk == NULL)
        return refuse_as_unreadable(path, errno, diag);
    bool is_read = true;
    for (FTSENT *entry = fts_read(walk); is_read && entry != NULL; entry = fts_read(walk))
        is_read = add_entry(fingerprint, walk, entry, diag);
    fts_close(walk);
    return is_read;
}

static bool is_outdated(const FileStamp *stamp)
{
    struct stat now;
    return stat(stamp->path, &now) != 0 || now.st_size != stamp->size ||
           now.st_mtim.tv_sec != stamp->modified.tv_sec ||
           now.st_mtim.tv_nsec != stamp->modified.tv_nsec;
}

bool fingerprint_has_changed(const Fingerprint *fingerprint, const char *path)
{
    for (size_t i = 0; i < fingerprint->stamps.count; i++) {
        if (strcmp(fingerprint->stamps.items[i].path, path) == 0)
            return is_outdated(&fingerprint->stamps.items[i]);
    }
    return false;
}

bool fingerprint_is_current(const Fingerprint *fingerprint, Diag *diag)
{
    for (size_t i = 0; i < fingerprint->stamps.count; i++) {
        const FileStamp *stamp = &fingerprint->stamps.items[i];
        if (is_outdated(stamp)) {
            diag_failure(diag, "%s changed during the run, so new scores would not match old ones",
                         stamp->path);
            diag_help(diag, "run again; if the program itself writes this file, keep it out of "
                            "'inputs', and name it as in --out=FILE");
            return false;
        }
    }
    return true;
}
