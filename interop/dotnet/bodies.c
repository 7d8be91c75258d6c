#include "interop/dotnet/bodies.h"

#include <iconv.h>
#include <string.h>

#include "base/files.h"
#include "base/inputs.h"
#include "base/text.h"
#include "base/utf8.h"

#define METHOD_START "; Assembly listing for method "
#define DISASMO_START "; Method "
#define METHOD_END "; Total bytes of code"
#define CALL_COUNT " fgCalledCount is "
#define FIRST_LABEL "_IG01:"
#define HARD_SPACE "\xC2\xA0"
#define CUT_SHORT "its text is cut short"
#define MAX_LISTING_BYTES ((size_t)4 << 30)

enum {
    /* Names go into .lir files, whose lines have a limit too. */
    MAX_LINE_BYTES = 1 << 20,
    SNIFFED_BYTES = 1 << 16,
};

/* ---- Bytes to text ---- */

static char *from_utf16(Arena *arena, char *bytes, size_t *length, const char *path, Diag *diag)
{
    size_t room = *length / 2 * 3;
    char *text = ARENA_NEW(arena, char, room + 1);
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool is_converted = iconv(converter, &bytes, length, &end, &room) != (size_t)-1;
    iconv_close(converter);
    if (!is_converted) {
        diag_error(diag, IN_FILE(path), "it starts as UTF-16 does, but is damaged or cut short");
        diag_help(diag, "save or copy it again");
        return NULL;
    }
    *length = (size_t)(end - text);
    return text;
}

/* On 32-bit Arm the JIT prints the digits of d10 to d15 as raw bytes, one of them NUL. */
static void respell_doubles(char *bytes, size_t length)
{
    char *end = bytes + length;
    for (char *at = bytes; (at = memmem(at, (size_t)(end - at), "d\1", 2)) != NULL; at += 2) {
        if (at + 2 < end && (unsigned char)at[2] <= 5) {
            at[1] += '0';
            at[2] += '0';
        }
    }
}

/* A listing that was copied from a web page has them. */
static char *respell_hard_spaces(char *text)
{
    char *kept = text != NULL ? strstr(text, HARD_SPACE) : NULL;
    if (kept == NULL)
        return text;
    for (const char *next = kept; *next != '\0'; next++, kept++) {
        if (!text_starts_with(next, HARD_SPACE)) {
            *kept = *next;
        } else {
            *kept = ' ';
            next++;
        }
    }
    *kept = '\0';
    return text;
}

static char *read_text(Arena *arena, const char *path, const char *shown, Diag *diag)
{
    size_t length = 0;
    char *bytes = text_equals(path, "-")
                      ? text_read_stream(arena, stdin, shown, MAX_LISTING_BYTES, &length, diag)
                      : text_read_bytes(arena, path, MAX_LISTING_BYTES, &length, diag);
    inputs_note(text_equals(path, "-") ? "/dev/stdin" : path);
    if (bytes != NULL &&
        (text_starts_with(bytes, "\xFF\xFE") || text_starts_with(bytes, "\xFE\xFF")))
        bytes = from_utf16(arena, bytes, &length, shown, diag);
    if (bytes == NULL)
        return NULL;
    respell_doubles(bytes, length);
    return respell_hard_spaces(text_decode(bytes, length, shown, diag));
}

bool bodies_are_in(const char *path)
{
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : NULL;
    if (file == NULL)
        return false;
    /* Without its NULs, UTF-16 reads as ASCII does. */
    char start[SNIFFED_BYTES + 1];
    size_t count = fread(start, 1, SNIFFED_BYTES, file);
    fclose(file);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (start[i] != '\0')
            start[length++] = start[i];
    }
    start[length] = '\0';
    return strstr(start, METHOD_START) != NULL || strstr(start, FIRST_LABEL) != NULL ||
           strstr(start, " (FullOpts):") != NULL;
}

/* ---- Text to bodies ---- */

typedef enum {
    FORM_NONE,     /* between methods */
    FORM_JIT,      /* as the JIT prints it */
    FORM_DISASMO,  /* without the comments that open it */
    FORM_EXPLORER, /* Compiler Explorer's: without its last line too */
} Form;

typedef struct {
    Arena *arena;
    PrintedFile *file;
    LineReader lines;

    /* Of the latest body, while it is open. */
    Form form;
    bool is_optimised;
    bool has_first_label;

    /* For each method that was begun and left without an end, the first body that its text may be
     * mixed into. The JIT may have abandoned it, or another thread may still be printing it. */
    ARRAY(size_t) unended;
    bool is_in_stray_text;
} Cutter;

static PrintedBody *latest(const Cutter *cutter)
{
    return &cutter->file->bodies.items[cutter->file->bodies.count - 1];
}

static void close_body(Cutter *cutter)
{
    PrintedBody *body = latest(cutter);
    if (cutter->form == FORM_JIT && body->text.features[0] == '\0')
        body->damage = "its heading is incomplete";
    else if (cutter->form == FORM_JIT && !cutter->is_optimised)
        body->tier = TIER_UNOPTIMISED;
    else if (cutter->form != FORM_JIT && !cutter->has_first_label)
        body->damage = "its unused labels were filtered out, and they show where its prolog ends";
    body->text.is_replacement = body->tier == TIER_REPLACEMENT;
    cutter->form = FORM_NONE;
}

/* At the next heading, or the file's end. */
static void leave_body(Cutter *cutter)
{
    if (cutter->form == FORM_EXPLORER) {
        close_body(cutter);
    } else if (cutter->form != FORM_NONE) {
        latest(cutter)->damage = CUT_SHORT;
        ARRAY_PUSH(cutter->arena, &cutter->unended, cutter->file->bodies.count - 1);
        cutter->form = FORM_NONE;
    }
}

