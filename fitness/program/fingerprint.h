/* fingerprint.h: a hash of the files that a program's scores depend on, and a cheap way to see
 * that none has been touched since. Start from {.arena = arena}. */
#ifndef FITNESS_PROGRAM_FINGERPRINT_H
#define FITNESS_PROGRAM_FINGERPRINT_H
#include <stdint.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/diag.h"

typedef struct {
    const char *path;
    off_t size;
    struct timespec modified;
} FileStamp;

typedef struct {
    Arena *arena;
    uint64_t hash;
    ARRAY(FileStamp) stamps;
} Fingerprint;

/* A file, or all below a folder that is not hidden. Contents count; where the path is does not. */
bool fingerprint_add_path(Fingerprint *fingerprint, const char *path, Diag *diag);
void fingerprint_add_text(Fingerprint *fingerprint, const char *text);

bool fingerprint_has_changed(const Fingerprint *fingerprint, const char *path);
bool fingerprint_is_current(const Fingerprint *fingerprint, Diag *diag);
#endif
