/* parse.c: the lines of one method: labels, instructions and rows of data. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "interop/dotnet/lift/parser.h"

size_t parse_word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

char *parse_blanks(char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static uint32_t label_of(LineParser *parser, const char *name)
{
    size_t label = key_table_add(&parser->labels, name, parse_word_length(name));
    if (label == parser->label_lines.count)
        ARRAY_PUSH(parser->lifter->arena, &parser->label_lines, NO_ID);
    return (uint32_t)label;
}

uint32_t parse_table(LineParser *parser, const char *name)
{
    Lifter *lifter = parser->lifter;
    size_t table = key_table_add(&parser->tables, name, parse_word_length(name));
    if (table == lifter->tables.count)
        ARRAY_PUSH(lifter->arena, &lifter->tables, (IdList){0});
    return (uint32_t)table;
}

char *parse_literal(char *text, const char *literal)
{
    if (text == NULL || *text != *literal || !text_starts_with(text, literal))
        return NULL;
    return parse_blanks(text + strlen(literal));
}

char *parse_optional(char *text, const char *literal)
{
    char *rest = parse_literal(text, literal);
    return rest != NULL ? rest : text;
}

char *parse_register(const LineParser *parser, char *text, Term *term)
{
    size_t length = parse_word_length(text);
    const RegisterView *view = machine_find_view(parser->lifter->machine, text, length);
    if (view == NULL)
        return NULL;
    *term = term_of_register(view->reg, view->width);
    return text + length;
}

char *parse_label(LineParser *parser, char *text, Term *term)
{
    if (!text_starts_with(text, LABEL_PREFIX))
        return NULL;
    *term = term_of_kind(TERM_LABEL);
    term->number = label_of(parser, text);
    return text + parse_word_length(text);
}

char *parse_number(char *text, int64_t *number)
{
    bool is_negative = *text == '-';
    char *word = text + (is_negative || *text == '+');
    char *end = word + parse_word_length(word);
    bool has_prefix = text_starts_with(word, "0x");
    bool has_suffix = !has_prefix && end > word && end[-1] == 'H';
    const char *digits = word + (has_prefix ? 2 : 0);
    bool is_hexadecimal = has_prefix || has_suffix;
    size_t count = strspn(digits, is_hexadecimal ? "0123456789ABCDEFabcdef" : "0123456789");
    if (count == 0 || digits + count + has_suffix != end)
        return NULL;
    uint64_t magnitude = strtoull(digits, NULL, is_hexadecimal ? 16 : 10);
    *number = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return end;
}

char *parse_opcode(char *text)
{
    char *operands = text + strcspn(text, " \t");
    if (*operands != '\0')
        *operands++ = '\0';
    return parse_blanks(operands);
}

Line parse_empty_line(void)
{
    Line line = {.mask = NO_REGISTER, .table = NO_ID, .text = ""};
    for (size_t i = 0; i < MAX_LINE_TERMS; i++)
        line.terms[i] = term_of_kind(TERM_NONE);
    return line;
}

bool parse_set_mnemonic(LineParser *parser, Line *line, const char *name, const Mnemonic *mnemonic)
{
    Lifter *lifter = parser->lifter;
    if (mnemonic == NULL) {
        const char *reason = arena_format(lifter->arena, "unknown instruction %.20s", name);
        return lift_refuse(lifter, text_as_utf8(lifter->arena, reason));
    }
    size_t index = key_table_add_string(lifter->opcodes, name);
    line->opcode = lifter->opcodes->keys.items[index].bytes;
    line->mnemonic = mnemonic;
    line->shape = mnemonic->shape;
    return true;
}

static unsigned result_count(const Line *line)
{
    Shape shape = line->shape;
    if (shape == SHAPE_SWAP || line_has_trait(line, TRAIT_TWO_RESULTS))
        return 2;
    return shape == SHAPE_DEFINE || shape == SHAPE_MOVE || shape == SHAPE_ADDRESS ||
           shape == SHAPE_UPDATE;
}

void parse_add_line(LineParser *parser, const Line *line)
{
    if (line->shape == SHAPE_PADDING)
        return;
    ARRAY_PUSH(parser->lifter->arena, &parser->lifter->lines, *line);
    Line *added = parse_latest_line(parser);
    if (added->result_count == 0)
        added->result_count = result_count(line);
    added->starts_group = parser->starts_group;
    parser->starts_group = false;
}

Line *parse_latest_line(const LineParser *parser)
{
    Lifter *lifter = parser->lifter;
    return lifter->lines.count > 0 ? &lifter->lines.items[lifter->lines.count - 1] : NULL;
}

static bool stores_word(const Lifter *lifter, const Line *line)
{
    const Term *address = &line->terms[0];
    return line->mnemonic->shape == SHAPE_MOVE && address->kind == TERM_MEMORY &&
           address->width == lifter->machine->set->word_size &&
           line->terms[1].kind == TERM_REGISTER;
}

void parse_keep_parts_together(Lifter *lifter, size_t index)
{
    Line *high = &lifter->lines.items[index];
    /* The load of the higher may stand between. */
    for (size_t distance = 1; distance <= 2 && distance <= index; distance++) {
        Line *low = high - distance;
        if (stores_word(lifter, high) && stores_word(lifter, low) &&
            high->terms[0].reg == low->terms[0].reg &&
            high->terms[0].number == low->terms[0].number + low->terms[0].width) {
            low->shape = SHAPE_DEFINE;
            high->shape = SHAPE_DEFINE;
        }
    }
}

