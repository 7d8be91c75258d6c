/* lines.c: from instructions as they are printed to those that the allocator saw. */
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/load_store/load_store.h"

enum {
    MAX_CONSTANT_PARTS = 4,
};

static bool is_frame_base(const Lifter *lifter, Register reg)
{
    return reg == STACK_POINTER || reg == FRAME_POINTER || reg == lifter->frame_pointer;
}

void load_store_absorb(Line *whole, Line *part)
{
    whole->cost += part->cost;
    part->cost = 0;
    part->role = ROLE_DROPPED;
    part->shape = SHAPE_READ;
    part->term_count = 0;
    part->result_count = 0;
}

Line *load_store_before(const Lifter *lifter, const Line *line)
{
    for (size_t i = (size_t)(line - lifter->lines.items); i-- > 0;) {
        if (lifter->lines.items[i].term_count > 0 || lifter->lines.items[i].role != ROLE_DROPPED)
            return &lifter->lines.items[i];
    }
    return NULL;
}

uint8_t load_store_width(const Line *line)
{
    if (line_has_trait(line, LOAD_STORE_BYTE))
        return 1;
    if (line_has_trait(line, LOAD_STORE_HALF))
        return 2;
    if (line_has_trait(line, LOAD_STORE_WORD))
        return 4;
    return (uint8_t)(line->terms[0].width * (line->result_count > 1 ? line->result_count : 1));
}

/* "add R, BASE, NUMBER", and whatever else makes an address in the frame. */
static void make_address(const Lifter *lifter, Line *line)
{
    const Term *base = &line->terms[1];
    const Term *offset = &line->terms[2];
    bool adds = line_has_trait(line, LOAD_STORE_ADDS | LOAD_STORE_SUBTRACTS);
    if (line->terms[0].kind != TERM_REGISTER || base->kind != TERM_REGISTER || line->is_vector)
        return;
    bool is_in_frame = is_frame_base(lifter, base->reg);
    bool moves = line->shape == SHAPE_MOVE && (is_in_frame || line->terms[0].reg == STACK_POINTER);
    if (!moves && !(adds && line->term_count == 3 && (is_in_frame || offset->kind == TERM_NUMBER)))
        return;

    Term address = term_of_kind(TERM_MEMORY);
    address.reg = base->reg;
    address.base_width = base->width;
    address.index = offset->reg;
    address.index_width = offset->width;
    int64_t number = term_small_number(offset->number);
    address.number = line_has_trait(line, LOAD_STORE_SUBTRACTS) ? -number : number;
    line->terms[1] = address;
    line->terms[2] = term_of_kind(TERM_NONE);
    line->term_count = 2;
    line->shape = SHAPE_ADDRESS;
}

/* A constant in the register for far offsets, and an access through it, are one access. */
static void reach_far_slot(LineParser *parser, Line *line, Term *address)
{
    Lifter *lifter = parser->lifter;
    Register far = lifter->machine->named[LOAD_STORE_FAR_OFFSET];
    Line *offset = parse_latest_line(parser);
    if (address->kind != TERM_MEMORY || address->index != far ||
        !is_frame_base(lifter, address->reg) || offset == NULL || offset->constant == NULL ||
        offset->role != ROLE_BODY || offset->terms[0].reg != far)
        return;
    int64_t number = term_small_number(offset->terms[1].number);
    address->number = line_has_trait(line, LOAD_STORE_SUBTRACTS) ? -number : number;
    address->index = NO_REGISTER;
    load_store_absorb(line, offset);
    if (far < MAX_REGISTERS)
        lifter->unallocated |= regset_of(far);
}

static const char *name_constant(const Lifter *lifter, const char *start, const char *source)
{
    if (strstr(source, MASKED_ADDRESS) != NULL)
        return arena_format(lifter->arena, "line %zu", lifter->lines.count);
    return arena_format(lifter->arena, "%s%s", start, source);
}

/* Returns whether the line only finishes the constant or address that the one before began. */
static bool extend_constant(LineParser *parser, const Line *line, const char *source)
{
    Line *start = parse_latest_line(parser);
    if (!line_has_trait(line, LOAD_STORE_EXTENDS) || start == NULL || start->role != ROLE_BODY ||
        !line_has_trait(start, LOAD_STORE_CONSTANT) || start->terms[1].kind == TERM_REGISTER ||
        !term_is_register(&start->terms[0], line->terms[0].reg) ||
        start->cost >= MAX_CONSTANT_PARTS * line->cost)
        return false;
    start->cost += line->cost;
    if (start->constant == NULL)
        return true;
    start->constant = name_constant(parser->lifter, start->constant, source);
    /* Both parts of a negative number are printed whole. */
    if (start->terms[1].number >= 0)
        start->terms[1].number |= line->terms[1].number;
    return true;
}

void load_store_add_line(LineParser *parser, Line line, const char *source)
{
    Lifter *lifter = parser->lifter;
    if (extend_constant(parser, &line, source))
        return;
    if (line_has_trait(&line, LOAD_STORE_CONSTANT) && line.terms[1].kind == TERM_NUMBER) {
        const char *opcode = text_equals(line.opcode, "movs") ? "mov" : line.opcode;
        const char *start = arena_format(lifter->arena, "%s %u", opcode, line.terms[0].width);
        line.constant = name_constant(lifter, start, source);
    }
    if (line_has_trait(&line, LOAD_STORE_STORES) && line.term_count == 2) {
        Term value = line.terms[0];
        line.terms[0] = line.terms[1];
        line.terms[1] = value;
    }
    make_address(lifter, &line);
    reach_far_slot(parser, &line, &line.terms[0]);
    reach_far_slot(parser, &line, &line.terms[1]);
    line.moves_frame |= line.shape == SHAPE_STACK || term_is_register(line.terms, STACK_POINTER);
    parse_add_line(parser, &line);
}

void load_store_advance(LineParser *parser, const Line *access, const Term *address, int64_t bytes)
{
    static const Mnemonic add = {"add", SHAPE_ADDRESS, 0, 0, 0, 0, 0};
    const JitMachine *machine = parser->lifter->machine;
    Line line = parse_empty_line();
    parse_set_mnemonic(parser, &line, "advance", &add);
    line.term_count = 2;
    line.terms[0] = term_of_register(address->reg, address->base_width);
    line.terms[1] = *address;
    line.terms[1].number = bytes;
    if (address->reg == machine->named[LOAD_STORE_COPY_FROM] ||
        address->reg == machine->named[LOAD_STORE_COPY_TO]) {
        line.terms[0].permitted = regset_of(address->reg);
        line.terms[1].permitted = regset_of(address->reg);
    }
    line.moves_frame = address->reg == STACK_POINTER;
    line.opens_frame = access->opens_frame;
    parse_add_line(parser, &line);
}
