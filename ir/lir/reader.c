/* reader.c: a .lir file as a whole: its heading, its end, and which reader each line goes to. */
#include "ir/lir/reader.h"

#include "base/files.h"
#include "base/memory.h"

static bool read_origin(LirReader *reader)
{
    Corpus *corpus = reader->corpus;
    const char *origin = lir_word(reader, 1)->text;
    KeyTable *seen = &corpus->origins_read;
    seen->arena = reader->arena;
    size_t count = seen->keys.count;
    if (key_table_add_string(seen, origin) == count)
        ARRAY_PUSH(reader->arena, &corpus->origins, seen->keys.items[count].bytes);
    return true;
}

static bool read_skipped(LirReader *reader)
{
    SkippedMethod skipped = {
        .name = arena_string(reader->arena, lir_word(reader, 1)->text),
        .reason = arena_string(reader->arena, lir_word(reader, 2)->text),
    };
    ARRAY_PUSH(reader->arena, &reader->corpus->skipped, skipped);
    return true;
}

static bool read_priced(LirReader *reader)
{
    const Word *word = lir_word(reader, 1);
    return text_to_unsigned(word->text, &reader->pricing_hash) ||
           lir_refuse(reader, word, "expected a whole number, but found",
                      "import the methods again, or remove the line");
}

static bool refuse_second_heading(LirReader *reader)
{
    return lir_refuse(reader, lir_word(reader, 0), "the file has a second line that starts with",
                      "keep each target's methods in a file of their own");
}

typedef struct {
    const char *keyword;
    size_t least_words;
    size_t most_words;
    bool is_in_method;
    bool (*read)(LirReader *reader);
    const char *form;
} Statement;

static const Statement statements[] = {
    {"block", 2, SIZE_MAX, true, lir_read_block, "block NAME [weight=W] [-> NAME[:P]...]"},
    {"local", 3, SIZE_MAX, true, lir_read_values, "local CLASS:BYTES %NAME..."},
    {"param", 3, SIZE_MAX, true, lir_read_values, "param CLASS:BYTES %NAME[@REGISTER]..."},
    {"method", 2, SIZE_MAX, false, lir_read_method, "method NAME [ATTRIBUTE...]"},
    {"source", 2, 2, true, lir_read_source, "source \"NAME\""},
    {"op", 2, SIZE_MAX, false, lir_read_opcode, "op OPCODE [ATTRIBUTE...]"},
    {"origin", 2, 2, false, read_origin, "origin \"TEXT\""},
    {"priced", 2, 2, false, read_priced, "priced NUMBER"},
    {"skipped", 3, 3, false, read_skipped, "skipped \"NAME\" \"REASON\""},
    {"lir", 1, SIZE_MAX, false, refuse_second_heading, ""},
    {"target", 1, SIZE_MAX, false, refuse_second_heading, ""},
};

static bool refuse_as_unknown(const LirReader *reader, const Word *word)
{
    lir_refuse(reader, word, "outside a block, no line starts with",
               "put a line 'block NAME' above the method's first instruction");
    if (lir_is_value(word))
        return false;
    const char *keywords[COUNT_OF(statements)];
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        keywords[i] = statements[i].keyword;
    diag_suggest(reader->diag, word->text, keywords, COUNT_OF(keywords));
    return false;
}

static bool read_statement(LirReader *reader)
{
    const Word *first = lir_word(reader, 0);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        const Statement *statement = &statements[i];
        if (!lir_word_is(first, statement->keyword))
            continue;
        size_t count = lir_word_count(reader);
        if (count < statement->least_words || count > statement->most_words) {
            lir_refuse(reader, first, "wrong number of words after", "");
            diag_help(reader->diag, "write: %s", statement->form);
            return false;
        }
        if (statement->is_in_method && !reader->has_draft)
            return lir_refuse(reader, first, "no method has begun before",
                              "put a line 'method NAME' above it");
        return statement->read(reader);
    }
    bool is_in_block = reader->has_draft && reader->draft.method.blocks.count > 0;
    return is_in_block ? lir_read_instruction(reader) : refuse_as_unknown(reader, first);
}

/* Splits the next line that has words. */
static bool next_line(LirReader *reader)
{
    do {
        reader->line = text_next_line(&reader->lines);
        if (reader->line != NULL &&
            !lir_split(&reader->split, reader->line, reader->lines.position, reader->diag))
            return false;
    } while (reader->line != NULL && lir_word_count(reader) == 0);
    return true;
}

static bool is_pair_led_by(const LirReader *reader, const char *keyword)
{
    return lir_word_count(reader) == 2 && lir_word_is(lir_word(reader, 0), keyword);
}

static bool refuse_as_cut_short(const LirReader *reader)
{
    diag_error(reader->diag, reader->lines.position,
               "the file is truncated: it ends without 'end lir'");
    diag_help(reader->diag, "write or copy it again; if it is whole, add that last line");
    return false;
}