/* An end that belongs to no open body shows that an unended method went on being printed. */
static void read_end(Cutter *cutter)
{
    cutter->is_in_stray_text = false;
    if (cutter->form != FORM_NONE) {
        close_body(cutter);
    } else if (cutter->unended.count > 0) {
        size_t first = cutter->unended.items[--cutter->unended.count];
        for (size_t i = first; i < cutter->file->bodies.count; i++)
            cutter->file->bodies.items[i].damage = MIXED_TEXT;
    }
}

static void note_tier(Cutter *cutter, const TierName *name)
{
    if (name == NULL)
        return;
    cutter->file->is_tiered |= name->is_tiered;
    if (name->tier < latest(cutter)->tier)
        latest(cutter)->tier = name->tier;
}

/* The tier that ends a name, as in "Type:Method(int):this (FullOpts)", and where it starts. */
static const TierName *tier_ending(const char *name, size_t length, size_t *start)
{
    const char *bracket = memrchr(name, '(', length);
    if (bracket == NULL || bracket == name || bracket[-1] != ' ' || name[length - 1] != ')')
        return NULL;
    *start = (size_t)(bracket - 1 - name);
    return tier_find(bracket + 1, length - *start - strlen(" ()"));
}

static void open_body(Cutter *cutter, Form form, char *name)
{
    leave_body(cutter);
    if (cutter->is_in_stray_text)
        ARRAY_PUSH(cutter->arena, &cutter->unended, cutter->file->bodies.count);
    size_t length = strlen(name) - (form == FORM_EXPLORER ? strlen(":") : 0);
    const TierName *tier = tier_ending(name, length, &length);
    name[length] = '\0';
    PrintedBody body = {
        .text = {.signature = text_as_utf8(cutter->arena, name), .features = ""},
        .position = cutter->lines.position,
        .tier = TIER_FINAL,
    };
    ARRAY_PUSH(cutter->arena, &cutter->file->bodies, body);
    cutter->form = form;
    cutter->is_optimised = false;
    cutter->has_first_label = false;
    cutter->is_in_stray_text = false;
    note_tier(cutter, tier);
}

/* A static profile was taken from another program. */
static void read_comment(Cutter *cutter, const char *line)
{
    PrintedBody *body = latest(cutter);
    note_tier(cutter, tier_of_comment(line));
    cutter->is_optimised |= text_starts_with(line, "; optimized code");
    if (text_starts_with(line, "; Emitting "))
        body->text.features = line;
    const char *count = text_starts_with(line, "; with ") ? strstr(line, CALL_COUNT) : NULL;
    if (count != NULL && !text_starts_with(line, "; with Static") &&
        text_to_double(count + strlen(CALL_COUNT), &body->call_count))
        cutter->file->has_call_counts = true;
}

static bool is_explorer_heading(const Cutter *cutter, const char *line)
{
    if (cutter->form == FORM_JIT || line[0] == ';' || !text_ends_with(line, ":") ||
        strchr(line, '(') == NULL)
        return false;
    size_t start = 0;
    const char *rest = cutter->lines.rest;
    return tier_ending(line, strlen(line) - 1, &start) != NULL ||
           (rest != NULL && text_starts_with(rest, LABEL_PREFIX));
}

/* Threads print parts of lines, so a heading or an end may stand anywhere in one. */
static void read_line(Cutter *cutter, char *line)
{
    char *heading = strstr(line, METHOD_START);
    const char *end = strstr(line, METHOD_END);
    if (end != NULL || heading != NULL) {
        for (; end != NULL; end = strstr(end + 1, METHOD_END))
            read_end(cutter);
        if (heading != NULL)
            open_body(cutter, FORM_JIT, heading + strlen(METHOD_START));
    } else if (cutter->form != FORM_JIT && text_starts_with(line, DISASMO_START) &&
               strchr(line, '(') != NULL) {
        open_body(cutter, FORM_DISASMO, line + strlen(DISASMO_START));
    } else if (is_explorer_heading(cutter, line)) {
        open_body(cutter, FORM_EXPLORER, line);
    } else if (cutter->form == FORM_NONE) {
        cutter->is_in_stray_text |=
            cutter->unended.count == 0 && text_starts_with(line, LABEL_PREFIX);
    } else {
        ARRAY_PUSH(cutter->arena, &latest(cutter)->text.lines, line);
        if (line[0] == ';')
            read_comment(cutter, line);
        else if (text_starts_with(line, LABEL_PREFIX))
            cutter->has_first_label |= strstr(line, FIRST_LABEL) != NULL;
    }
}

bool bodies_read(Arena *arena, const char *path, PrintedFile *file, Diag *diag)
{
    *file = (PrintedFile){0};
    Cutter cutter = {.arena = arena, .file = file};
    cutter.lines.position.path = text_equals(path, "-") ? "standard input" : path;
    cutter.lines.rest = read_text(arena, path, cutter.lines.position.path, diag);
    if (cutter.lines.rest == NULL)
        return false;
    for (char *line; (line = text_next_line(&cutter.lines)) != NULL;) {
        if (strlen(line) > MAX_LINE_BYTES) {
            diag_error(diag, cutter.lines.position, "the line is longer than %d bytes",
                       MAX_LINE_BYTES);
            diag_help(diag, "keep the program's own output out of the listing, as "
                            "'lsratune record' does");
            return false;
        }
        read_line(&cutter, text_trim(line));
    }
    leave_body(&cutter);
    return true;
}
