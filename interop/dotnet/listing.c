#include "interop/dotnet/listing.h"

#include <string.h>

#include "base/text.h"
#include "interop/dotnet/lift/lift.h"
#include "interop/dotnet/source_name.h"

#define METHOD_START "; Assembly listing for method "
#define METHOD_END "; Total bytes of code"
#define CUT_SHORT "its text is cut short"
#define MAX_LISTING_BYTES ((size_t)4 << 30)

enum {
    /* Names go into .lir files, whose lines have a limit too. */
    MAX_LINE_BYTES = 1 << 20,
};

typedef struct {
    Arena *arena; /* the corpus's */
    Arena file;
    Arena scratch; /* for one method */
    AllocationPricer *price;
    Corpus *corpus;
    const Machine *machine;
    KeyTable words; /* opcodes and reasons, kept once for the corpus */
    KeyTable names;
    ARRAY(size_t) name_uses;
} Importer;

/* One method's lines, and what its opening comments say. */
typedef struct {
    const char *name; /* NULL between methods */
    SourcePosition position;
    MethodText body;
    bool is_mixed; /* another thread was printing a method too */
    bool names_system;
    bool is_optimised;
} Text;

/* The line is like "; Emitting BLENDED_CODE for generic X64 + VEX on Unix". */
static bool read_system(Importer *importer, const char *line, SourcePosition position, Diag *diag)
{
    bool is_windows = text_ends_with(line, "Windows");
    if (strstr(line, "X64") == NULL) {
        diag_error(diag, position, "the listing is not of x64 code");
        diag_help(diag, "make it with an x64 runtime");
        diag_excerpt(diag, line);
        return false;
    }
    const char *name = is_windows ? "windows-x64" : "linux-x64";
    Corpus *corpus = importer->corpus;
    if (corpus->target == NULL)
        corpus->target = target_load(importer->arena, name, position, diag);
    if (corpus->target == NULL)
        return false;
    if (!text_equals(corpus->target->name, name)) {
        diag_error(diag, position, "the listing is for %s, not %s", name, corpus->target->name);
        diag_help(diag, "leave out --target, and import each system's listings by themselves");
        return false;
    }
    Platform platform = {ARCHITECTURE_X64, is_windows ? SYSTEM_WINDOWS : SYSTEM_UNIX};
    if (importer->machine == NULL)
        importer->machine = lift_describe_machine(
            &importer->file, target_for_managed(corpus->target), platform, diag);
    return importer->machine != NULL;
}

static bool is_whole(const char *line)
{
    return text_ends_with(line, " Windows") || text_ends_with(line, " Unix") ||
           text_ends_with(line, " Apple") || text_ends_with(line, " MacOS");
}

static bool read_comment(Importer *importer, const LineReader *reader, const char *line, Text *text,
                         Diag *diag)
{
    text->is_optimised |= text_starts_with(line, "; optimized code");
    text->body.is_replacement |= text_starts_with(line, "; OSR variant");
    if (text->is_mixed || !text_starts_with(line, "; Emitting ") || !is_whole(line))
        return true;
    text->names_system = true;
    text->body.features = line;
    return read_system(importer, line, reader->position, diag);
}

static void skip(Importer *importer, const Text *text, const char *reason)
{
    size_t word = key_table_add_string(&importer->words, reason);
    SkippedMethod skipped = {arena_string(importer->arena, text->name),
                             importer->words.keys.items[word].bytes};
    ARRAY_PUSH(importer->arena, &importer->corpus->skipped, skipped);
}

/* Two methods may print alike, and a method may be compiled twice. */
static const char *unique_name(Importer *importer, const char *name)
{
    size_t index = key_table_add_string(&importer->names, name);
    if (index == importer->name_uses.count)
        ARRAY_PUSH(&importer->file, &importer->name_uses, 0);
    size_t uses = ++importer->name_uses.items[index];
    return uses == 1 ? arena_string(importer->arena, name)
                     : arena_format(importer->arena, "%s#%zu", name, uses);
}

static const char *fault_in(const Text *text)
{
    if (text->is_mixed)
        return MIXED_TEXT;
    if (!text->names_system)
        return "its heading is incomplete";
    return text->is_optimised ? NULL : "it is not optimised";
}

#define MOVE_ARRAY(arena, array)                                                                  \
    do {                                                                                          \
        (array).items = arena_copy((arena), (array).items, (array).count, sizeof *(array).items); \
        (array).capacity = (array).count;                                                         \
    } while (0)