static bool read_version(LirReader *reader)
{
    if (!next_line(reader))
        return false;
    uint64_t version = 0;
    if (reader->line == NULL || !is_pair_led_by(reader, "lir") ||
        !text_to_unsigned(lir_word(reader, 1)->text, &version)) {
        diag_error(reader->diag, reader->lines.position,
                   "this is not a .lir file, or it is truncated: it does not start with 'lir 1'");
        diag_help(reader->diag, "'lsratune import' makes one from C, LLVM IR or a .NET listing");
        return false;
    }
    return version == LIR_VERSION ||
           lir_refuse(reader, lir_word(reader, 1), "this lsratune reads .lir version 1, not",
                      "use a newer lsratune, or import the methods again with this one");
}

static bool has_same_convention(const Target *left, const Target *right)
{
    bool is_same =
        left->register_count == right->register_count && left->callee_saved == right->callee_saved;
    for (size_t i = 0; is_same && i < left->register_count; i++)
        is_same = text_equals(left->register_names[i], right->register_names[i]);
    return is_same;
}

static bool refuse_target(const LirReader *reader, const Word *word, const char *name)
{
    const Corpus *corpus = reader->corpus;
    diag_error(reader->diag, lir_position(reader, word),
               "these methods are for %s, but the target in use is %s", name, corpus->target->name);
    if (corpus->is_retargeted)
        diag_help(reader->diag, "give it the same registers and callee_saved, or import again");
    else
        diag_help(reader->diag, "use one target's files at a time");
    return false;
}

static bool adopt_target(LirReader *reader, const Word *word)
{
    Corpus *corpus = reader->corpus;
    /* Until a 'priced' line says otherwise, a bundled target's name means its bundled costs. */
    const Target *bundled = target_load_bundled(reader->file_arena, word->text);
    const Target *target = corpus->target;
    const char *name = word->text;
    if (text_ends_with(name, ".yaml"))
        name = path_beside(reader->arena, reader->lines.position.path, name);
    if (corpus->is_retargeted && bundled != NULL)
        target = bundled;
    else if (target == NULL || !text_equals(target->name, word->text))
        target = target_load(reader->arena, name, lir_position(reader, word), reader->diag);
    if (target == NULL)
        return false;
    reader->pricing_hash = (bundled != NULL ? bundled : target)->pricing_hash;
    if (corpus->target == NULL)
        corpus->target = target;
    bool fits = corpus->is_retargeted ? has_same_convention(corpus->target, target)
                                      : corpus->target->hash == target->hash;
    return fits || refuse_target(reader, word, name);
}

static bool read_target(LirReader *reader)
{
    if (!next_line(reader))
        return false;
    if (reader->line == NULL)
        return refuse_as_cut_short(reader);
    if (!is_pair_led_by(reader, "target"))
        return lir_refuse(reader, lir_word(reader, 0), "expected 'target NAME', but found",
                          "name the target after the version, as in 'target linux-x64'");
    return adopt_target(reader, lir_word(reader, 1));
}

static bool read_end(LirReader *reader)
{
    if (!is_pair_led_by(reader, "end") || !lir_word_is(lir_word(reader, 1), "lir"))
        return lir_refuse(reader, lir_word(reader, 0), "expected 'end lir', but found",
                          "only the file has an end; a method ends where the next one begins");
    reader->has_ended = true;
    if (!lir_finish_method(reader) || !next_line(reader))
        return false;
    return reader->line == NULL ||
           lir_refuse(reader, lir_word(reader, 0), "'end lir' is followed by",
                      "remove it; to combine files, name them all or put them in one folder");
}

static bool read_body(LirReader *reader)
{
    while (next_line(reader)) {
        if (reader->line == NULL)
            return refuse_as_cut_short(reader);
        if (lir_word_is(lir_word(reader, 0), "end"))
            return read_end(reader);
        if (!read_statement(reader))
            return false;
        /* Now, since a file of one method would fill the memory before the method was finished. */
        if (reader->has_draft && !method_check_size(&reader->draft.method, reader->diag))
            return false;
    }
    return false;
}

static bool read_file(LirReader *reader)
{
    if (!read_version(reader))
        return false;
    if (read_target(reader) && read_body(reader))
        return true;

    SourcePosition position = reader->lines.position;
    /* Whatever else is wrong with a last line that just stops, the cut is the likely cause. */
    if (!reader->has_ended && reader->lines.rest == NULL)
        refuse_as_cut_short(reader);
    if (reader->line != NULL && reader->diag->line == position.line &&
        text_equals(reader->diag->path, position.path))
        diag_excerpt(reader->diag, reader->line);
    return false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the line reader cuts the text up.
bool corpus_parse(Arena *arena, char *text, const char *path, Corpus *corpus, Diag *diag)
{
    Arena file_arena = {0};
    Arena draft_arena = {0};
    LirReader reader = {
        .arena = arena,
        .file_arena = &file_arena,
        .draft_arena = &draft_arena,
        .corpus = corpus,
        .diag = diag,
        .lines = {.rest = text, .position.path = arena_string(arena, path)},
        .split.arena = &file_arena,
        .opcode_names.arena = &file_arena,
    };
    bool is_read = read_file(&reader);
    arena_free(&draft_arena);
    arena_free(&file_arena);
    return is_read;
}
