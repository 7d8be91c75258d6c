/* parse.c: the lines of one method: labels, instructions and rows of data. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "interop/dotnet/lift/lifter.h"

typedef struct {
    Lifter *lifter;
    KeyTable labels;
    IdList label_lines; /* NO_ID until the label is met */
    KeyTable tables;
    uint32_t current_table;
    unsigned group_count;
    bool starts_group;
} Parser;

static const struct {
    const char *name;
    uint8_t width;
} sizes[] = {
    {"byte", 1},  {"word", 2},     {"dword", 4},    {"qword", 8},    {"gword", 8},
    {"bword", 8}, {"xmmword", 16}, {"ymmword", 32}, {"zmmword", 64},
};

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static char *skip_blanks(char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static uint32_t label_of(Parser *parser, const char *name)
{
    size_t label = key_table_add(&parser->labels, name, word_length(name));
    if (label == parser->label_lines.count)
        ARRAY_PUSH(parser->lifter->arena, &parser->label_lines, NO_ID);
    return (uint32_t)label;
}

static uint32_t table_of(Parser *parser, const char *name)
{
    Lifter *lifter = parser->lifter;
    size_t table = key_table_add(&parser->tables, name, word_length(name));
    if (table == lifter->tables.count)
        ARRAY_PUSH(lifter->arena, &lifter->tables, (IdList){0});
    return (uint32_t)table;
}

/* Displacements have 32 bits. A longer number is an absolute address, whose value is of no use. */
static int64_t small_number(const char *text)
{
    long long number = strtoll(text, NULL, 0);
    return number >= INT32_MIN && number <= INT32_MAX ? number : 0;
}

/* Reads "[base+scale*index+displacement]", or a constant address. Returns what follows, or NULL. */
static char *parse_address(Parser *parser, char *text, Line *line, Term *term)
{
    char *end = strchr(text, ']');
    term->kind = TERM_MEMORY;
    if (end == NULL)
        return NULL;
    for (char *word = text + 1; word < end; word += word_length(word) + 1) {
        size_t length = word_length(word);
        const RegisterView *view = machine_find_view(parser->lifter->machine, word, length);
        if (view != NULL && term->reg == NO_REGISTER && word[-1] != '*')
            term->reg = view->reg;
        else if (view != NULL)
            term->index = view->reg;
        else if (text_starts_with(word, "RWD"))
            line->table = table_of(parser, word);
        else if (isdigit((unsigned char)*word) && word[length] != '*')
            term->number = word[-1] == '-' ? -small_number(word) : small_number(word);
        else if (islower((unsigned char)*word) && !text_starts_with(word, "reloc"))
            return NULL;
    }
    return end + 1;
}

static uint8_t width_of_size(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (text_starts_with(text, sizes[i].name))
            return sizes[i].width;
    }
    return 0;
}

/* Returns what follows the operand, or NULL if it is not one. */
static char *parse_term(Parser *parser, char *text, Line *line, Term *term)
{
    *term = (Term){.reg = NO_REGISTER, .index = NO_REGISTER, .slot = NO_ID};
    if (text_starts_with(text, "SHORT"))
        text = skip_blanks(text + strlen("SHORT"));
    size_t length = word_length(text);
    const RegisterView *view = machine_find_view(parser->lifter->machine, text, length);
    if (view != NULL) {
        *term = (Term){TERM_REGISTER, view->reg, NO_REGISTER, view->width, 0, NO_ID};
        return text + length;
    }
    if (text_starts_with(text, "G_M")) {
        term->kind = TERM_LABEL;
        term->number = label_of(parser, text);
        return text + length;
    }
    if (isdigit((unsigned char)*text) || *text == '-' || *text == '(') {
        term->kind = TERM_NUMBER;
        term->number = small_number(text);
        return text + strcspn(text, ",{");
    }
    term->width = width_of_size(text);
    char *address = term->width != 0 ? strchr(text, '[') : text;
    return address != NULL && *address == '[' ? parse_address(parser, address, line, term) : NULL;
}

