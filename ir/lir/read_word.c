/* read_word.c: the parts of one word: attributes, numbers, sets and names. */
#include <ctype.h>
#include <string.h>

#include "ir/lir/reader.h"

SourcePosition lir_position(const LirReader *reader, const Word *word)
{
    SourcePosition position = reader->lines.position;
    position.column = word->column;
    return position;
}

bool lir_refuse(const LirReader *reader, const Word *word, const char *cause, const char *remedy)
{
    diag_error(reader->diag, lir_position(reader, word), "%s '%.200s'", cause, word->text);
    diag_help(reader->diag, "%s", remedy);
    return false;
}

static bool refuse_as_unknown(const LirReader *reader, const Word *word, const char *name,
                              const Attributes *known)
{
    Diag suggestion = {0};
    diag_suggest(&suggestion, name, known->names, known->count);
    lir_refuse(reader, word, "unknown attribute", "");
    diag_help(reader->diag, "%s; for an attribute, %s", known->hint, suggestion.help);
    return false;
}

bool lir_attribute(const LirReader *reader, const Word *word, Attributes *known, Attribute *out)
{
    const char *equals = strchr(word->text, '=');
    size_t length = equals != NULL ? (size_t)(equals + 1 - word->text) : strlen(word->text);
    size_t index = 0;
    while (index < known->count && (strlen(known->names[index]) != length ||
                                    !text_starts_with(word->text, known->names[index])))
        index++;
    if (index == known->count || word->is_quoted)
        return refuse_as_unknown(reader, word,
                                 arena_substring(reader->file_arena, word->text, length), known);
    if ((known->seen >> index & 1) != 0)
        return lir_refuse(reader, word, "the line repeats the attribute", "keep one of the two");
    known->seen |= 1U << index;
    *out = (Attribute){index, word->text + length};
    return true;
}

bool lir_number(const LirReader *reader, const Word *word, const char *text, double most,
                double *out)
{
    if (text_to_double(text, out) && *out >= 0 && *out <= most)
        return true;
    lir_refuse(reader, word, "bad number in", "");
    diag_help(reader->diag, "write one from 0 to %g, with '.' as the decimal point", most);
    return false;
}

bool lir_set(const LirReader *reader, const Word *word, const char *text, RegSet *out)
{
    return target_parse_set(reader->corpus->target, text, lir_position(reader, word), out,
                            reader->diag);
}

size_t lir_name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.' ||
           (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}
