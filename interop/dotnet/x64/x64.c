/* x64.c: registers and calling conventions. */
#include "interop/dotnet/x64/x64.h"

#include "base/memory.h"

enum {
    MASK_COUNT = 8,
};

/* By width: 8, 4, 2 and 1 bytes. The first are in the order of X64Register. */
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

/* Common types that System V does not pass as it does a reference. */
static const TypePassing system_v_types[] = {
    {"float double System.Numerics.Vector2", true, 1, 1, false},
    {"System.Numerics.Complex System.Numerics.Vector3 System.Numerics.Vector4 "
     "System.Numerics.Quaternion",
     true, 2, 2, false},
    {"System.Numerics.Vector`1[* System.Runtime.Intrinsics.Vector128`1[* "
     "System.Runtime.Intrinsics.Vector256`1[* System.Runtime.Intrinsics.Vector512`1[*",
     true, 0, 0, false},
    {0},
};

static const Convention system_v = {
    .integer_arguments = "rdi rsi rdx rcx r8 r9",
    .vector_arguments = "xmm0 xmm1 xmm2 xmm3 xmm4 xmm5 xmm6 xmm7",
    .integer_results = "rax rdx",
    .vector_results = "xmm0 xmm1",
    .hidden_parameters = "r10+r11",
    .hidden_arguments = "r11",
    .funclet_parameters = "rdi+rsi+rdx+rcx+r8+r9",
    .passes_two_words = true,
    .types = system_v_types,
    .helpers =
        (const SpecialHelper[]){
            {"ASSIGN_BYREF", "rsi+rdi", "rax+rcx+rsi+rdi", "rsi+rdi"},
            {"ASSIGN_REF", "rdi+rsi", "volatile", NULL},
            {0},
        },
};

static const Convention windows = {
    .integer_arguments = "rcx rdx r8 r9",
    .vector_arguments = "xmm0 xmm1 xmm2 xmm3",
    .integer_results = "rax",
    .vector_results = "xmm0",
    .hidden_parameters = "r10+r11",
    .hidden_arguments = "r11",
    .funclet_parameters = "rcx+rdx+r8+r9",
    .is_positional = true,
    .types = (const TypePassing[]){{"float double", true, 1, 1, false}, {0}},
    .helpers =
        (const SpecialHelper[]){
            {"ASSIGN_BYREF", "rsi+rdi", "rax+rcx+rsi+rdi", "rsi+rdi"},
            {"ASSIGN_REF", "rcx+rdx", "volatile", NULL},
            {0},
        },
};

/* x86 passes these on the stack. It returns floats on the x87 stack, and structs in a buffer. */
static const TypePassing x86_types[] = {
    {"float double", true, 0, 0, false},
    {"long ulong", false, 0, 2, false},
    {"System.Span`1[* System.ReadOnlySpan`1[* System.Memory`1[* System.ReadOnlyMemory`1[* "
     "System.ArraySegment`1[* System.DateTime System.TimeSpan System.Decimal System.Guid "
     "System.DateTimeOffset System.Int128 System.UInt128 System.Numerics.BigInteger "
     "System.Numerics.Complex System.Numerics.Vector`1[* System.Runtime.Intrinsics.Vector128`1[* "
     "System.Runtime.Intrinsics.Vector256`1[*",
     false, 0, 0, false},
    {0},
};

static const Convention x86 = {
    .integer_arguments = "ecx edx",
    .vector_arguments = "",
    .integer_results = "eax edx",
    .vector_results = "",
    .hidden_parameters = "eax",
    .funclet_parameters = "eax",
    .types = x86_types,
    .helpers =
        (const SpecialHelper[]){
            {"ASSIGN_BYREF", "esi+edi", "ecx+esi+edi", "esi+edi"},
            {"ASSIGN_REF_", "edx", "edx", NULL}, /* its name ends in the value's register */
            {"LLSH", "eax+edx+ecx", "volatile", "eax+edx"},
            {"LRS", "eax+edx+ecx", "volatile", "eax+edx"},
            {"INIT_PINVOKE_FRAME", "edi", "eax+esi", "esi"},
            {0},
        },
};

static bool add_integers(JitMachine *machine, size_t count, Diag *diag)
{
    unsigned widest = machine->set->word_size == 8 ? 0 : 1;
    for (size_t i = 0; i < count; i++) {
        Register reg;
        if (!machine_require(machine, integer_names[i][widest], &reg, diag))
            return false;
        for (unsigned view = widest; view < COUNT_OF(integer_names[i]); view++)
            machine_add_view(machine, integer_names[i][view], reg, 8U >> view);
        machine->integers |= regset_of(reg);
        if (i <= X64_RDI)
            machine->named[i] = reg;
    }
    machine_add_view(machine, "rsp", STACK_POINTER, 8);
    machine_add_view(machine, "esp", STACK_POINTER, 4);
    machine->named[X64_R11] = target_find_register(machine->target, "r11");
    return true;
}

static bool add_vectors_and_masks(JitMachine *machine, unsigned count, Diag *diag)
{
    Arena *arena = machine->arena;
    Register reg;
    for (unsigned i = 0; i < count; i++) {
        if (!machine_require(machine, arena_format(arena, "xmm%u", i), &reg, diag))
            return false;
        for (unsigned view = 0; view < 3; view++)
            machine_add_view(machine, arena_format(arena, "%cmm%u", "xyz"[view], i), reg,
                             16U << view);
        machine->vectors |= regset_of(reg);
    }
    machine->named[X64_XMM0] = target_find_register(machine->target, "xmm0");
    for (unsigned i = 0; i < MASK_COUNT; i++) {
        const char *name = arena_format(arena, "k%u", i);
        if (!machine_require(machine, name, &reg, diag))
            return false;
        machine_add_view(machine, name, reg, 8);
    }
    return true;
}

static bool describe_x64(JitMachine *machine, Diag *diag)
{
    return add_integers(machine, COUNT_OF(integer_names), diag) &&
           add_vectors_and_masks(machine, 32, diag);
}

static bool describe_x86(JitMachine *machine, Diag *diag)
{
    return add_integers(machine, X64_RDI + 1, diag) && add_vectors_and_masks(machine, 8, diag);
}

const InstructionSet x64_instruction_set = {
    .word_size = 8,
    .names_callees = true,
    .folds_loads = true,
    .unix_convention = &system_v,
    .windows_convention = &windows,
    .describe = describe_x64,
    .parse = x64_parse,
    .review = x64_review,
    .read_frame = x64_read_frame,
    .price = x64_price,
};

const InstructionSet x86_instruction_set = {
    .word_size = 4,
    .names_callees = true,
    .folds_loads = true,
    .unix_convention = &x86,
    .windows_convention = &x86,
    .describe = describe_x86,
    .parse = x64_parse,
    .review = x64_review,
    .read_frame = x64_read_frame,
    .price = x64_price,
};
