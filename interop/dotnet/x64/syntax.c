/* syntax.c: one printed instruction. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "interop/dotnet/x64/x64.h"

/* An instruction while it is read. */
typedef struct {
    LineParser *parser;
    Line line;
    const char *last_operand;
    bool is_merging; /* lanes that the mask leaves out keep their content */
} Syntax;

static const struct {
    const char *name;
    uint8_t width; /* 0 is a reference's */
} sizes[] = {
    {"byte", 1},  {"word", 2},     {"dword", 4},    {"qword", 8},    {"gword", 0},
    {"bword", 0}, {"xmmword", 16}, {"ymmword", 32}, {"zmmword", 64},
};

static const JitMachine *machine_of(const Syntax *syntax)
{
    return syntax->parser->lifter->machine;
}

static char *parse_small_number(char *text, int64_t *number)
{
    char *rest = parse_number(text, number);
    *number = term_small_number(*number);
    return rest;
}

/* "(reloc 0x4202c0)", or "(reloc)" in a listing that is made to be compared. */
static char *parse_relocation(char *text)
{
    int64_t address = 0;
    char *rest = parse_literal(text, "(reloc");
    if (rest != NULL && *rest != ')')
        rest = parse_number(rest, &address);
    return parse_literal(rest, ")");
}

/* "reloc @RWD00", or in .NET 7 "reloc classVar[0x7f00]". */
static char *parse_data_name(Syntax *syntax, char *text)
{
    int64_t address = 0;
    text = parse_optional(text, "reloc");
    char *rest = parse_literal(text, "classVar[");
    if (rest != NULL)
        return parse_literal(parse_number(rest, &address), "]");
    if (!text_starts_with(text, "@RWD"))
        return NULL;
    syntax->line.table = parse_table(syntax->parser, text + 1);
    return text + 1 + parse_word_length(text + 1);
}

/* One of a base, a scaled index, a displacement or a constant address, with its sign. */
static char *parse_address_part(Syntax *syntax, char *text, Term *term, unsigned *number_count)
{
    text += *text == '+';
    bool is_scaled = *text != '\0' && strchr("1248", *text) != NULL && text[1] == '*';
    Term part;
    char *rest = parse_register(syntax->parser, text + (is_scaled ? 2 : 0), &part);
    if (rest != NULL) {
        Register *place = is_scaled || term->reg != NO_REGISTER ? &term->index : &term->reg;
        if (*place != NO_REGISTER)
            return NULL;
        *place = part.reg;
        return rest;
    }
    int64_t number = 0;
    rest = parse_small_number(text, &number);
    if (rest == NULL)
        return *text == '(' ? parse_relocation(text) : parse_data_name(syntax, text);
    if (++*number_count == 1)
        term->number = number;
    else
        term->pushed = (int32_t)number;
    return *number_count <= (term->reg == STACK_POINTER ? 2U : 1U) ? rest : NULL;
}

/* "dword ptr [base+scale*index+displacement]", where any part may be absent. */
static char *parse_memory(Syntax *syntax, char *text, Term *term)
{
    uint8_t word_size = (uint8_t)machine_of(syntax)->set->word_size;
    *term = term_of_kind(TERM_MEMORY);
    term->base_width = word_size;
    term->index_width = word_size;
    for (size_t i = 0; i < COUNT_OF(sizes) && term->width == 0; i++) {
        char *rest = parse_literal(parse_literal(text, sizes[i].name), "ptr");
        if (rest != NULL) {
            term->width = sizes[i].width != 0 ? sizes[i].width : word_size;
            text = rest;
        }
    }
    if (text_starts_with(text, "FS:") || text_starts_with(text, "GS:"))
        text += strlen("FS:");
    text = parse_literal(text, "[");
    unsigned number_count = 0;
    do
        text = text == NULL ? NULL : parse_address_part(syntax, text, term, &number_count);
    while (text != NULL && (*text == '+' || *text == '-'));
    return text != NULL && *text == ']' ? text + 1 : NULL;
}

/* Returns what follows the operand, or NULL if it is not one. */
static char *parse_term(Syntax *syntax, char *text, Term *term)
{
    text = parse_optional(text, "SHORT");
    if (text_starts_with(text, LABEL_PREFIX))
        return parse_label(syntax->parser, text, term);
    char *rest = parse_register(syntax->parser, text, term);
    if (rest != NULL)
        return rest;
    *term = term_of_kind(TERM_NUMBER);
    if (*text == '(')
        return parse_relocation(text);
    rest = parse_small_number(text, &term->number);
    if (rest == NULL)
        return parse_memory(syntax, text, term);
    /* The loop that zeroes a frame ends in "jne SHORT -5 instr". */
    return text_equals(rest, " instr") ? rest + strlen(rest) : rest;
}

