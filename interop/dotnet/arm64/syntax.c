/* syntax.c: one printed instruction. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/arm64/arm64.h"

enum {
    LONGEST_SHIFT = 63,
};

/* An instruction while it is read. */
typedef struct {
    LineParser *parser;
    Line line;
    const char *source; /* the text after the first register */
    bool writes_lane;
    bool is_shifted;
    bool is_page_offset;  /* it adds the low bits of an address */
    bool advances_first;  /* as in "[x9, #0x40]!" */
    unsigned list_length; /* of a list of registers that stands first */
} Arm64Syntax;

/* Operands that name no register: conditions, flags, barriers' kinds and the system's registers. */
static const char keywords[] =
    "eq ne hs lo mi pl vs vc hi ls ge lt gt le n z c v nz nc nv zc zv cv nzc nzv ncv zcv nzcv "
    "ish ishld ishst sy ld st tpidr_el0 tpidrro_el0 dczid_el0";

static const char shifts[] = "LSL LSR ASR ROR MSL UXTB UXTH UXTW UXTX SXTB SXTH SXTW SXTX";

static char *parse_word_of(const char *words, char *text)
{
    size_t length = parse_word_length(text);
    return names_include(words, text, length) ? parse_blanks(text + length) : NULL;
}

/* With or without its '#'. The value of a fraction is of no use. */
static char *parse_immediate(char *text, int64_t *number)
{
    char *rest = parse_number(text + (*text == '#'), number);
    if (rest != NULL && *rest == '.')
        rest += 1 + strspn(rest + 1, "0123456789");
    return rest;
}

/* "LSL #16" or "SXTW", which applies to the term before it. */
static char *parse_shift(char *text, Term *term)
{
    int64_t count = 0;
    char *rest = parse_word_of(shifts, text);
    if (rest != NULL && *rest == '#')
        rest = parse_immediate(rest, &count);
    if (rest == NULL || count < 0 || count > LONGEST_SHIFT)
        return NULL;
    if (term->kind == TERM_NUMBER)
        term->number = (int64_t)((uint64_t)term->number << count);
    return rest;
}

static char *parse_lane(char *text)
{
    int64_t lane = 0;
    return parse_literal(parse_number(text + 1, &lane), "]");
}

/* A register, with any arrangement and lane: "x0", "v1.4s" or "v1.s[2]". */
static char *parse_arranged(Arm64Syntax *syntax, char *text, Term *term)
{
    char *rest = parse_register(syntax->parser, text, term);
    if (rest == NULL)
        return NULL;
    bool is_first = term == syntax->line.terms;
    if (is_first)
        syntax->source = rest;
    syntax->line.is_vector |= term_is_among(term, syntax->parser->lifter->machine->vectors);
    if (*rest != '.')
        return rest;
    size_t length = parse_word_length(++rest);
    if (names_include("8b 4h 2s 1d", rest, length))
        term->width = 8;
    rest += length;
    if (*rest != '[')
        return rest;
    syntax->writes_lane |= is_first;
    return parse_lane(rest);
}

static Term *add_term(Arm64Syntax *syntax)
{
    Line *line = &syntax->line;
    return line->term_count < MAX_LINE_TERMS ? &line->terms[line->term_count++] : NULL;
}

/* "{v0.16b, v1.16b}". Those of a list must be neighbours, so they stay where RyuJIT put them. */
static char *parse_list(Arm64Syntax *syntax, char *text)
{
    Line *line = &syntax->line;
    unsigned first = line->term_count;
    do {
        Term *term = add_term(syntax);
        text = term != NULL ? parse_arranged(syntax, parse_blanks(text + 1), term) : NULL;
        if (text == NULL || term->reg >= MAX_REGISTERS)
            return NULL;
    } while (*text == ',');
    for (unsigned i = first; line->term_count - first > 1 && i < line->term_count; i++)
        line->terms[i].permitted = regset_of(line->terms[i].reg);
    if (first == 0)
        syntax->list_length = line->term_count;
    text = parse_literal(text, "}");
    if (text == NULL || *text != '[')
        return text;
    syntax->writes_lane = true;
    return parse_lane(text);
}

/* What follows the '[' of "[x0]", "[x0, #8]" or "[x0, w1, UXTW #2]". */
static char *parse_address(Arm64Syntax *syntax, char *text, Term *term)
{
    Term part;
    text = parse_register(syntax->parser, text, &part);
    if (text == NULL)
        return NULL;
    term->reg = part.reg;
    term->base_width = part.width;
    char *offset = parse_literal(text, ",");
    if (offset == NULL)
        return text;
    text = parse_register(syntax->parser, offset, &part);
    if (text == NULL) {
        text = parse_immediate(offset, &term->number);
        return term->number == term_small_number(term->number) ? text : NULL;
    }
    term->index = part.reg;
    term->index_width = part.width;
    return *text == ',' ? parse_shift(parse_blanks(text + 1), &part) : text;
}

