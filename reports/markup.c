#include "reports/markup.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

static void write_escaped(FILE *stream, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '<')
            fputs("&lt;", stream);
        else if (*text == '>')
            fputs("&gt;", stream);
        else if (*text == '&')
            fputs("&amp;", stream);
        else if (*text == '"' || *text == '\'')
            fprintf(stream, "&#%d;", *text);
        else if (iscntrl((unsigned char)*text) && !isspace((unsigned char)*text))
            fputs("&#xFFFD;", stream);
        else
            putc(*text, stream);
    }
}

/* Writes the conversion that follows a '%', and returns what comes after it. */
static const char *convert(FILE *stream, const char *conversion, va_list *arguments)
{
    switch (conversion[0]) {
    case 's':
        write_escaped(stream, va_arg(*arguments, const char *));
        return conversion + 1;
    case 'd':
        fprintf(stream, "%d", va_arg(*arguments, int));
        return conversion + 1;
    case 'z':
        assert(conversion[1] == 'u');
        fprintf(stream, "%zu", va_arg(*arguments, size_t));
        return conversion + 2;
    case '.':
        assert(conversion[2] == 'f');
        fprintf(stream, "%.*f", conversion[1] - '0', va_arg(*arguments, double));
        return conversion + 3;
    default:
        assert(conversion[0] == '%');
        putc('%', stream);
        return conversion + 1;
    }
}

void html(const Document *document, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    while (*format != '\0') {
        size_t length = strcspn(format, "%");
        fwrite(format, 1, length, document->stream);
        format += length;
        if (*format == '%')
            format = convert(document->stream, format + 1, &arguments);
    }
    va_end(arguments);
}

/* Puts a backslash before each special character, and a space for each control character. */
static char *escape_line(Arena *arena, const char *text, const char *special)
{
    char *escaped = ARENA_NEW(arena, char, 2 * strlen(text) + 1);
    for (char *out = escaped; *text != '\0'; text++) {
        if (strchr(special, *text) != NULL)
            *out++ = '\\';
        *out = *text;
        if (iscntrl((unsigned char)*text))
            *out = ' ';
        out++;
    }
    return escaped;
}

char *markdown_text(Arena *arena, const char *text)
{
    return escape_line(arena, text, "\\`*_[]<>|&~#$");
}

static char *code_span(Arena *arena, const char *line)
{
    size_t longest = 0;
    for (const char *run = strchr(line, '`'); run != NULL; run = strchr(run, '`')) {
        size_t length = strspn(run, "`");
        longest = length > longest ? length : longest;
        run += length;
    }
    char *fence = memset(ARENA_NEW(arena, char, longest + 2), '`', longest + 1);
    const char *padding = longest > 0 || line[0] == '\0' ? " " : "";
    return arena_format(arena, "%s%s%s%s%s", fence, padding, line, padding, fence);
}

char *markdown_code(Arena *arena, const char *text)
{
    return code_span(arena, escape_line(arena, text, ""));
}

char *markdown_cell(Arena *arena, const char *text)
{
    /* A table is cut at its bars before code spans are found. Renderers disagree on a backslash
     * before an escaped bar, unless it is doubled. */
    return code_span(arena, escape_line(arena, text, strstr(text, "\\|") ? "\\|" : "|"));
}
