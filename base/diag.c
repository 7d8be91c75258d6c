#include "base/diag.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

#define RED "\033[1;31m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

enum {
    LONGEST_COMPARED_NAME = 64,
};

void diag_error(Diag *diag, SourcePosition position, const char *format, ...)
{
    Diag fresh = {.kind = DIAG_BAD_INPUT, .line = position.line, .column = position.column};
    if (position.path != NULL)
        snprintf(fresh.path, sizeof fresh.path, "%s", position.path);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *diag = fresh;
}

void diag_failure(Diag *diag, const char *format, ...)
{
    Diag fresh = {.kind = DIAG_FAILURE};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *diag = fresh;
}

void diag_help(Diag *diag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diag->help, sizeof diag->help, format, arguments);
    va_end(arguments);
}

/* Levenshtein distance, ignoring case. */
static size_t edit_distance(const char *left, const char *right)
{
    size_t left_length = strnlen(left, LONGEST_COMPARED_NAME);
    size_t right_length = strnlen(right, LONGEST_COMPARED_NAME);
    size_t row[LONGEST_COMPARED_NAME + 1];
    for (size_t j = 0; j <= right_length; j++)
        row[j] = j;

    for (size_t i = 0; i < left_length; i++) {
        size_t diagonal = row[0];
        row[0] = i + 1;
        for (size_t j = 0; j < right_length; j++) {
            bool same = tolower((unsigned char)left[i]) == tolower((unsigned char)right[j]);
            size_t replaced = same ? diagonal : diagonal + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], row[j + 1]) + 1);
        }
    }
    return row[right_length];
}

static void list_choices(Diag *diag, const char *const *names, size_t count)
{
    diag->help[0] = '\0';
    bool fits = true;
    for (size_t i = 0; fits && i < count; i++) {
        size_t used = strlen(diag->help);
        const char *before = i == 0 ? "choose from " : ", ";
        fits = used + strlen(before) + strlen(names[i]) + sizeof ", ..." <= sizeof diag->help;
        snprintf(diag->help + used, sizeof diag->help - used, "%s%s", before,
                 fits ? names[i] : "...");
    }
}

void diag_suggest(Diag *diag, const char *unknown, const char *const *names, size_t count)
{
    size_t nearest = count;
    size_t distance_to_beat = strlen(unknown) / 3 + 2;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(unknown, names[i]);
        if (distance < distance_to_beat) {
            distance_to_beat = distance;
            nearest = i;
        }
    }
    if (nearest < count)
        diag_help(diag, "did you mean '%s'?", names[nearest]);
    else
        list_choices(diag, names, count);
}

void diag_excerpt(Diag *diag, const char *line)
{
    size_t length = MIN(strcspn(line, "\r\n"), sizeof diag->excerpt - 1);
    memcpy(diag->excerpt, line, length);
    diag->excerpt[length] = '\0';
}

static void write_excerpt(const Diag *diag, FILE *stream)
{
    fprintf(stream, "  %s\n", diag->excerpt);
    if (diag->column == 0 || diag->column > strlen(diag->excerpt) + 1)
        return;

    fputs("  ", stream);
    for (size_t i = 0; i + 1 < diag->column; i++) {
        bool continues_character = ((unsigned char)diag->excerpt[i] & 0xC0) == 0x80;
        if (!continues_character)
            fputc(diag->excerpt[i] == '\t' ? '\t' : ' ', stream);
    }
    fputs("^\n", stream);
}

static void write_with_labels(const Diag *diag, const char *error, const char *help, FILE *stream)
{
    fputs(diag->path[0] != '\0' ? diag->path : "lsratune", stream);
    if (diag->line > 0)
        fprintf(stream, ":%zu", diag->line);
    if (diag->line > 0 && diag->column > 0)
        fprintf(stream, ":%zu", diag->column);
    fprintf(stream, ": %s %s\n", error, diag->message);
    if (diag->excerpt[0] != '\0')
        write_excerpt(diag, stream);
    if (diag->help[0] != '\0')
        fprintf(stream, "  %s %s\n", help, diag->help);
}

void diag_write(const Diag *diag, FILE *stream)
{
    write_with_labels(diag, "error:", "help:", stream);
}

void diag_write_in_colour(const Diag *diag, FILE *stream)
{
    write_with_labels(diag, RED "error:" PLAIN, CYAN "help:" PLAIN, stream);
}
