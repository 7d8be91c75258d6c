#include "rei/examples.h"

#include <stdint.h>
#include <string.h>

#include "base/key_table.h"
#include "base/text.h"
#include "base/utf8.h"

#define FORMAT_HELP "write a line '++', the words to accept, a line '--', then the words to reject"

typedef struct {
    Arena *arena;
    LineReader lines;
    KeyTable seen; /* numbers the positives from 0, and the negatives after them */
    bool skips_empty;
    size_t word_count;
    Examples *examples;
} Reader;

size_t letter_length(const char *text)
{
    size_t length = 1;
    while (length < sizeof(uint32_t) && ((unsigned char)text[length] & 0xC0) == 0x80)
        length++;
    return length;
}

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

static bool keep_word(Reader *reader, const char *word, ExampleList *side, Diag *diag)
{
    Examples *examples = reader->examples;
    size_t known = reader->seen.keys.count;
    size_t number = key_table_add_string(&reader->seen, word);
    if (number == known)
        ARRAY_PUSH(reader->arena, side, (Example){word, reader->lines.position.line});
    else if (side == &examples->negatives && number < examples->positives.count)
        return refuse_on_both_sides(reader, &examples->positives.items[number], diag);
    return true;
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
    if (!text_is_utf8(line)) {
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
    return keep_word(reader, line, side, diag);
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
        .skips_empty = skips_empty,
        .examples = examples,
    };
    return read_sides(&reader, diag);
}

bool examples_read(Arena *arena, const char *path, Examples *examples, Diag *diag)
{
    return read_file(arena, path, false, examples, diag);
}

bool examples_read_nonempty(Arena *arena, const char *path, Examples *examples, Diag *diag)
{
    return read_file(arena, path, true, examples, diag);
}

typedef struct {
    Arena *arena;
    const char *any;
    KeyTable letters; /* all the others */
    size_t word_count;
} Expansion;

static void collect_letters(Expansion *expansion, const ExampleList *side)
{
    for (size_t i = 0; i < side->count; i++) {
        for (const char *next = side->items[i].word; *next != '\0'; next += letter_length(next)) {
            if (!text_starts_with(next, expansion->any))
                key_table_add(&expansion->letters, next, letter_length(next));
        }
    }
}

/* Stops once there are too many words. */
static void expand_word(Expansion *expansion, Example example, ExampleList *words)
{
    const char *place = strstr(example.word, expansion->any);
    if (place == NULL) {
        ARRAY_PUSH(expansion->arena, words, example);
        expansion->word_count++;
        return;
    }
    for (size_t i = 0; i < expansion->letters.keys.count; i++) {
        if (expansion->word_count > EXAMPLES_MAX_EXPANDED)
            return;
        const char *word =
            arena_format(expansion->arena, "%.*s%s%s", (int)(place - example.word), example.word,
                         expansion->letters.keys.items[i].bytes, place + strlen(expansion->any));
        expand_word(expansion, (Example){word, example.line}, words);
    }
}

static bool expand_side(Expansion *expansion, Reader *reader, ExampleList side, ExampleList *into,
                        Diag *diag)
{
    for (size_t i = 0; i < side.count; i++) {
        ExampleList words = {0};
        reader->lines.position.line = side.items[i].line;
        bool is_short = strlen(side.items[i].word) <= EXAMPLES_MAX_EXPANDED;
        if (is_short)
            expand_word(expansion, side.items[i], &words);
        if (!is_short || expansion->word_count > EXAMPLES_MAX_EXPANDED) {
            diag_error(diag, reader->lines.position,
                       "with '%s' written out, the words have more than %d substrings",
                       expansion->any, EXAMPLES_MAX_EXPANDED);
            diag_help(diag, "give fewer or shorter words");
            return false;
        }
        for (size_t j = 0; j < words.count; j++) {
            if (!keep_word(reader, words.items[j].word, into, diag))
                return false;
        }
    }
    return true;
}

bool examples_expand(Arena *arena, const char *any, Examples *examples, Diag *diag)
{
    Expansion expansion = {.arena = arena, .any = any, .letters = {.arena = arena}};
    if (any[0] == '\0' || !text_is_utf8(any) || any[letter_length(any)] != '\0') {
        diag_error(diag, NO_POSITION, "'%s' is not one letter", any);
        diag_help(diag, "name the letter that stands for any other, such as X");
        return false;
    }
    collect_letters(&expansion, &examples->positives);
    collect_letters(&expansion, &examples->negatives);
    if (expansion.letters.keys.count == 0) {
        diag_error(diag, IN_FILE(examples->path), "the file has no letter for '%s' to stand for",
                   any);
        diag_help(diag, "write out at least one word with each letter");
        return false;
    }

    Examples given = *examples;
    examples->positives = examples->negatives = (ExampleList){0};
    Reader reader = {.arena = arena,
                     .lines.position.path = examples->path,
                     .seen = {.arena = arena},
                     .examples = examples};
    return expand_side(&expansion, &reader, given.positives, &examples->positives, diag) &&
           expand_side(&expansion, &reader, given.negatives, &examples->negatives, diag);
}