/* Reads marks such as "{k1}{z}" and "{1to8}". */
static char *parse_decorations(const Parser *parser, char *text, Line *line)
{
    for (text = skip_blanks(text); *text == '{' && strchr(text, '}') != NULL;) {
        const RegisterView *mask =
            machine_find_view(parser->lifter->machine, text + 1, word_length(text + 1));
        if (mask != NULL)
            line->mask = mask->reg;
        if (mask != NULL || text_starts_with(text, "{z}"))
            line->is_merging = mask != NULL;
        text = skip_blanks(strchr(text, '}') + 1);
    }
    return text;
}

static bool parse_terms(Parser *parser, char *text, Line *line)
{
    const Machine *machine = parser->lifter->machine;
    while (*text != '\0') {
        if (line->term_count == MAX_TERMS)
            return false;
        Term *term = &line->terms[line->term_count++];
        text = parse_term(parser, text, line, term);
        if (text == NULL)
            return false;
        if (term->kind == TERM_REGISTER && term->reg < MAX_REGISTERS)
            line->is_vector |= regset_has(machine->vectors, term->reg);
        text = parse_decorations(parser, text, line);
        if (*text != ',' && *text != '\0')
            return false;
        text = skip_blanks(text + (*text == ','));
    }
    return true;
}

/* A callee stands alone, in brackets, or after the register or address that leads to it. */
static void parse_callee(Parser *parser, char *text, Line *line)
{
    Term *term = &line->terms[0];
    char *rest = parse_term(parser, text, line, term);
    bool is_named = rest == NULL || (term->kind == TERM_MEMORY && term->reg == NO_REGISTER) ||
                    (term->kind != TERM_MEMORY && *rest != '\0' && *rest != ' ');
    if (!is_named) {
        line->term_count = 1;
        line->text = rest + strspn(rest, " \t;");
        return;
    }
    *term = (Term){.reg = NO_REGISTER, .index = NO_REGISTER, .slot = NO_ID};
    text[strcspn(text, ";")] = '\0';
    line->text = text_trim(text);
    if (*text == '[' && text_ends_with(text, "]")) {
        text[strlen(text) - 1] = '\0';
        line->text = text + 1;
        term->kind = TERM_MEMORY;
        line->term_count = 1;
    }
}

static bool leaves_method(const char *name, const char *operands)
{
    if (text_equals(name, "jmp"))
        return strchr(operands, ':') != NULL || strchr(operands, '[') != NULL ||
               text_starts_with(operands, "CORINFO");
    return text_equals(name, "call") || text_ends_with(name, ".jmp");
}

static const char *intern(Lifter *lifter, const char *name)
{
    size_t index = key_table_add_string(lifter->opcodes, name);
    return lifter->opcodes->keys.items[index].bytes;
}

/* Returns the name to look up, which tells apart the forms that share a printed one, or NULL. */
static const char *parse_operands(Parser *parser, const char *name, char *operands, Line *line)
{
    if (leaves_method(name, operands)) {
        parse_callee(parser, operands, line);
        return text_equals(name, "jmp") ? "tail.jmp" : name;
    }
    operands[strcspn(operands, ";")] = '\0';
    line->text = text_trim(operands);
    if (text_equals(name, "align"))
        return name;
    if (text_equals(name, "rep"))
        return arena_format(parser->lifter->arena, "rep %s", operands);
    if (text_starts_with(operands, "rdx:rax,") || text_starts_with(operands, "edx:eax,")) {
        operands = skip_blanks(operands + strlen("rdx:rax,"));
        name = text_equals(name, "imul") ? "mul" : name;
    }
    /* A conversion from memory to an integer register shows no vector register. */
    line->is_vector = strstr(name, "cvt") != NULL;
    return parse_terms(parser, operands, line) ? name : NULL;
}