/* Reads marks such as "{k1}{z}" and "{1to8}". */
static char *parse_decorations(Syntax *syntax, char *text)
{
    for (text = parse_blanks(text); *text == '{' && strchr(text, '}') != NULL;) {
        Term mask;
        bool is_mask = parse_register(syntax->parser, text + 1, &mask) != NULL;
        if (is_mask)
            syntax->line.mask = mask.reg;
        if (is_mask || text_starts_with(text, "{z}"))
            syntax->is_merging = is_mask;
        text = parse_blanks(strchr(text, '}') + 1);
    }
    return text;
}

static bool parse_terms(Syntax *syntax, char *text)
{
    Line *line = &syntax->line;
    while (*text != '\0') {
        if (line->term_count == MAX_LINE_TERMS)
            return false;
        Term *term = &line->terms[line->term_count++];
        syntax->last_operand = text;
        text = parse_term(syntax, text, term);
        if (text == NULL)
            return false;
        line->is_vector |= term_is_among(term, machine_of(syntax)->vectors);
        text = parse_decorations(syntax, text);
        if (*text != ',' && *text != '\0')
            return false;
        text = parse_blanks(text + (*text == ','));
    }
    return true;
}

/* Whether the text starts as an operand does, so that it cannot be a method's name. */
static bool starts_address(const Syntax *syntax, char *text)
{
    Term base;
    char *rest = *text == '[' ? parse_register(syntax->parser, text + 1, &base) : NULL;
    return rest != NULL && (*rest == '+' || *rest == '-') && strchr(rest, ']') != NULL &&
           strcspn(rest, "]") < strcspn(rest, ":");
}

/* A callee stands alone, in brackets, or after the register or address that leads to it. */
static bool parse_callee(Syntax *syntax, char *text)
{
    Line *line = &syntax->line;
    Term *term = &line->terms[0];
    char *rest = parse_term(syntax, text, term);
    if (rest == NULL && starts_address(syntax, text))
        return false;
    bool is_named = rest == NULL || (term->kind == TERM_MEMORY && term->reg == NO_REGISTER) ||
                    (term->kind != TERM_MEMORY && *rest != '\0' && *rest != ' ');
    if (!is_named) {
        line->term_count = 1;
        line->text = rest + strspn(rest, " \t;");
        return true;
    }
    *term = term_of_kind(TERM_NONE);
    text[strcspn(text, ";")] = '\0';
    line->text = text_trim(text);
    if (*text == '[' && text_ends_with(text, "]")) {
        text[strlen(text) - 1] = '\0';
        line->text = text + 1;
        term->kind = TERM_MEMORY;
        line->term_count = 1;
    }
    return true;
}

static bool leaves_method(const char *name, const char *operands)
{
    if (text_equals(name, "jmp"))
        return strchr(operands, ':') != NULL || strchr(operands, '[') != NULL ||
               text_starts_with(operands, "CORINFO");
    return text_equals(name, "call") || text_ends_with(name, ".jmp");
}

/* Returns the name to look up, which tells apart the forms that share a printed one, or NULL. */
static const char *parse_operands(Syntax *syntax, const char *name, char *operands)
{
    if (leaves_method(name, operands)) {
        if (!parse_callee(syntax, operands))
            return NULL;
        return text_equals(name, "jmp") ? "tail.jmp" : name;
    }
    operands[strcspn(operands, ";")] = '\0';
    text_trim(operands);
    if (text_equals(name, "align"))
        return name;
    if (text_equals(name, "rep"))
        return arena_format(syntax->parser->lifter->arena, "rep %s", operands);
    if (text_starts_with(operands, "rdx:rax,") || text_starts_with(operands, "edx:eax,")) {
        operands = parse_blanks(operands + strlen("rdx:rax,"));
        name = text_equals(name, "imul") ? "mul" : name;
    }
    /* A conversion from memory to an integer register shows no vector register. */
    syntax->line.is_vector = strstr(name, "cvt") != NULL;
    return parse_terms(syntax, operands) ? name : NULL;
}

/* Under VEX, RyuJIT leaves out a first source that is also the result: "vshufpd xmm0, xmm1, 0". */
static bool prints_both_sources(const Line *line)
{
    unsigned count = 0;
    for (unsigned i = 1; i < line->term_count; i++)
        count += line->terms[i].kind != TERM_NUMBER || line_has_trait(line, X64_SHIFTS);
    return count >= 2;
}

