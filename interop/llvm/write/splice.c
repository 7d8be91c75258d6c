#include "interop/llvm/write/splice.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "interop/llvm/write/write.h"

#define END_MARK "-- End function"
#define TEMPORARY_LABEL "Ltmp"

typedef struct {
    LineReader lines;
    const char *section; /* the latest line that chose one */
    bool is_ours;
} Source;

static bool chooses_section(const char *line)
{
    return text_equals(line, "\t.text") || text_starts_with(line, "\t.section\t");
}

/* Other local labels hold their function's number, which is the same in both files. These are
 * counted through the whole file, and so could clash. */
static void write_renamed(const char *line, FILE *stream)
{
    for (const char *found; (found = strstr(line, TEMPORARY_LABEL)) != NULL;) {
        const char *number = found + strlen(TEMPORARY_LABEL);
        bool is_label = isdigit((unsigned char)*number) &&
                        (found == line || !(isalnum((unsigned char)found[-1]) || found[-1] == '_'));
        fprintf(stream, "%.*s%s", (int)(number - line), line, is_label ? ".ours" : "");
        line = number;
    }
    fprintf(stream, "%s\n", line);
}

static void write_our_line(const char *line, FILE *stream)
{
    const char *mark = strstr(line, "\"" LITERAL_MARK);
    if (mark == NULL) {
        write_renamed(line, stream);
        return;
    }
    const char *literal = mark + strlen("\"" LITERAL_MARK);
    fprintf(stream, "%.*s%.*s\n", (int)(mark - line), line, (int)strcspn(literal, "\""), literal);
}

/* Reads to the end of the next function, copying unless `stream` is NULL. False if none ends. */
static bool pass_function(Source *source, FILE *stream)
{
    if (stream != NULL)
        fprintf(stream, "%s\n", source->section);
    for (const char *line; (line = text_next_line(&source->lines)) != NULL;) {
        if (chooses_section(line))
            source->section = line;
        if (stream != NULL && source->is_ours)
            write_our_line(line, stream);
        else if (stream != NULL)
            fprintf(stream, "%s\n", line);
        if (text_ends_with(line, END_MARK))
            return true;
    }
    return false;
}

bool splice_assembly(char *plain, char *ours, const bool *is_ours, size_t count, FILE *stream,
                     Diag *diag)
{
    Source sources[2] = {{.section = "\t.text"}, {.section = "\t.text", .is_ours = true}};
    sources[0].lines.rest = plain;
    sources[1].lines.rest = ours;
    bool is_whole = true;
    for (size_t i = 0; i < count && is_whole; i++)
        is_whole = pass_function(&sources[0], is_ours[i] ? NULL : stream) &&
                   pass_function(&sources[1], is_ours[i] ? stream : NULL);
    if (is_whole && !pass_function(&sources[0], stream))
        return true;
    diag_failure(diag, "llc's assembly does not have the %zu functions that its MIR had", count);
    return false;
}