static bool parse_instruction(Parser *parser, char *text)
{
    Lifter *lifter = parser->lifter;
    char *operands = text + strcspn(text, " \t");
    if (*operands != '\0')
        *operands++ = '\0';

    Line line = {.mask = NO_REGISTER, .table = NO_ID, .starts_group = parser->starts_group};
    const char *name = parse_operands(parser, text, skip_blanks(operands), &line);
    if (name == NULL)
        return lift_refuse(lifter, "an operand cannot be read");
    line.mnemonic = mnemonic_find(name, line.is_vector);
    if (line.mnemonic == NULL)
        return lift_refuse(lifter, arena_format(lifter->arena, "unknown instruction %.20s", name));
    line.opcode = intern(lifter, name);
    if (line.mnemonic->shape == SHAPE_PADDING)
        return true;
    parser->starts_group = false;
    ARRAY_PUSH(lifter->arena, &lifter->lines, line);
    return true;
}

static bool parse_label(Parser *parser, const char *text)
{
    Lifter *lifter = parser->lifter;
    uint32_t label = label_of(parser, text);
    if (parser->label_lines.items[label] != NO_ID)
        return lift_refuse(lifter, MIXED_TEXT);
    parser->label_lines.items[label] = (uint32_t)lifter->lines.count;
    parser->starts_group = true;
    if (++parser->group_count <= 2)
        lifter->prolog_end = (uint32_t)lifter->lines.count;
    return true;
}

static void parse_data(Parser *parser, const char *text)
{
    if (text_starts_with(text, "RWD"))
        parser->current_table = table_of(parser, text);
    const char *label = strstr(text, "G_M");
    if (label == NULL)
        return;
    uint32_t target = label_of(parser, label);
    ARRAY_PUSH(parser->lifter->arena, &parser->lifter->tables.items[parser->current_table], target);
}

/* DOTNET_JitDisasmWithCodeBytes puts them first, in capitals. */
static char *skip_code_bytes(char *text)
{
    size_t length = strspn(text, "0123456789ABCDEF");
    return length >= 2 && text[length] == ' ' ? skip_blanks(text + length) : text;
}

static bool parse_text(Parser *parser, char *text)
{
    text = skip_blanks(text);
    if (*text == ';')
        lift_note_comment(parser->lifter, text);
    if (*text == '\0' || *text == ';')
        return true;
    if (text_starts_with(text, "G_M"))
        return parse_label(parser, text);
    if (parser->current_table != NO_ID || text_starts_with(text, "RWD")) {
        parse_data(parser, text);
        return true;
    }
    return parse_instruction(parser, skip_code_bytes(text));
}

static bool resolve_labels(const Parser *parser)
{
    Lifter *lifter = parser->lifter;
    const uint32_t *lines = parser->label_lines.items;
    for (size_t i = 0; i < parser->label_lines.count; i++) {
        if (lines[i] == NO_ID)
            return lift_refuse(lifter, "a label is missing");
    }
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        for (unsigned j = 0; j < line->term_count; j++) {
            if (line->terms[j].kind == TERM_LABEL)
                line->terms[j].number = lines[line->terms[j].number];
        }
    }
    for (size_t i = 0; i < lifter->tables.count; i++) {
        IdList *cases = &lifter->tables.items[i];
        for (size_t j = 0; j < cases->count; j++)
            cases->items[j] = lines[cases->items[j]];
    }
    return true;
}

bool lift_parse(Lifter *lifter, char *const *texts, size_t count)
{
    Parser parser = {
        .lifter = lifter,
        .labels.arena = lifter->arena,
        .tables.arena = lifter->arena,
        .current_table = NO_ID,
    };
    for (size_t i = 0; i < count; i++) {
        if (!parse_text(&parser, texts[i]))
            return false;
        if (lifter->lines.count > MAX_LINES)
            return lift_refuse(lifter, TOO_LARGE);
    }
    if (lifter->lines.count == 0 || parser.group_count == 0)
        return lift_refuse(lifter, "it has no code");
    return resolve_labels(&parser);
}
