/* idioms.c: what only the whole method, or a line's neighbours, can tell. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "interop/dotnet/x64/x64.h"

enum {
    VEX_VECTOR_COUNT = 16,
};

/* Without the comments that open a listing, the prolog tells. */
static bool has_frame_pointer(const Lifter *lifter)
{
    for (size_t i = 0; i < lifter->text->lines.count; i++) {
        const char *comment = lifter->text->lines.items[i];
        if (text_starts_with(comment, LABEL_PREFIX))
            break;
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

static RegSet evex_registers(const JitMachine *machine)
{
    RegSet registers = machine->vectors;
    for (unsigned i = 0; i < VEX_VECTOR_COUNT && registers != 0; i++)
        regset_pop(&registers);
    return registers;
}

static bool adds_word_to(const JitMachine *machine, const Line *line, X64Register name)
{
    return text_equals(line->opcode, "add") &&
           term_is_register(&line->terms[0], machine->named[name]) &&
           line->terms[1].kind == TERM_NUMBER && line->terms[1].number == machine->set->word_size;
}

/* A struct with references is copied word by word, always from rsi to rdi. */
static void fix_struct_copy(const JitMachine *machine, Line *first, Line *second)
{
    if (!adds_word_to(machine, first, X64_RSI) || !adds_word_to(machine, second, X64_RDI))
        return;
    first->terms[0].permitted = machine_set_of(machine, X64_RSI);
    second->terms[0].permitted = machine_set_of(machine, X64_RDI);
}

/* "cmp dword ptr [rdi], edi" is part of the call that follows, and reads its argument. */
static bool checks_this(const JitMachine *machine, const Line *line)
{
    const Term *terms = line->terms;
    Register first_argument = machine->integer_arguments.items[0];
    return text_equals(line->opcode, "cmp") && terms[0].kind == TERM_MEMORY &&
           terms[0].width == 4 && terms[0].reg == first_argument && terms[0].number == 0 &&
           terms[0].index == NO_REGISTER && terms[1].reg == first_argument;
}

static bool holds_constant(const Lifter *lifter, size_t index, Register reg)
{
    for (size_t back = 1; back <= index && back <= LONGEST_SET_UP; back++) {
        const Line *line = &lifter->lines.items[index - back];
        if (line->shape == SHAPE_CALL ||
            (line->result_count > 0 && term_is_register(line->terms, reg)))
            return line->constant != NULL;
    }
    return false;
}

/* A call through a cell passes its address: in r11 through an interface, and in rax from
 * ReadyToRun code's tail calls, and on x86. A slot of a virtual table may be printed alike. */
static RegSet cell_argument(const Lifter *lifter, size_t index)
{
    const JitMachine *machine = lifter->machine;
    const Line *call = &lifter->lines.items[index];
    const Term *target = &call->terms[0];
    if (target->kind != TERM_MEMORY || target->reg >= MAX_REGISTERS || target->number != 0)
        return 0;
    bool is_x86 = x64_is_x86(machine);
    bool may_be_in_rax =
        target->reg == machine->named[X64_RAX] && (is_x86 || call->shape == SHAPE_TAIL_CALL);
    bool is_cell = target->reg == machine->named[X64_R11] ||
                   (may_be_in_rax && ((is_x86 && call->text[0] == '\0') ||
                                      holds_constant(lifter, index, target->reg)));
    return is_cell ? regset_of(target->reg) : 0;
}

/* ---- x86 ---- */

/* A barrier's name ends in the register that the allocator chose for the value. */
static bool read_barrier_value(const JitMachine *machine, Line *call)
{
    const char *kind =
        text_starts_with(call->text, HELPER_PREFIX) ? strstr(call->text, "ASSIGN_REF_") : NULL;
    if (kind == NULL)
        return true;
    char name[] = "???";
    const char *suffix = kind + strlen("ASSIGN_REF_");
    for (size_t i = 0; i < strlen(name) && suffix[i] != '\0'; i++)
        name[i] = (char)tolower((unsigned char)suffix[i]);
    const RegisterView *view = machine_find_view(machine, name, strlen(name));
    if (view == NULL)
        return false;
    Term *value = &call->terms[call->term_count++];
    *value = term_of_register(view->reg, view->width);
    value->permitted =
        machine->integers & ~machine_set_of(machine, X64_RDX) & ~machine_set_of(machine, X64_RBP);
    return true;
}

/* Outside prologs a push passes an argument. A funclet saves nothing, so its prolog is a nop. */
static bool review_x86(Lifter *lifter, size_t index)
{
    static const Mnemonic push = {"push", SHAPE_READ, 100, 0, TRAIT_FOLDS, 0, 0};
    Line *line = &lifter->lines.items[index];
    if (index >= lifter->prolog_end && text_equals(line->opcode, "push")) {
        line->mnemonic = &push;
        line->shape = push.shape;
        line->moves_frame = false;
    }
    line->opens_frame =
        text_equals(line->opcode, "nop") && index + 1 < lifter->lines.count && line[1].starts_group;
    parse_keep_parts_together(lifter, index);
    /* These also serve to compare longs. */
    line->may_discard = text_equals(line->opcode, "sbb") || text_equals(line->opcode, "or");
    return line->shape != SHAPE_CALL || read_barrier_value(lifter->machine, line) ||
           lift_refuse(lifter, UNREADABLE_OPERAND);
}

bool x64_review(Lifter *lifter)
{
    const JitMachine *machine = lifter->machine;
    bool is_framed = has_frame_pointer(lifter);
    lifter->frame_pointer = is_framed ? machine->named[X64_RBP] : NO_REGISTER;
    if (is_framed || x64_is_x86(machine))
        lifter->unallocated = machine_set_of(machine, X64_RBP);
    lifter->reserved =
        lifter->unallocated | (has_evex(lifter->text->features) ? 0 : evex_registers(machine));
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (i > 0)
            fix_struct_copy(machine, line - 1, line);
        if (checks_this(machine, line))
            line->role = ROLE_FRAME;
        if (line_is_call(line))
            line->arguments = cell_argument(lifter, i);
        if (x64_is_x86(machine) && !review_x86(lifter, i))
            return false;
    }
    return true;
}
