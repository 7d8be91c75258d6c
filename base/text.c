#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/inputs.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    FIRST_PIPE_BUFFER_BYTES = 4096,
};

static char *refuse_as_too_large(const char *path, size_t limit, Diag *diag)
{
    diag_error(diag, IN_FILE(path), "the file is larger than the limit of %zu bytes", limit);
    diag_help(diag, "check that this is the file you meant, or split it");
    return NULL;
}

static char *refuse_as_unreadable(const char *path, Diag *diag)
{
    diag_error(diag, IN_FILE(path), "cannot read the file: %s", strerror(errno));
    diag_help(diag, "check the path and its permissions");
    return NULL;
}

char *text_read_stream(Arena *arena, FILE *file, const char *path, size_t limit, size_t *length,
                       Diag *diag)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return refuse_as_unreadable(path, diag);
    if ((size_t)status.st_size > limit)
        return refuse_as_too_large(path, limit, diag);

    /* One byte to spare shows the end of the file, and holds the terminator. */
    size_t capacity = status.st_size > 0 ? (size_t)status.st_size + 1 : FIRST_PIPE_BUFFER_BYTES;
    char *bytes = ARENA_NEW(arena, char, capacity);
    *length = 0;
    while (!feof(file)) {
        bytes = arena_make_room(arena, bytes, *length, &capacity, 1);
        *length += fread(bytes + *length, 1, capacity - *length, file);
        if (ferror(file))
            return refuse_as_unreadable(path, diag);
        if (*length > limit)
            return refuse_as_too_large(path, limit, diag);
    }
    return bytes;
}

static void unify_line_ends(char *text)
{
    char *kept = strchr(text, '\r');
    if (kept == NULL)
        return;
    for (const char *next = kept; *next != '\0'; next++) {
        if (next[0] != '\r')
            *kept++ = *next;
        else if (next[1] != '\n')
            *kept++ = '\n';
    }
    *kept = '\0';
}

char *text_decode(char *bytes, size_t length, const char *path, Diag *diag)
{
    if (strlen(bytes) != length) {
        diag_error(diag, IN_FILE(path), "it holds NUL bytes, so it is not UTF-8 text");
        diag_help(diag, "if it is UTF-16, save it as UTF-8");
        return NULL;
    }
    unify_line_ends(bytes);
    return text_starts_with(bytes, BYTE_ORDER_MARK) ? bytes + strlen(BYTE_ORDER_MARK) : bytes;
}

char *text_read_bytes(Arena *arena, const char *path, size_t limit, size_t *length, Diag *diag)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return refuse_as_unreadable(path, diag);
    char *bytes = text_read_stream(arena, file, path, limit, length, diag);
    fclose(file);
    return bytes;
}

char *text_read_own_file(Arena *arena, const char *path, size_t limit, Diag *diag)
{
    size_t length = 0;
    char *bytes = text_read_bytes(arena, path, limit, &length, diag);
    return bytes != NULL ? text_decode(bytes, length, path, diag) : NULL;
}

char *text_read_file(Arena *arena, const char *path, size_t limit, Diag *diag)
{
    inputs_note(path);
    return text_read_own_file(arena, path, limit, diag);
}

static void trim_end(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
}

char *text_next_line(LineReader *reader)
{
    if (reader->rest == NULL || reader->rest[0] == '\0')
        return NULL;
    char *line = strsep(&reader->rest, "\n");
    reader->position.line++;
    trim_end(line);
    return line;
}

char *text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    trim_end(text);
    return text;
}

bool text_equals(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equals(text + length - suffix_length, suffix);
}

const char *text_shell_word(Arena *arena, const char *text)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+,-./:=_";
    if (text[0] != '\0' && text[strspn(text, plain)] == '\0')
        return text;
    const char *quoted = "";
    for (const char *quote = strchr(text, '\''); quote != NULL; quote = strchr(text, '\'')) {
        quoted = arena_format(arena, "%s%.*s'\\''", quoted, (int)(quote - text), text);
        text = quote + 1;
    }
    return arena_format(arena, "'%s%s'", quoted, text);
}

bool text_to_unsigned(const char *text, uint64_t *out)
{
    if (!isdigit((unsigned char)text[0]))
        return false;
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (errno != 0 || *end != '\0')
        return false;
    *out = number;
    return true;
}

bool text_to_double(const char *text, double *out)
{
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number))
        return false;
    *out = number;
    return true;
}