/* An address, a label, data, or one half of an address that is not yet known. */
static char *parse_brackets(Arm64Syntax *syntax, char *text, Term *term)
{
    char *rest = NULL;
    *term = term_of_kind(TERM_MEMORY);
    if (text_starts_with(text, "@RWD")) {
        syntax->line.table = parse_table(syntax->parser, text + 1);
        rest = text + 1 + parse_word_length(text + 1);
    } else if (text_starts_with(text, "HIGH RELOC ") || text_starts_with(text, "LOW RELOC ")) {
        term->kind = TERM_NUMBER;
        syntax->is_page_offset = *text == 'L';
        rest = parse_immediate(parse_optional(strchr(text, 'R'), "RELOC"), &term->number);
    } else if (text_starts_with(text, LABEL_PREFIX)) {
        rest = parse_label(syntax->parser, text, term);
    } else {
        rest = parse_address(syntax, text, term);
    }
    rest = parse_literal(rest, "]");
    syntax->advances_first = rest != NULL && *rest == '!';
    return syntax->advances_first ? rest + 1 : rest;
}

/* Returns what follows the operand, or NULL if it is not one. */
static char *parse_operand(Arm64Syntax *syntax, char *text)
{
    Line *line = &syntax->line;
    if (*text == '{')
        return parse_list(syntax, text);
    /* A branch within a prolog has no label. */
    if (text_starts_with(text, "pc") && text_ends_with(text, " instructions)"))
        return text + strlen(text);
    if (line->term_count > 0 && isupper((unsigned char)*text) &&
        !text_starts_with(text, LABEL_PREFIX)) {
        syntax->is_shifted = true;
        return parse_shift(text, &line->terms[line->term_count - 1]);
    }

    Term *term = add_term(syntax);
    if (term == NULL)
        return NULL;
    if (*text == '[')
        return parse_brackets(syntax, text + 1, term);
    if (text_starts_with(text, LABEL_PREFIX))
        return parse_label(syntax->parser, text, term);
    char *rest = parse_arranged(syntax, text, term);
    if (rest != NULL)
        return rest;
    *term = term_of_kind(TERM_NUMBER);
    rest = parse_immediate(text, &term->number);
    return rest != NULL ? rest : parse_word_of(keywords, text);
}

static bool parse_operands(Arm64Syntax *syntax, char *text)
{
    char *comment = strstr(text, "//");
    if (comment != NULL)
        *comment = '\0';
    text[strcspn(text, ";")] = '\0';
    for (text = text_trim(text); *text != '\0';) {
        text = parse_operand(syntax, text);
        if (text == NULL)
            return false;
        text = parse_blanks(text);
        if (*text != ',' && *text != '\0' && !isupper((unsigned char)*text))
            return false;
        text = parse_blanks(text + (*text == ','));
    }
    return true;
}

/* ---- Accesses to memory ---- */

static void add_single(Arm64Syntax *syntax, Line line)
{
    const Lifter *lifter = syntax->parser->lifter;
    const Term *value = &line.terms[0];
    bool is_preserved = value->reg == FRAME_POINTER || value->reg == UNALLOCATED_REGISTER ||
                        term_is_among(value, lifter->machine->target->callee_saved);
    line.moves_frame = is_preserved && line.terms[1].reg == STACK_POINTER &&
                       !line_has_trait(&line, LOAD_STORE_STORES);
    load_store_add_line(syntax->parser, line, syntax->source);
}

/* RyuJIT fuses two accesses once it has allocated, so either half may be a spill. */
static void add_pair(Arm64Syntax *syntax)
{
    const Line *pair = &syntax->line;
    Line halves[2];
    for (unsigned i = 0; i < 2; i++) {
        halves[i] = *pair;
        halves[i].cost = pair->cost / 2;
        halves[i].term_count = 2;
        halves[i].terms[0] = pair->terms[i];
        halves[i].terms[1] = pair->terms[2];
        halves[i].terms[1].number += (int64_t)i * pair->terms[2].width;
        halves[i].terms[2] = term_of_kind(TERM_NONE);
    }
    /* A half that overwrites the base of the address must come last. */
    bool loses_base =
        !line_has_trait(pair, LOAD_STORE_STORES) && pair->terms[0].reg == pair->terms[2].reg;
    add_single(syntax, halves[loses_base]);
    add_single(syntax, halves[!loses_base]);
}

static bool add_access(Arm64Syntax *syntax, unsigned address_index)
{
    Line *line = &syntax->line;
    Term *address = &line->terms[address_index];
    bool is_pair = line_has_trait(line, ARM64_PAIR);
    bool advances_last = address_index + 1 < line->term_count;
    if (address_index + 2 < line->term_count || (is_pair && address_index != 2) ||
        (advances_last && address[1].kind != TERM_NUMBER) ||
        ((advances_last || syntax->advances_first) && address->reg == NO_REGISTER))
        return lift_refuse(syntax->parser->lifter, UNREADABLE_OPERAND);

    int64_t advance = term_small_number(advances_last ? address[1].number : address->number);
    line->term_count = address_index + 1;
    address->width = load_store_width(line);
    /* RyuJIT expects the frame and its own data to be in the cache. */
    if (!lift_is_location(syntax->parser->lifter, address->reg) && line->cost > 2 * COST_UNIT)
        line->cost = is_pair && address->reg == STACK_POINTER ? COST_UNIT : line->cost - COST_UNIT;
    line->opens_frame = syntax->advances_first && address->reg == STACK_POINTER;
    if (line->shape == SHAPE_MOVE && line->table != NO_ID &&
        !line_has_trait(line, LOAD_STORE_STORES))
        line->constant = arena_format(syntax->parser->lifter->arena, "data %u%s",
                                      line->terms[0].width, syntax->source);

    if (syntax->advances_first) {
        address->number = 0;
        load_store_advance(syntax->parser, line, address, advance);
    }
    if (is_pair)
        add_pair(syntax);
    else
        add_single(syntax, *line);
    if (advances_last)
        load_store_advance(syntax->parser, line, address, advance);
    return true;
}

