#include "interop/dotnet/x64/machine.h"

#include <string.h>

#include "base/memory.h"

enum {
    VECTOR_COUNT = 32,
    VEX_VECTOR_COUNT = 16,
    MASK_COUNT = 8,
};

/* By width: 8, 4, 2 and 1 bytes. */
static const char *const integer_names[][4] = {
    {"rax", "eax", "ax", "al"},      {"rcx", "ecx", "cx", "cl"},
    {"rdx", "edx", "dx", "dl"},      {"rbx", "ebx", "bx", "bl"},
    {"rbp", "ebp", "bp", "bpl"},     {"rsi", "esi", "si", "sil"},
    {"rdi", "edi", "di", "dil"},     {"r8", "r8d", "r8w", "r8b"},
    {"r9", "r9d", "r9w", "r9b"},     {"r10", "r10d", "r10w", "r10b"},
    {"r11", "r11d", "r11w", "r11b"}, {"r12", "r12d", "r12w", "r12b"},
    {"r13", "r13d", "r13w", "r13b"}, {"r14", "r14d", "r14w", "r14b"},
    {"r15", "r15d", "r15w", "r15b"},
};

static const char *const named_registers[X64_NAMED_COUNT] = {"rax", "rcx", "rdx", "rbp",
                                                             "rsi", "rdi", "r10", "r11"};

typedef struct {
    const char *integer_arguments;
    const char *vector_arguments;
    const char *integer_results;
    const char *vector_results;
} Convention;

static const Convention system_v = {
    "rdi rsi rdx rcx r8 r9",
    "xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7",
    "rax rdx",
    "xmm0 xmm1",
};

static const Convention windows = {"rcx rdx r8 r9", "xmm0 xmm1 xmm2 xmm3", "rax", "xmm0"};

static void add_view(Arena *arena, Machine *machine, const char *name, Register reg, unsigned width)
{
    key_table_add_string(&machine->view_names, name);
    ARRAY_PUSH(arena, &machine->views, (RegisterView){reg, (uint8_t)width});
}

static bool require(const Machine *machine, const char *name, Register *reg, Diag *diag)
{
    *reg = target_find_register(machine->target, name);
    if (*reg != NO_REGISTER)
        return true;
    diag_error(diag, NO_POSITION, "target %s has no register %s", machine->target->name, name);
    diag_help(diag, "a .NET listing needs rax to r15, xmm0 to xmm31 and k0 to k7");
    return false;
}

static bool add_integers(Arena *arena, Machine *machine, Diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(integer_names); i++) {
        Register reg;
        if (!require(machine, integer_names[i][0], &reg, diag))
            return false;
        for (unsigned view = 0; view < COUNT_OF(integer_names[i]); view++)
            add_view(arena, machine, integer_names[i][view], reg, 8U >> view);
        machine->integers |= regset_of(reg);
    }
    add_view(arena, machine, "rsp", STACK_POINTER, 8);
    add_view(arena, machine, "esp", STACK_POINTER, 4);
    return true;
}

static bool add_vectors_and_masks(Arena *arena, Machine *machine, Diag *diag)
{
    Register reg;
    for (unsigned i = 0; i < VECTOR_COUNT; i++) {
        if (!require(machine, arena_format(arena, "xmm%u", i), &reg, diag))
            return false;
        for (unsigned view = 0; view < 3; view++)
            add_view(arena, machine, arena_format(arena, "%cmm%u", "xyz"[view], i), reg,
                     16U << view);
        machine->vectors |= regset_of(reg);
        if (i >= VEX_VECTOR_COUNT)
            machine->evex_only |= regset_of(reg);
    }
    for (unsigned i = 0; i < MASK_COUNT; i++) {
        const char *name = arena_format(arena, "k%u", i);
        if (!require(machine, name, &reg, diag))
            return false;
        add_view(arena, machine, name, reg, 8);
    }
    return true;
}

static RegisterSequence sequence_of(const Machine *machine, const char *names)
{
    RegisterSequence sequence = {0};
    while (*names != '\0') {
        size_t length = strcspn(names, " ");
        Register reg = machine_find_view(machine, names, length)->reg;
        sequence.items[sequence.count++] = reg;
        sequence.all |= regset_of(reg);
        names += length + strspn(names + length, " ");
    }
    return sequence;
}

static void find_classes(Machine *machine)
{
    const Target *target = machine->target;
    for (unsigned i = 0; i < target->class_count; i++) {
        RegSet members = target->classes[i].members;
        machine->volatiles |= members & ~target->callee_saved;
        while (members != 0)
            machine->class_of[regset_pop(&members)] = (uint8_t)i;
    }
    machine->integer_class = machine->class_of[regset_lowest(machine->integers)];
    machine->vector_class = machine->class_of[regset_lowest(machine->vectors)];
}

bool machine_describe(Arena *arena, const Target *target, bool is_windows, Machine *machine,
                      Diag *diag)
{
    *machine = (Machine){.target = target, .view_names.arena = arena, .is_positional = is_windows};
    if (!add_integers(arena, machine, diag) || !add_vectors_and_masks(arena, machine, diag))
        return false;
    for (size_t i = 0; i < X64_NAMED_COUNT; i++)
        machine->named[i] = target_find_register(target, named_registers[i]);
    find_classes(machine);

    const Convention *convention = is_windows ? &windows : &system_v;
    machine->integer_arguments = sequence_of(machine, convention->integer_arguments);
    machine->vector_arguments = sequence_of(machine, convention->vector_arguments);
    machine->integer_results = sequence_of(machine, convention->integer_results);
    machine->vector_results = sequence_of(machine, convention->vector_results);
    return true;
}

const RegisterView *machine_find_view(const Machine *machine, const char *text, size_t length)
{
    size_t index = key_table_find(&machine->view_names, text, length);
    return index == KEY_ABSENT ? NULL : &machine->views.items[index];
}
