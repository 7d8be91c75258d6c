/* idioms.c: what only the whole method, or a line's neighbours, can tell. */
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/x64/x64.h"

enum {
    VEX_VECTOR_COUNT = 16,
};

/* Without the comments that open a listing, the prolog tells. */
static bool has_frame_pointer(const Lifter *lifter, const MethodText *text)
{
    for (size_t i = 0; i < text->lines.count && text->lines.items[i][0] != 'G'; i++) {
        const char *comment = text->lines.items[i];
        if (text_starts_with(comment, "; ") && text_ends_with(comment, " based frame"))
            return text_ends_with(comment, "bp based frame");
    }
    for (uint32_t i = 0; i < lifter->prolog_end; i++) {
        const Line *line = &lifter->lines.items[i];
        if (term_is_register(&line->terms[0], lifter->machine->named[X64_RBP]) &&
            line->term_count == 2 && line->terms[1].reg == STACK_POINTER &&
            (line->shape == SHAPE_ADDRESS || line->terms[1].kind == TERM_REGISTER))
            return true;
    }
    return false;
}

static bool has_evex(const char *features)
{
    return features[0] == '\0' || strstr(features, "EVEX") || strstr(features, "AVX512") ||
           strstr(features, "AVX10");
}

static RegSet evex_registers(const Machine *machine)
{
    RegSet registers = machine->vectors;
    for (unsigned i = 0; i < VEX_VECTOR_COUNT && registers != 0; i++)
        regset_pop(&registers);
    return registers;
}

static bool adds_word_to(const Machine *machine, const Line *line, X64Register name)
{
    return text_equals(line->opcode, "add") &&
           term_is_register(&line->terms[0], machine->named[name]) &&
           line->terms[1].kind == TERM_NUMBER && line->terms[1].number == machine->set->word_size;
}

/* A struct with references is copied word by word, always from rsi to rdi. */
static void fix_struct_copy(const Machine *machine, Line *first, Line *second)
{
    if (!adds_word_to(machine, first, X64_RSI) || !adds_word_to(machine, second, X64_RDI))
        return;
    first->terms[0].permitted = machine_set_of(machine, X64_RSI);
    second->terms[0].permitted = machine_set_of(machine, X64_RDI);
}

/* "cmp dword ptr [rdi], edi" is part of the call that follows, and reads its argument. */
static bool checks_this(const Machine *machine, const Line *line)
{
    const Term *terms = line->terms;
    Register first_argument = machine->integer_arguments.items[0];
    return text_equals(line->opcode, "cmp") && terms[0].kind == TERM_MEMORY &&
           terms[0].width == 4 && terms[0].reg == first_argument && terms[0].number == 0 &&
           terms[0].index == NO_REGISTER && terms[1].reg == first_argument;
}

/* A call through an interface passes the address of its cell in r11. */
static RegSet cell_argument(const Machine *machine, const Line *call)
{
    const Term *target = &call->terms[0];
    bool is_cell = target->kind == TERM_MEMORY && target->reg == machine->named[X64_R11] &&
                   target->number == 0;
    return is_cell ? machine_set_of(machine, X64_R11) : 0;
}

bool x64_review(Lifter *lifter, const MethodText *text)
{
    const Machine *machine = lifter->machine;
    if (has_frame_pointer(lifter, text)) {
        lifter->frame_pointer = machine->named[X64_RBP];
        lifter->unallocated = machine_set_of(machine, X64_RBP);
    }
    lifter->reserved =
        lifter->unallocated | (has_evex(text->features) ? 0 : evex_registers(machine));
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (i > 0)
            fix_struct_copy(machine, line - 1, line);
        if (checks_this(machine, line))
            line->role = ROLE_FRAME;
        if (line_is_call(line))
            line->arguments = cell_argument(machine, line);
    }
    return true;
}
