/* process.h: runs another program, with no shell, and collects what it prints. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H
#include "base/arena.h"
#include "base/diag.h"

enum {
    PROCESS_OUTPUT_LIMIT = 256 << 20, /* bytes of standard output, at which the program is ended */
};

typedef struct {
    const char *const *arguments;   /* NULL-terminated; the first is looked up in PATH */
    const char *const *environment; /* NULL, or NULL-terminated NAME=VALUE settings to add */
    const char *folder;             /* NULL for the current one */
    /* 0 for none. With one, the program has a process group of its own, all of which ends when the
     * program does, at the time-out, or when this process ends in any way. */
    double timeout_seconds;
    bool output_is_log; /* so that it has no limit, and is kept as `errors` is */
} ProcessRequest;

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    bool timed_out;
    bool flooded; /* it reached PROCESS_OUTPUT_LIMIT, so `output` is left empty */
    char *output;
    size_t output_length;
    char *errors;             /* its first MiB, and its last 64 KiB or more */
    double processor_seconds; /* with those of the children that it waited for */
} ProcessResult;

/* Fails only if the program could not be started, or was ended because a signal was caught (see
 * interrupt.h). Safe to call from several threads. */
bool process_run(Arena *arena, const ProcessRequest *request, ProcessResult *result, Diag *diag);

/* This process's own, with settings added as a request's are. */
char **process_environment(Arena *arena, const char *const *added);

/* How a program that failed ended, as in "timed out after 3 s". */
const char *process_ending(Arena *arena, const ProcessResult *result, double timeout_seconds);
#endif
