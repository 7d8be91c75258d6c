/* x64.h: x64, and x86, which shares its syntax and its instructions. */
#ifndef INTEROP_DOTNET_X64_X64_H
#define INTEROP_DOTNET_X64_X64_H
#include "interop/dotnet/lift/parser.h"

extern const InstructionSet x64_instruction_set;
extern const InstructionSet x86_instruction_set;

/* The registers that some instructions imply. */
typedef enum {
    X64_RAX,
    X64_RCX,
    X64_RDX,
    X64_RBX,
    X64_RBP,
    X64_RSI,
    X64_RDI,
    X64_XMM0,
    X64_R11,
} X64Register;

typedef enum {
    X64_SELF_CONSTANT = FIRST_OWN_TRAIT, /* gives a constant if its operands are all one register */
    X64_COUNT_IN_RCX = FIRST_OWN_TRAIT << 1,
    X64_SLOW_LOAD = FIRST_OWN_TRAIT << 2,   /* takes two more cycles from memory */
    X64_TWO_SOURCES = FIRST_OWN_TRAIT << 3, /* without VEX, its result overwrites the first */
    X64_SHIFTS = FIRST_OWN_TRAIT << 4,      /* a number may be its second source */
    X64_CLEARS_MASK = FIRST_OWN_TRAIT << 5, /* its third operand, which thus is a result too */
    X64_MERGES = FIRST_OWN_TRAIT << 6,      /* from a register, it writes only the lowest lane */
} X64Trait;

static inline bool x64_is_x86(const JitMachine *machine)
{
    return machine->set->word_size == 4;
}

/* mnemonics.c. NULL if unknown. Vector instructions are found with or without their "v". */
const Mnemonic *x64_find_mnemonic(const char *name, bool has_vector_operand);
Cost x64_price(const Line *line, MemoryUse use, bool is_near);

/* syntax.c */
bool x64_parse(LineParser *parser, char *text);

/* idioms.c */
bool x64_review(Lifter *lifter);

/* frame.c */
void x64_read_frame(Lifter *lifter);
#endif