static void keep(Importer *importer, Method method)
{
    Arena *arena = importer->arena;
    method.name = unique_name(importer, method.name);
    method.source_name = dotnet_source_name(arena, method.name);
    MOVE_ARRAY(arena, method.values);
    MOVE_ARRAY(arena, method.blocks);
    MOVE_ARRAY(arena, method.edges);
    MOVE_ARRAY(arena, method.instructions);
    MOVE_ARRAY(arena, method.operands);
    ARRAY_PUSH(arena, &importer->corpus->methods, method);
}

static void import_method(Importer *importer, const Text *text)
{
    Method method = {
        .name = text->name,
        .target = target_for_managed(importer->corpus->target),
        .position = text->position,
        .weight = 1,
    };
    Allocation allocation;
    const char *refusal = fault_in(text);
    if (refusal == NULL)
        refusal = lift_method(&importer->scratch, importer->machine, &importer->words, &text->body,
                              &method, &allocation);
    if (refusal != NULL) {
        skip(importer, text, refusal);
        return;
    }
    method.has_reference = true;
    method.reference_score = importer->price(&method, &allocation);
    keep(importer, method);
}

/* The heading ends in the tier, as in "Type:Method(int):this (FullOpts)". */
static Text start_method(Importer *importer, char *heading, SourcePosition position)
{
    char *name = heading + strlen(METHOD_START);
    char *tier = strrchr(name, '(');
    if (tier != NULL && tier[-1] == ' ')
        tier[-1] = '\0';
    arena_reset(&importer->scratch);
    return (Text){.name = name, .position = position, .body.signature = name};
}

static bool check_length(const char *line, SourcePosition position, Diag *diag)
{
    if (strlen(line) <= MAX_LINE_BYTES)
        return true;
    diag_error(diag, position, "the line is longer than %d bytes", MAX_LINE_BYTES);
    diag_help(diag,
              "set DOTNET_JitStdOutFile, to keep the program's own output out of the listing");
    return false;
}

/* The program's own output may stand between methods, and two threads may print at once. */
static bool read_methods(Importer *importer, LineReader *reader, Diag *diag)
{
    Text text = {0};
    bool is_other_open = false; /* a method that has lost its heading */
    for (char *line; (line = text_next_line(reader)) != NULL;) {
        if (!check_length(line, reader->position, diag))
            return false;
        line = text_trim(line);
        char *heading = strstr(line, METHOD_START);
        if (heading != NULL) {
            bool is_mixed = is_other_open || text.name != NULL;
            if (text.name != NULL)
                skip(importer, &text, CUT_SHORT);
            text = start_method(importer, heading, reader->position);
            text.is_mixed = is_mixed;
            is_other_open = false;
        } else if (text.name == NULL) {
            is_other_open |= text_starts_with(line, "G_M");
            is_other_open &= strstr(line, METHOD_END) == NULL;
        } else if (strstr(line, METHOD_END) != NULL) {
            import_method(importer, &text);
            text.name = NULL;
        } else {
            ARRAY_PUSH(&importer->scratch, &text.body.lines, line);
            if (line[0] == ';' && !read_comment(importer, reader, line, &text, diag))
                return false;
        }
    }
    if (text.name != NULL)
        skip(importer, &text, CUT_SHORT);
    return true;
}

static bool read_listing(Importer *importer, const char *path, Diag *diag)
{
    LineReader reader = {.position.path = arena_string(importer->arena, path)};
    reader.rest = text_read_file(&importer->file, path, MAX_LISTING_BYTES, diag);
    if (reader.rest == NULL || !read_methods(importer, &reader, diag))
        return false;
    if (importer->machine == NULL) {
        diag_error(diag, IN_FILE(path), "the file holds no listing of a .NET method");
        diag_help(diag, "run the program with DOTNET_JitDisasm='*', DOTNET_TieredCompilation=0 and "
                        "DOTNET_JitStdOutFile=FILE.asm");
        return false;
    }
    return true;
}

bool dotnet_listing_import(Arena *arena, const char *path, AllocationPricer *price, Corpus *corpus,
                           Diag *diag)
{
    Importer importer = {.arena = arena, .price = price, .corpus = corpus, .words.arena = arena};
    importer.names.arena = &importer.file;
    bool succeeded = read_listing(&importer, path, diag);
    arena_free(&importer.scratch);
    arena_free(&importer.file);
    return succeeded;
}