/* ---- Other instructions ---- */

/* Only the lower half of a vector register survives a call, so RyuJIT keeps the upper in another.
 */
static bool keeps_upper_half(const Arm64Syntax *syntax)
{
    const Line *line = &syntax->line;
    RegSet preserved = syntax->parser->lifter->machine->target->callee_saved;
    const char *source = syntax->source;
    return text_equals(line->opcode, "mov") && term_is_among(&line->terms[0], preserved) &&
           term_is_among(&line->terms[1], preserved) &&
           ((text_starts_with(source, ".d[0]") && text_ends_with(source, ".d[1]")) ||
            (text_starts_with(source, ".d[1]") && text_ends_with(source, ".d[0]")));
}

static void settle_shape(Arm64Syntax *syntax)
{
    Line *line = &syntax->line;
    Term *terms = line->terms;
    if (line->result_count == 0 && line->shape == SHAPE_DEFINE)
        line->result_count = syntax->list_length;
    if ((syntax->writes_lane && line->shape != SHAPE_READ) ||
        (line_has_trait(line, ARM64_UPDATES_BY_NUMBER) && terms[1].kind == TERM_NUMBER))
        line->shape = SHAPE_UPDATE;
    /* RyuJIT copies an int with an extension that changes nothing. */
    if (text_equals(line->opcode, "sxtw") && terms[0].width == 4)
        line->shape = SHAPE_MOVE;
    if (line_has_trait(line, ARM64_WRITES_SECOND)) {
        Term source = terms[0];
        terms[0] = terms[1];
        terms[1] = source;
    }
    if (line->shape == SHAPE_MOVE && text_ends_with(syntax->source, "zr"))
        terms[1] = term_of_kind(TERM_NUMBER);
    if (text_equals(line->opcode, "movn") && terms[1].kind == TERM_NUMBER)
        terms[1].number = ~terms[1].number;
    if (keeps_upper_half(syntax))
        line->role = ROLE_FRAME;
    if (line->shape == SHAPE_RETURN)
        line->term_count = 0;
    line->opens_frame = term_is_register(terms, STACK_POINTER) && text_equals(line->opcode, "sub");
}

static const Mnemonic *find_mnemonic(const Arm64Syntax *syntax, const char *name)
{
    static const Mnemonic page_offset = {"add", SHAPE_DEFINE, 50, 1, LOAD_STORE_EXTENDS, 0, 0};
    if (syntax->is_page_offset && text_equals(name, "add"))
        return &page_offset;
    return arm64_find_mnemonic(name, syntax->line.is_vector);
}

bool arm64_parse(LineParser *parser, char *text)
{
    Arm64Syntax syntax = {.parser = parser, .line = parse_empty_line(), .source = ""};
    Line *line = &syntax.line;
    char *operands = parse_opcode(text);
    bool is_named = (text_equals(text, "bl") || text_equals(text, "b")) &&
                    !text_starts_with(operands, LABEL_PREFIX);
    if (is_named)
        line->text = operands;
    else if (!text_equals(text, "align") && !parse_operands(&syntax, operands))
        return lift_refuse(parser->lifter, UNREADABLE_OPERAND);
    if (!parse_set_mnemonic(parser, line, text, find_mnemonic(&syntax, text)))
        return false;

    line->cost = mnemonic_cost(line->mnemonic, line->mnemonic->latency);
    if (syntax.is_shifted && line->cost < COST_UNIT &&
        line->terms[line->term_count - 1].reg != NO_REGISTER)
        line->cost = COST_UNIT;
    /* A jump through a register that follows an epilog is no switch. */
    const Line *before = parse_latest_line(parser);
    if (line->shape == SHAPE_JUMP && line->terms[0].kind != TERM_LABEL &&
        (is_named || (before != NULL && before->moves_frame)))
        line->shape = SHAPE_TAIL_CALL;
    settle_shape(&syntax);

    const Term *address = line_find_term(line, TERM_MEMORY);
    if (address != NULL && line->shape != SHAPE_ADDRESS)
        return add_access(&syntax, (unsigned)(address - line->terms));
    if (line_has_trait(line, ARM64_PAIR | LOAD_STORE_STORES))
        return lift_refuse(parser->lifter, UNREADABLE_OPERAND);
    load_store_add_line(parser, *line, syntax.source);
    return true;
}
