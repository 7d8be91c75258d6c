#include "ir/lir/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

/* Undoes the escape that follows a backslash. Returns what comes after it, or NULL. */
static char *unescape(char *next, char *out)
{
    if (next[0] == '"' || next[0] == '\\') {
        *out = next[0];
        return next + 1;
    }
    if (next[0] != 'x' || !isxdigit((unsigned char)next[1]) || !isxdigit((unsigned char)next[2]))
        return NULL;
    char digits[] = {next[1], next[2], '\0'};
    *out = (char)strtol(digits, NULL, 16);
    return *out != '\0' ? next + 3 : NULL;
}

/* Rewrites a quoted word in place. Returns what comes after its closing quote, or NULL. */
static char *unquote(char *word)
{
    char *next = word + 1;
    while (next != NULL && *next != '"' && *next != '\0') {
        if (*next == '\\')
            next = unescape(next + 1, word++);
        else
            *word++ = *next++;
    }
    if (next == NULL || *next != '"' || (next[1] != '\0' && !is_blank(next[1])))
        return NULL;
    *word = '\0';
    return next + 1;
}

static char *cut_bare_word(char *next)
{
    while (*next != '\0' && !is_blank(*next))
        next++;
    if (*next != '\0')
        *next++ = '\0';
    return next;
}

bool lir_split(WordLine *split, const char *line, SourcePosition position, Diag *diag)
{
    size_t size = strlen(line) + 1;
    if (size > LIR_MAX_LINE_BYTES) {
        diag_error(diag, position, "the line is longer than %d bytes", LIR_MAX_LINE_BYTES);
        diag_help(diag, "write one declaration, block or instruction a line");
        return false;
    }
    if (size > split->capacity) {
        split->capacity = 2 * size;
        split->buffer = ARENA_NEW(split->arena, char, split->capacity);
    }
    char *next = memcpy(split->buffer, line, size);
    split->words.count = 0;
    for (;;) {
        while (is_blank(*next))
            next++;
        if (*next == '\0' || *next == '#')
            return true;
        Word word = {next, (size_t)(next - split->buffer) + 1, *next == '"'};
        next = word.is_quoted ? unquote(next) : cut_bare_word(next);
        if (next == NULL) {
            position.column = word.column;
            diag_error(diag, position, "the quoted text is not closed, or has a bad escape");
            diag_help(diag, "end it with '\"' and a space; inside, write \\\", \\\\ or \\x0a");
            return false;
        }
        ARRAY_PUSH(split->arena, &split->words, word);
    }
}

static bool needs_quotes(const char *text)
{
    static const char *const keywords[] = {"lir",   "target", "origin", "skipped",
                                           "op",    "method", "source", "param",
                                           "local", "block",  "end",    "priced"};
    if (text[0] == '\0' || strchr("\"#%=", text[0]) != NULL)
        return true;
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == ' ' || iscntrl((unsigned char)*next))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (text_equals(text, keywords[i]))
            return true;
    }
    return false;
}

void lir_write_word(const char *text, FILE *stream)
{
    if (!needs_quotes(text)) {
        fputs(text, stream);
        return;
    }
    fputc('"', stream);
    for (; *text != '\0'; text++) {
        if (iscntrl((unsigned char)*text))
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        else if (*text == '"' || *text == '\\')
            fprintf(stream, "\\%c", *text);
        else
            fputc(*text, stream);
    }
    fputc('"', stream);
}
