/* diag.h: why an operation failed: where, the cause, and the remedy.
 * A function that can fail takes a Diag last and returns false or NULL. A Diag owns no memory. */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Lines and columns count from 1, columns in bytes. A NULL or zero field is unknown. */
typedef struct {
    const char *path;
    size_t line;
    size_t column;
} SourcePosition;

#define NO_POSITION ((SourcePosition){0})
#define IN_FILE(file) ((SourcePosition){.path = (file)})

typedef enum {
    DIAG_NONE,
    DIAG_BAD_INPUT, /* the user can mend it: exit status 2 */
    DIAG_FAILURE,   /* the environment or this program failed: exit status 3 */
} DiagKind;

typedef struct {
    DiagKind kind;
    char path[1024];
    size_t line;
    size_t column;
    char message[2048];
    char help[512];
    char excerpt[256]; /* the offending line, shown over a caret */
} Diag;

/* These two replace whatever the Diag held, which the arguments may quote. */
void diag_error(Diag *diag, SourcePosition position, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void diag_failure(Diag *diag, const char *format, ...) __attribute__((format(printf, 2, 3)));

void diag_help(Diag *diag, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Sets the help to the name nearest to `unknown`, or to all of them if none is near. */
void diag_suggest(Diag *diag, const char *unknown, const char *const *names, size_t count);

/* Keeps `line`, up to its newline, to show with the column marked. */
void diag_excerpt(Diag *diag, const char *line);

void diag_write(const Diag *diag, FILE *stream);
void diag_write_in_colour(const Diag *diag, FILE *stream);
#endif
