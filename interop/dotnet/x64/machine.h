/* machine.h: a target as listings spell it, with its calling convention. */
#ifndef INTEROP_DOTNET_X64_MACHINE_H
#define INTEROP_DOTNET_X64_MACHINE_H
#include "interop/dotnet/lift/lift.h"

enum {
    STACK_POINTER = MAX_REGISTERS, /* stands for rsp, which no target has */
    MAX_REGISTER_ARGUMENTS = 8,
};

/* The registers that some instructions imply. */
typedef enum {
    X64_RAX,
    X64_RCX,
    X64_RDX,
    X64_RBP,
    X64_RSI,
    X64_RDI,
    X64_R10,
    X64_R11,
    X64_NAMED_COUNT,
} NamedRegister;

typedef struct {
    Register reg;
    uint8_t width;
} RegisterView;

typedef struct {
    Register items[MAX_REGISTER_ARGUMENTS];
    unsigned count;
    RegSet all;
} RegisterSequence;

struct Machine {
    const Target *target;
    KeyTable view_names; /* such as "eax" and "ymm3" */
    ARRAY(RegisterView) views;
    Register named[X64_NAMED_COUNT];
    uint8_t class_of[MAX_REGISTERS];
    uint8_t integer_class;
    uint8_t vector_class;
    RegSet integers;
    RegSet vectors;
    RegSet evex_only;
    RegSet volatiles;

    bool is_positional; /* as on Windows: the nth argument takes the nth register of its kind */
    RegisterSequence integer_arguments;
    RegisterSequence vector_arguments;
    RegisterSequence integer_results;
    RegisterSequence vector_results;
};

/* Fails if the target lacks a register of x64. */
bool machine_describe(Arena *arena, const Target *target, bool is_windows, Machine *machine,
                      Diag *diag);

/* NULL unless the text names a register. */
const RegisterView *machine_find_view(const Machine *machine, const char *text, size_t length);

static inline RegSet machine_set_of(const Machine *machine, NamedRegister name)
{
    return regset_of(machine->named[name]);
}
#endif