static bool start_group(LineParser *parser, const char *text)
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

void parse_table_row(LineParser *parser, char *text)
{
    const char *label = strstr(text, LABEL_PREFIX);
    if (label == NULL || parser->current_table == NO_ID)
        return;
    uint32_t target = label_of(parser, label);
    ARRAY_PUSH(parser->lifter->arena, &parser->lifter->tables.items[parser->current_table], target);
}

/* DOTNET_JitDisasmWithCodeBytes puts them first, in capitals. */
static char *skip_code_bytes(char *text)
{
    char *rest = text + strspn(text, "0123456789ABCDEF ");
    return rest > text && rest[-1] == ' ' && islower((unsigned char)*rest) ? rest : text;
}

static bool parse_text(LineParser *parser, char *text)
{
    text = parse_blanks(text);
    if (*text == ';')
        lift_note_comment(parser->lifter, text);
    if (*text == '\0' || *text == ';')
        return true;
    if (text_starts_with(text, LABEL_PREFIX))
        return start_group(parser, text);
    if (text_starts_with(text, "RWD")) {
        parser->current_table = parse_table(parser, text);
        parser->is_past_code = true;
    }
    if (!parser->is_past_code)
        return parser->lifter->machine->set->parse(parser, skip_code_bytes(text));
    parse_table_row(parser, text);
    return true;
}

static bool resolve_labels(const LineParser *parser)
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

static void describe_callees(Lifter *lifter)
{
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (!line_is_call(line))
            continue;
        Callee callee = callee_describe(lifter->machine, line->text, 0);
        line->callee = arena_copy(lifter->arena, &callee, 1, sizeof callee);
    }
}

bool lift_parse(Lifter *lifter)
{
    const MethodText *text = lifter->text;
    LineParser parser = {
        .lifter = lifter,
        .labels.arena = lifter->arena,
        .tables.arena = lifter->arena,
        .current_table = NO_ID,
    };
    for (size_t i = 0; i < text->lines.count; i++) {
        if (!parse_text(&parser, text->lines.items[i]))
            return false;
        if (lifter->lines.count > MAX_LINES)
            return lift_refuse(lifter, TOO_LARGE);
    }
    if (lifter->lines.count == 0 || parser.group_count == 0)
        return lift_refuse(lifter, "it has no code");
    if (!resolve_labels(&parser) || !lifter->machine->set->review(lifter))
        return false;
    describe_callees(lifter);
    return true;
}
