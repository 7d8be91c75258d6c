/* parser.h: what parse.c offers to an architecture's parser of instructions. */
#ifndef INTEROP_DOTNET_LIFT_PARSER_H
#define INTEROP_DOTNET_LIFT_PARSER_H
#include "interop/dotnet/lift/lifter.h"

#define UNREADABLE_OPERAND "an operand cannot be read"
#define MASKED_ADDRESS "D1FFAB1E" /* DOTNET_JitDisasmDiffable prints every address so */

enum {
    /* How far back the set-up of a call is looked for. */
    LONGEST_SET_UP = 64,
};

struct LineParser {
    Lifter *lifter;
    KeyTable labels;
    IdList label_lines; /* NO_ID until the label is met */
    KeyTable tables;
    uint32_t current_table;
    bool is_past_code; /* the rest is data */
    unsigned group_count;
    bool starts_group;
};

size_t parse_word_length(const char *text);
char *parse_blanks(char *text);

/* Each of these returns what follows the thing that it reads, or NULL if `text` does not start with
 * one. parse_literal skips blanks after it, and takes NULL for NULL. */
char *parse_literal(char *text, const char *literal);
char *parse_register(const LineParser *parser, char *text, Term *term);
char *parse_label(LineParser *parser, char *text, Term *term);
/* Decimal, "0x1F" or "1FH", with any sign. It wraps at 64 bits. */
char *parse_number(char *text, int64_t *number);

/* What follows the literal, or all the text if it is absent. */
char *parse_optional(char *text, const char *literal);

/* Ends the first word in place, and returns the operands. */
char *parse_opcode(char *text);

/* The number of the data that the word names, and a row of it that may hold a label. */
uint32_t parse_table(LineParser *parser, const char *name);
void parse_table_row(LineParser *parser, char *text);

Line parse_empty_line(void);

/* Gives the line its opcode, mnemonic and shape. A NULL mnemonic refuses the method. */
bool parse_set_mnemonic(LineParser *parser, Line *line, const char *name, const Mnemonic *mnemonic);

/* Appends the line, with the count of results that its shape implies unless it has one. */
void parse_add_line(LineParser *parser, const Line *line);

/* The line before the next, or NULL. */
Line *parse_latest_line(const LineParser *parser);

/* Words that are stored one after the other at rising addresses are parts of a long or a struct in
 * the frame: RyuJIT lays out what it allocates downwards. If the line at `index` stores the higher
 * of two, this sees that neither is taken for a spill. Not for arm64, which sorts them to fuse. */
void parse_keep_parts_together(Lifter *lifter, size_t index);
#endif
