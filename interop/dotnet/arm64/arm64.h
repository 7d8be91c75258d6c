/* arm64.h: AArch64, on Linux, Windows and macOS. */
#ifndef INTEROP_DOTNET_ARM64_ARM64_H
#define INTEROP_DOTNET_ARM64_ARM64_H
#include "interop/dotnet/load_store/load_store.h"

extern const InstructionSet arm64_instruction_set;

typedef enum {
    ARM64_CELL = FIRST_ARCHITECTURE_REGISTER, /* x11 */
    ARM64_BARRIER_TARGET,                     /* x12 */
    ARM64_BARRIER_VALUE,                      /* x15 */
    ARM64_CALL_TARGET,                        /* x16 */
} Arm64Register;

typedef enum {
    ARM64_PAIR = FIRST_ARCHITECTURE_TRAIT,
    ARM64_WRITES_SECOND = FIRST_ARCHITECTURE_TRAIT << 1,
    ARM64_UPDATES_BY_NUMBER = FIRST_ARCHITECTURE_TRAIT << 2, /* as in "orr v0.4s, #1" */
} Arm64Trait;

/* mnemonics.c. NULL if unknown. */
const Mnemonic *arm64_find_mnemonic(const char *name, bool has_vector_operand);

/* syntax.c */
bool arm64_parse(LineParser *parser, char *text);

/* idioms.c */
bool arm64_review(Lifter *lifter);
#endif
