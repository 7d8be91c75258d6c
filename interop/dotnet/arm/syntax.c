/* syntax.c: one printed instruction, or a row of a switch's table, which stands amid the code. */
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/arm/arm.h"

#define TABLE_PREFIX "J_M"

enum {
    WORD_SIZE = 4,
    HALF_BITS = 16,
};

/* An instruction while it is read. */
typedef struct {
    LineParser *parser;
    Line line;
    const char *source; /* the text after the first register */
    bool advances;      /* as in "[r1!+0x04]" */
    RegSet list;
    bool lists_pc;
    int64_t list_size; /* in bytes */
} ArmSyntax;

/* "{r4,r11,lr}" or "{d8-d9}" */
static char *parse_list(ArmSyntax *syntax, char *text)
{
    Term member = {0};
    do {
        Register previous = member.reg;
        bool ends_range = *text == '-';
        text = parse_register(syntax->parser, parse_blanks(text + 1), &member);
        if (text == NULL)
            return NULL;
        syntax->list_size += ends_range ? (member.reg - previous) * WORD_SIZE : member.width;
        syntax->lists_pc |= member.reg == UNALLOCATED_REGISTER;
        syntax->list |= member.reg < MAX_REGISTERS ? regset_of(member.reg) : 0;
    } while (*text == ',' || *text == '-');
    return parse_literal(text, "}");
}

/* What follows the '[' of "[r0]", "[r0-0x08]", "[r0!+0x04]", "[r0+r1]" or "[r0+4*r1]". */
static char *parse_address(ArmSyntax *syntax, char *text, Term *term)
{
    Term part;
    text = parse_register(syntax->parser, text, &part);
    if (text == NULL)
        return NULL;
    *term = term_of_kind(TERM_MEMORY);
    term->reg = part.reg;
    term->base_width = WORD_SIZE;
    term->index_width = WORD_SIZE;
    syntax->advances = *text == '!';
    text += syntax->advances;
    if (*text == '+' || *text == '-') {
        bool is_scaled = text[1] != '\0' && strchr("248", text[1]) != NULL && text[2] == '*';
        char *rest = parse_register(syntax->parser, text + (is_scaled ? 3 : 1), &part);
        if (rest != NULL)
            term->index = part.reg;
        text = rest != NULL ? rest : parse_number(text, &term->number);
    }
    return term->number == term_small_number(term->number) ? parse_literal(text, "]") : NULL;
}

/* "LOW ADDRESS" or "HIGH ADDRESS" has been read. */
static char *parse_address_half(ArmSyntax *syntax, char *text, Term *term)
{
    if (!text_starts_with(text, TABLE_PREFIX))
        return parse_label(syntax->parser, text, term);
    *term = term_of_kind(TERM_MEMORY);
    syntax->line.table = parse_table(syntax->parser, text);
    return text + parse_word_length(text);
}

/* A register, and any shift of it, as in "r1 LSL 2". */
static char *parse_shifted(ArmSyntax *syntax, char *text, Term *term)
{
    text = parse_register(syntax->parser, text, term);
    if (text == NULL)
        return NULL;
    if (term == syntax->line.terms)
        syntax->source = text;
    syntax->line.is_vector |= term_is_among(term, syntax->parser->lifter->machine->vectors);
    syntax->advances |= *text == '!';
    text = parse_blanks(text + (*text == '!'));
    int64_t count = 0;
    bool is_shifted = names_include("LSL LSR ASR ROR", text, parse_word_length(text));
    return is_shifted ? parse_number(parse_blanks(text + strlen("LSL")), &count) : text;
}

/* Returns what follows the operand, or NULL if it is not one. */
static char *parse_operand(ArmSyntax *syntax, char *text)
{
    Line *line = &syntax->line;
    text = parse_optional(text, "SHORT");
    if (*text == '{')
        return parse_list(syntax, text);
    /* A branch within a prolog has no label, and the flags are not allocated. */
    if ((text_starts_with(text, "pc") && text_ends_with(text, " instructions)")) ||
        text_equals(text, "APSR, FPSCR"))
        return text + strlen(text);
    if (line->term_count == MAX_LINE_TERMS)
        return NULL;

    Term *term = &line->terms[line->term_count++];
    if (*text == '[')
        return parse_address(syntax, text + 1, term);
    text = parse_optional(parse_optional(text, "LOW"), "HIGH");
    if (text_starts_with(text, "ADDRESS"))
        return parse_address_half(syntax, parse_optional(text, "ADDRESS"), term);
    if (text_starts_with(text, LABEL_PREFIX))
        return parse_label(syntax->parser, text, term);
    *term = term_of_kind(TERM_NUMBER);
    char *rest = parse_number(parse_optional(text, "RELOC"), &term->number);
    return rest != NULL ? rest : parse_shifted(syntax, text, term);
}

/* A call has its callee's name in a comment. */
static bool parse_operands(ArmSyntax *syntax, char *text)
{
    char *comment = strstr(text, "//");
    if (comment != NULL) {
        *comment = '\0';
        syntax->line.text = parse_blanks(comment + strlen("//"));
    }
    text[strcspn(text, ";")] = '\0';
    for (text = text_trim(text); *text != '\0';) {
        text = parse_operand(syntax, text);
        if (text == NULL || (*text != ',' && *text != '\0'))
            return false;
        text = parse_blanks(text + (*text == ','));
    }
    return true;
}

/* ---- Lists of registers ---- */

