/* text.h: the one way that users' text files are read, and the words and numbers in them. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"

/* Reads a UTF-8 file or pipe of at most `limit` bytes, without its byte-order mark and with CRLF
 * and CR turned into LF. The text holds no NUL. Returns NULL on failure. */
char *text_read_file(Arena *arena, const char *path, size_t limit, Diag *diag);

/* The same for a file of our own making, which does not become an input (see inputs.h). */
char *text_read_own_file(Arena *arena, const char *path, size_t limit, Diag *diag);

/* The two steps apart: `length` bytes as they are, followed by a NUL; and their decoding in place.
 */
char *text_read_bytes(Arena *arena, const char *path, size_t limit, size_t *length, Diag *diag);
char *text_read_stream(Arena *arena, FILE *file, const char *path, size_t limit, size_t *length,
                       Diag *diag);
char *text_decode(char *bytes, size_t length, const char *path, Diag *diag);

/* Cuts a text into lines, in place. Start from {.rest = text, .position.path = path}. */
typedef struct {
    char *rest;
    SourcePosition position; /* of the line last returned */
} LineReader;

/* The next line without its trailing white space, or NULL after the last. */
char *text_next_line(LineReader *reader);

/* Drops white space from both ends, in place. */
char *text_trim(char *text);

bool text_equals(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* The text as one word for a POSIX shell: quoted, unless it needs no quotes. */
const char *text_shell_word(Arena *arena, const char *text);

/* These take the whole of `text` as one decimal number, and leave *out alone if it is not. */
bool text_to_unsigned(const char *text, uint64_t *out);
bool text_to_double(const char *text, double *out); /* finite numbers only */
#endif
