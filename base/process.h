/* process.h: runs another program, with no shell, and collects what it prints. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H
#include "base/arena.h"
#include "base/diag.h"

enum {
    PROCESS_OUTPUT_LIMIT = 256 << 20, /* bytes kept of each stream */
};

typedef struct {
    const char *const *arguments;   /* NULL-terminated; the first is looked up in PATH */
    const char *const *environment; /* NULL, or NULL-terminated NAME=VALUE settings to add */
    const char *folder;             /* NULL for the current one */
    double timeout_seconds;         /* 0 for none; a time-out ends the whole process group */
} ProcessRequest;

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    bool timed_out;
    char *output;
    size_t output_length;
    char *errors;
} ProcessResult;

/* Fails only if the program could not be started, or was ended because a signal was caught (see
 * interrupt.h). Safe to call from several threads. */
bool process_run(Arena *arena, const ProcessRequest *request, ProcessResult *result, Diag *diag);
#endif