/* The frame's lines have their size for their one term. */
static void add_push_or_pop(ArmSyntax *syntax)
{
    Lifter *lifter = syntax->parser->lifter;
    Line *line = &syntax->line;
    RegSet link = machine_set_of(lifter->machine, ARM_LINK);
    bool pushes = text_equals(line->opcode, "push");
    bool saves = pushes && (syntax->list & link) != 0;
    if (pushes && !saves && regset_is_single(syntax->list) && syntax->parser->group_count > 1) {
        /* It makes room for stackalloc, and zeroes it. */
        line->shape = SHAPE_READ;
        line->terms[0] = term_of_register(regset_lowest(syntax->list), 0);
        line->term_count = 1;
    } else if (syntax->lists_pc) {
        line->shape = SHAPE_RETURN;
    } else {
        line->role = line->opcode[0] == 'v' ? ROLE_DROPPED : ROLE_FRAME;
        line->opens_frame = saves;
        line->terms[0] = term_of_kind(TERM_NUMBER);
        /* Parameters that are pushed before the saves are taken to have come on the stack. */
        line->terms[0].number = pushes && !saves ? 0 : syntax->list_size;
        line->term_count = 1;
    }
    /* Taken back if the method turns out to use it. */
    if (saves)
        lifter->reserved |= syntax->list & machine_set_of(lifter->machine, LOAD_STORE_FAR_OFFSET);
    load_store_add_line(syntax->parser, *line, "");
}

/* "stm r4!, {r2,r3}" */
static bool add_stores(ArmSyntax *syntax)
{
    Line store = syntax->line;
    if (store.terms[0].kind != TERM_REGISTER || !syntax->advances)
        return lift_refuse(syntax->parser->lifter, UNREADABLE_OPERAND);
    Term *address = &store.terms[0];
    address->kind = TERM_MEMORY;
    address->base_width = WORD_SIZE;
    store.shape = SHAPE_DEFINE;
    store.term_count = 2;
    for (RegSet rest = syntax->list; rest != 0; address->number += WORD_SIZE) {
        store.terms[1] = term_of_register(regset_pop(&rest), 0);
        parse_add_line(syntax->parser, &store);
        store.cost = 0;
    }
    load_store_advance(syntax->parser, &store, address, address->number);
    return true;
}

/* ---- Other instructions ---- */

static void add_access(ArmSyntax *syntax)
{
    Line *line = &syntax->line;
    Term *address = &line->terms[1];
    address->width = load_store_width(line);
    /* A null check loads into a register too. */
    line->may_discard =
        address->number == 0 && address->index == NO_REGISTER &&
        (text_equals(line->opcode, "ldrsb") ||
         address->reg == syntax->parser->lifter->machine->integer_arguments.items[0]);
    if (term_is_register(&line->terms[0], UNALLOCATED_REGISTER))
        line->shape = SHAPE_JUMP;
    int64_t advance = address->number;
    if (syntax->advances)
        address->number = 0;
    load_store_add_line(syntax->parser, *line, syntax->source);
    if (syntax->advances)
        load_store_advance(syntax->parser, line, address, advance);
}

static void settle_shape(ArmSyntax *syntax)
{
    Lifter *lifter = syntax->parser->lifter;
    const Register *named = lifter->machine->named;
    Line *line = &syntax->line;
    Term *terms = line->terms;
    /* The assembler chose the short form once two operands had one register: it is no tie. */
    if (line_has_trait(line, ARM_HAS_SHORT_FORM) && line->term_count == 2) {
        terms[2] = terms[1];
        terms[1] = terms[0];
        line->term_count = 3;
    }
    line->may_discard = line_has_trait(line, ARM_COMPARES);
    if (text_equals(line->opcode, "movw") && terms[1].kind != TERM_NUMBER)
        line->shape = SHAPE_ADDRESS;
    if (text_equals(line->opcode, "movt") && terms[1].kind == TERM_NUMBER)
        terms[1].number = (int64_t)((uint64_t)terms[1].number << HALF_BITS);
    if (text_starts_with(line->opcode, "mvn") && terms[1].kind == TERM_NUMBER)
        terms[1].number = ~terms[1].number;
    if (line->shape == SHAPE_TAIL_CALL && term_is_register(terms, named[ARM_LINK])) {
        line->shape = SHAPE_RETURN;
        line->term_count = 0;
    }
    if (syntax->parser->group_count == 1 && line->shape == SHAPE_MOVE &&
        term_is_register(terms, named[ARM_SAVED_STACK]) &&
        term_is_register(terms + 1, STACK_POINTER)) {
        lifter->frame_pointer = named[ARM_SAVED_STACK];
        lifter->unallocated |= regset_of(lifter->frame_pointer);
    }
}

bool arm_parse(LineParser *parser, char *text)
{
    if (text_starts_with(text, TABLE_PREFIX) || text_starts_with(text, "DD")) {
        if (text_starts_with(text, TABLE_PREFIX))
            parser->current_table = parse_table(parser, text);
        parse_table_row(parser, text);
        return true;
    }
    ArmSyntax syntax = {.parser = parser, .line = parse_empty_line(), .source = ""};
    Line *line = &syntax.line;
    char *operands = parse_opcode(text);
    if (text_equals(text, "bl") && !text_starts_with(operands, LABEL_PREFIX))
        line->text = operands;
    else if (!parse_operands(&syntax, operands))
        return lift_refuse(parser->lifter, UNREADABLE_OPERAND);
    if (!parse_set_mnemonic(parser, line, text, mnemonic_find(arm_mnemonics, text)))
        return false;
    line->cost = line->mnemonic->throughput;

    if (text_equals(text, "stm"))
        return add_stores(&syntax);
    if (line->shape == SHAPE_STACK) {
        add_push_or_pop(&syntax);
    } else if (line->terms[1].kind == TERM_MEMORY && line->table == NO_ID) {
        add_access(&syntax);
    } else {
        settle_shape(&syntax);
        load_store_add_line(parser, *line, syntax.source);
    }
    return true;
}
