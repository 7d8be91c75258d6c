/* arm64.c: registers and the calling convention. The three systems differ only in how they pass
 * arguments on the stack and to variadic functions. */
#include "interop/dotnet/arm64/arm64.h"

#include "base/memory.h"

enum {
    INTEGER_COUNT = 29,
    FIRST_SPARE = 17, /* x17 is the JIT's own, and x18 the system's */
    LAST_SPARE = 18,
    VECTOR_COUNT = 32,
};

/* Common types that are not passed as a reference is. */
static const TypePassing types[] = {
    {"float double System.Numerics.Vector`1[* System.Runtime.Intrinsics.Vector64`1[* "
     "System.Runtime.Intrinsics.Vector128`1[*",
     true, 1, 1, false},
    {"System.Numerics.Complex System.Numerics.Vector2 System.Runtime.Intrinsics.Vector256`1[*",
     true, 2, 2, false},
    {"System.Numerics.Vector3", true, 3, 3, false},
    {"System.Numerics.Vector4 System.Numerics.Quaternion System.Runtime.Intrinsics.Vector512`1[*",
     true, 4, 4, false},
    {0},
};

static const Convention convention = {
    .integer_arguments = "x0 x1 x2 x3 x4 x5 x6 x7",
    .vector_arguments = "v0 v1 v2 v3 v4 v5 v6 v7",
    .integer_results = "x0 x1",
    .vector_results = "v0 v1 v2 v3",
    .hidden_parameters = "x8+x11+x12",
    .hidden_arguments = "x8+x11+x12+x15",
    .funclet_parameters = "x0+x1",
    .passes_two_words = true,
    .types = types,
    .helpers =
        (const SpecialHelper[]){
            {"ASSIGN_BYREF", "x13+x14", "x12+x13+x14+x15+x16", "x13+x14"},
            {"ASSIGN_REF", "x14+x15", "x12+x14+x15+x16", NULL},
            {0},
        },
};

static const struct {
    const char *name;
    Register reg;
    unsigned width;
} others[] = {
    {"sp", STACK_POINTER, 8},          {"fp", FRAME_POINTER, 8},
    {"lr", UNALLOCATED_REGISTER, 8},   {"xip1", UNALLOCATED_REGISTER, 8},
    {"wip1", UNALLOCATED_REGISTER, 4}, {"xpr", UNALLOCATED_REGISTER, 8},
    {"xzr", UNALLOCATED_REGISTER, 8},  {"wzr", UNALLOCATED_REGISTER, 4},
};

static bool add_integers(JitMachine *machine, Diag *diag)
{
    Register x[INTEGER_COUNT];
    for (unsigned i = 0; i < INTEGER_COUNT; i++) {
        if (i >= FIRST_SPARE && i <= LAST_SPARE)
            continue;
        const char *name = arena_format(machine->arena, "x%u", i);
        if (!machine_require(machine, name, &x[i], diag))
            return false;
        machine_add_view(machine, name, x[i], 8);
        machine_add_view(machine, arena_format(machine->arena, "w%u", i), x[i], 4);
        machine->integers |= regset_of(x[i]);
    }
    machine_add_view(machine, "xip0", x[16], 8);
    machine_add_view(machine, "wip0", x[16], 4);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        machine_add_view(machine, others[i].name, others[i].reg, others[i].width);

    machine->named[LOAD_STORE_FAR_OFFSET] = UNALLOCATED_REGISTER;
    machine->named[ARM64_CELL] = x[11];
    machine->named[ARM64_BARRIER_TARGET] = x[12];
    machine->named[LOAD_STORE_COPY_FROM] = x[13];
    machine->named[LOAD_STORE_COPY_TO] = x[14];
    machine->named[ARM64_BARRIER_VALUE] = x[15];
    machine->named[ARM64_CALL_TARGET] = x[16];
    return true;
}

static bool describe(JitMachine *machine, Diag *diag)
{
    for (unsigned i = 0; i < VECTOR_COUNT; i++) {
        const char *name = arena_format(machine->arena, "v%u", i);
        Register reg;
        if (!machine_require(machine, name, &reg, diag))
            return false;
        machine_add_view(machine, name, reg, 16);
        for (unsigned view = 0; view < 5; view++)
            machine_add_view(machine, arena_format(machine->arena, "%c%u", "bhsdq"[view], i), reg,
                             1U << view);
        machine->vectors |= regset_of(reg);
    }
    return add_integers(machine, diag);
}

const InstructionSet arm64_instruction_set = {
    .word_size = 8,
    .unix_convention = &convention,
    .windows_convention = &convention,
    .describe = describe,
    .parse = arm64_parse,
    .review = arm64_review,
    .read_frame = load_store_read_frame,
};