static Shape shape_of(const Syntax *syntax)
{
    const Line *line = &syntax->line;
    Shape shape = line->mnemonic->shape;
    bool has_vex = line->opcode[0] == 'v';
    if (syntax->is_merging && line->terms[0].width >= 16 && strstr(line->opcode, "blendm") == NULL)
        return SHAPE_UPDATE;
    if (line_has_trait(line, X64_TWO_SOURCES) && line->terms[0].kind == TERM_REGISTER)
        return has_vex && prints_both_sources(line) ? SHAPE_DEFINE : SHAPE_UPDATE;
    if (line_has_trait(line, X64_MERGES) && line->term_count == 2 &&
        line_find_term(line, TERM_MEMORY) == NULL)
        return SHAPE_UPDATE;
    if (shape == SHAPE_MOVE && (line->term_count != 2 || line->mask != NO_REGISTER))
        return SHAPE_DEFINE;
    /* As in "imul eax, ecx, 10". */
    if (text_equals(line->opcode, "imul") && line->term_count == 3)
        return SHAPE_DEFINE;
    return shape;
}

static bool is_constant(const Line *line)
{
    const Term *source = &line->terms[1];
    if (line->terms[0].kind != TERM_REGISTER || line->mask != NO_REGISTER)
        return false;
    if (line->shape == SHAPE_ADDRESS)
        return source->kind == TERM_MEMORY && source->reg == NO_REGISTER &&
               source->index == NO_REGISTER && line->table == NO_ID;
    if (line->shape == SHAPE_MOVE)
        return source->kind == TERM_NUMBER || line->table != NO_ID;
    for (unsigned i = 1; i < line->term_count; i++) {
        const Term *term = &line->terms[i];
        if (term->kind == TERM_MEMORY ||
            (term->kind == TERM_REGISTER && term->reg != line->terms->reg))
            return false;
    }
    return line_has_trait(line, X64_SELF_CONSTANT) && source->kind == TERM_REGISTER;
}

/* The name leaves out the register. Its width tells a null reference from an integer zero. */
static const char *name_constant(const Syntax *syntax)
{
    Lifter *lifter = syntax->parser->lifter;
    const Line *line = &syntax->line;
    bool ends_in_register = line->terms[line->term_count - 1].kind == TERM_REGISTER;
    const char *value = ends_in_register ? "" : syntax->last_operand;
    if (strstr(value, MASKED_ADDRESS) != NULL || strstr(value, "(reloc)") != NULL)
        value = arena_format(lifter->arena, "line %zu", lifter->lines.count);
    return arena_format(lifter->arena, "%s %u %s", line->opcode, line->terms[0].width, value);
}

/* On x86 only four registers have a byte. */
static void limit_bytes(const JitMachine *machine, Line *line)
{
    RegSet bytes = machine_set_of(machine, X64_RAX) | machine_set_of(machine, X64_RCX) |
                   machine_set_of(machine, X64_RDX) | machine_set_of(machine, X64_RBX);
    for (unsigned i = 0; i < line->term_count; i++) {
        Term *term = &line->terms[i];
        if (term->kind == TERM_REGISTER && term->width == 1 && term->permitted == 0)
            term->permitted = bytes;
    }
}

static void describe_line(Syntax *syntax)
{
    Line *line = &syntax->line;
    line->shape = shape_of(syntax);
    if (is_constant(line))
        line->constant = name_constant(syntax);
    if (line_has_trait(line, X64_CLEARS_MASK) && line->term_count == 3) {
        Term mask = line->terms[2];
        line->terms[2] = line->terms[1];
        line->terms[1] = mask;
        line->result_count = 2;
    }
    /* A 32-bit lea prints 64-bit sources. */
    if (line->shape == SHAPE_ADDRESS) {
        line->terms[1].base_width = line->terms[0].width;
        line->terms[1].index_width = line->terms[0].width;
    }
    if (line_has_trait(line, X64_COUNT_IN_RCX) && line->term_count > 1) {
        Term *count = &line->terms[line->term_count - 1];
        if (term_is_among(count, ~(RegSet)0))
            count->permitted = regset_of(count->reg);
    }
    if (x64_is_x86(machine_of(syntax)))
        limit_bytes(machine_of(syntax), line);
    bool sets_stack_pointer = term_is_register(&line->terms[0], STACK_POINTER);
    line->moves_frame = line->shape == SHAPE_STACK || sets_stack_pointer;
    line->opens_frame = text_equals(line->opcode, "push") ||
                        (text_equals(line->opcode, "sub") && sets_stack_pointer);
    line->is_vector |= text_equals(line->opcode, "vzeroupper");
}

bool x64_parse(LineParser *parser, char *text)
{
    Syntax syntax = {.parser = parser, .line = parse_empty_line()};
    Line *line = &syntax.line;
    char *operands = parse_opcode(text);
    const char *name = parse_operands(&syntax, text, operands);
    if (name == NULL)
        return lift_refuse(parser->lifter, UNREADABLE_OPERAND);
    if (!parse_set_mnemonic(parser, line, name, x64_find_mnemonic(name, line->is_vector)))
        return false;
    describe_line(&syntax);
    parse_add_line(parser, line);
    return true;
}
