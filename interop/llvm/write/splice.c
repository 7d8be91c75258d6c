#include "interop/llvm/write/splice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/key_table.h"
#include "base/text.h"
#include "interop/llvm/write/write.h"

#define END_MARK "-- End function"
#define FILE_MARK "\t.file\t"
#define LINE_MARK "\t.loc\t"
#define TEMPORARY_LABEL "Ltmp"

typedef struct {
    LineReader lines;
    const char *section; /* the latest line that chose one */
    bool is_ours;
    ARRAY(size_t) files; /* the number in the output of each source file that it has numbered */
} Source;

typedef struct {
    Arena *arena;
    FILE *stream;
    Source plain;
    Source ours;
    bool has_lines;
    KeyTable files;          /* the text of each numbered .file line, by its number in the output */
    TextList dropped_labels; /* those of LLVM's version of the function being written */
} Splicer;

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
        bool is_temporary =
            isdigit((unsigned char)*number) &&
            (found == line || !(isalnum((unsigned char)found[-1]) || found[-1] == '_'));
        fprintf(stream, "%.*s%s", (int)(number - line), line, is_temporary ? ".ours" : "");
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

/* What follows the number of a .file line, or NULL for any other line. */
static const char *numbered_file(const char *line, size_t *number)
{
    if (!text_starts_with(line, FILE_MARK) || !isdigit((unsigned char)line[strlen(FILE_MARK)]))
        return NULL;
    char *rest = NULL;
    *number = strtoul(line + strlen(FILE_MARK), &rest, 10);
    return rest;
}

/* Each text numbers its source files as it meets them. LLVM's numbers must stay, since its debug
 * information holds them. File 0 is the unit's own in both. */
static void number_files(Splicer *splicer, Source *source)
{
    ARRAY_PUSH(splicer->arena, &source->files, 0);
    for (const char *at = source->lines.rest; (at = strstr(at, "\n" FILE_MARK)) != NULL;) {
        size_t number = 0;
        const char *file = numbered_file(++at, &number);
        if (file == NULL)
            continue;
        size_t length = strcspn(file, "\n");
        size_t known_count = splicer->files.keys.count;
        size_t renumbered = number == 0 ? 0 : key_table_add(&splicer->files, file, length) + 1;
        if (number == source->files.count)
            ARRAY_PUSH(splicer->arena, &source->files, renumbered);
        if (!source->is_ours || renumbered > known_count)
            fprintf(splicer->stream, FILE_MARK "%zu%.*s\n", renumbered, (int)length, file);
    }
}

static bool is_label(const char *line, const char *stem)
{
    line += line[0] == '.';
    return text_starts_with(line, stem) && isdigit((unsigned char)line[strlen(stem)]);
}

/* LLVM's debug information says where it inlined by labels in its own version of the function. They
 * gather at the end of ours, where their ranges are empty. */
static void write_dropped_labels(Splicer *splicer)
{
    for (size_t i = 0; splicer->has_lines && i < splicer->dropped_labels.count; i++)
        fprintf(splicer->stream, "%s\n", splicer->dropped_labels.items[i]);
    splicer->dropped_labels.count = 0;
}

static void write_line(Splicer *splicer, const Source *source, const char *line)
{
    size_t number = 0;
    if (numbered_file(line, &number) != NULL)
        return;
    if (!source->is_ours) {
        fprintf(splicer->stream, "%s\n", line);
    } else if (text_starts_with(line, LINE_MARK)) {
        char *rest = NULL;
        number = strtoul(line + strlen(LINE_MARK), &rest, 10);
        fprintf(splicer->stream, LINE_MARK "%zu%s\n",
                number < source->files.count ? source->files.items[number] : number, rest);
    } else {
        if (is_label(line, "Lfunc_end") || text_ends_with(line, END_MARK))
            write_dropped_labels(splicer);
        write_our_line(line, splicer->stream);
    }
}

/* Reads to the end of the next function. False if none ends. */
static bool pass_function(Splicer *splicer, Source *source, bool is_written)
{
    if (is_written)
        fprintf(splicer->stream, "%s\n", source->section);
    for (const char *line; (line = text_next_line(&source->lines)) != NULL;) {
        if (chooses_section(line))
            source->section = line;
        if (is_written)
            write_line(splicer, source, line);
        else if (!source->is_ours && is_label(line, TEMPORARY_LABEL))
            ARRAY_PUSH(splicer->arena, &splicer->dropped_labels, line);
        if (text_ends_with(line, END_MARK))
            return true;
    }
    return false;
}

bool splice_assembly(Arena *arena, char *plain, char *ours, const bool *is_ours, size_t count,
                     FILE *stream, Diag *diag)
{
    Splicer splicer = {arena, stream, .plain.section = "\t.text",
                       .ours = {.section = "\t.text", .is_ours = true}, .files.arena = arena};
    splicer.plain.lines.rest = plain;
    splicer.ours.lines.rest = ours;
    splicer.has_lines = strstr(plain, "\n" LINE_MARK) != NULL;
    number_files(&splicer, &splicer.plain);
    number_files(&splicer, &splicer.ours);
    bool is_whole = true;
    for (size_t i = 0; i < count && is_whole; i++)
        is_whole = pass_function(&splicer, &splicer.plain, !is_ours[i]) &&
                   pass_function(&splicer, &splicer.ours, is_ours[i]);
    if (is_whole && !pass_function(&splicer, &splicer.plain, true))
        return true;
    diag_failure(diag, "llc's assembly does not have the %zu functions that its MIR had", count);
    return false;
}
