/* words.h: the words of a .lir line: bare or quoted, parted by spaces, up to a comment. */
#ifndef IR_LIR_WORDS_H
#define IR_LIR_WORDS_H
#include "base/text.h"

enum {
    LIR_VERSION = 1,
    LIR_MAX_LINE_BYTES = 16 << 20,
};

typedef struct {
    char *text;
    size_t column;
    bool is_quoted; /* and so never a keyword, a value or an attribute */
} Word;

/* Start from {.arena = arena}. Words last until the next line is split. */
typedef struct {
    Arena *arena;
    ARRAY(Word) words;
    char *buffer;
    size_t capacity;
} WordLine;

bool lir_split(WordLine *split, const char *line, SourcePosition position, Diag *diag);

/* Quotes the text if it would not read back as one plain word. */
void lir_write_word(const char *text, FILE *stream);
#endif
