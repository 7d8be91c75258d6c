#include "rei/examples.h"

#include <string.h>

#include "base/key_table.h"
#include "base/pattern.h"
#include "base/text.h"

#define FORMAT_HELP "write a line '++', the words to accept, a line '--', then the words to reject"

typedef struct {
    Arena *arena;
    LineReader lines;
    KeyTable seen; /* numbers the positives from 0, and the negatives after them */
    Pattern *any_text;
    bool skips_empty;
    size_t word_count;
    Examples *examples;
} Reader;

static bool is_marker(const char *line, const char *marker)
{
    return text_equals(line + strspn(line, " \t"), marker);
}

static void drop_spaces_and_quotes(char *line)
{
    char *kept = line;
    for (const char *next = line + strspn(line, " \t"); *next != '\0'; next++) {
        if (*next != ' ' && *next != '"')
            *kept++ = *next;
    }
    *kept = '\0';
}

static bool refuse_on_both_sides(const Reader *reader, const Example *positive, Diag *diag)
{
    diag_error(diag, reader->lines.position,
               "the word \"%.200s\" is on both sides: negative here, and positive on line %zu",
               positive->word, positive->line);
    if (positive->word[0] == '\0' && reader->examples->blank_line != 0)
        diag_help(diag, "a blank line, such as line %zu, is the empty word; remove one of the two",
                  reader->examples->blank_line);
    else
        diag_help(diag, "remove one of the two");
    return false;
}

static bool add_word(Reader *reader, char *line, ExampleList *side, Diag *diag)
{
    Examples *examples = reader->examples;
    if (++reader->word_count > EXAMPLES_MAX_WORDS) {
        diag_error(diag, reader->lines.position, "the file has more than %d words",
                   EXAMPLES_MAX_WORDS);
        diag_help(diag, "keep a sample of them");
        return false;
    }
    if (!pattern_matches(reader->any_text, line)) {
        diag_error(diag, reader->lines.position, "this line is not UTF-8 text");
        diag_help(diag, "save the file as UTF-8");
        return false;
    }
    bool is_blank = line[0] == '\0';
    drop_spaces_and_quotes(line);
    if (line[0] == '\0' && reader->skips_empty)
        return true;
    if (is_blank && examples->blank_line == 0)
        examples->blank_line = reader->lines.position.line;

    size_t known = reader->seen.keys.count;
    size_t number = key_table_add_string(&reader->seen, line);
    if (number == known)
        ARRAY_PUSH(reader->arena, side, (Example){line, reader->lines.position.line});
    else if (side == &examples->negatives && number < examples->positives.count)
        return refuse_on_both_sides(reader, &examples->positives.items[number], diag);
    return true;
}

static bool refuse_format(const Reader *reader, const char *cause, Diag *diag)
{
    diag_error(diag, IN_FILE(reader->examples->path), "%s", cause);
    diag_help(diag, FORMAT_HELP);
    return false;
}

static bool read_sides(Reader *reader, Diag *diag)
{
    Examples *examples = reader->examples;
    ExampleList *side = NULL;
    for (char *line; (line = text_next_line(&reader->lines)) != NULL;) {
        if (side == NULL)
            side = is_marker(line, "++") ? &examples->positives : NULL;
        else if (side == &examples->positives && is_marker(line, "--"))
            side = &examples->negatives;
        else if (!add_word(reader, line, side, diag))
            return false;
    }

    if (reader->lines.position.line == 0)
        return refuse_format(reader, "the file is empty", diag);
    if (side == NULL)
        return refuse_format(reader, "no line '++' starts the positive words", diag);
    if (side == &examples->positives)
        return refuse_format(reader, "no line '--' follows the positive words", diag);
    if (reader->seen.keys.count == 0)
        return refuse_format(reader, "the file has no words", diag);
    return true;
}

static bool read_file(Arena *arena, const char *path, bool skips_empty, Examples *examples,
                      Diag *diag)
{
    char *text = text_read_file(arena, path, EXAMPLES_MAX_BYTES, diag);
    if (text == NULL)
        return false;

    *examples = (Examples){.path = arena_string(arena, path)};
    Reader reader = {
        .arena = arena,
        .lines = {.rest = text, .position.path = path},
        .seen = {.arena = arena},
        .any_text = pattern_compile("(?s).*", NO_POSITION, diag),
        .skips_empty = skips_empty,
        .examples = examples,
    };
    bool read = reader.any_text != NULL && read_sides(&reader, diag);
    pattern_free(reader.any_text);
    return read;
}

bool examples_read(Arena *arena, const char *path, Examples *examples, Diag *diag)
{
    return read_file(arena, path, false, examples, diag);
}

bool examples_read_nonempty(Arena *arena, const char *path, Examples *examples, Diag *diag)
{
    return read_file(arena, path, true, examples, diag);
}
