/* arm.h: 32-bit Arm: Thumb-2, with floats in registers. */
#ifndef INTEROP_DOTNET_ARM_ARM_H
#define INTEROP_DOTNET_ARM_ARM_H
#include "interop/dotnet/load_store/load_store.h"

extern const InstructionSet arm_instruction_set;

typedef enum {
    ARM_CELL = FIRST_ARCHITECTURE_REGISTER, /* r4 */
    ARM_SAVED_STACK,                        /* r9, in a method that uses stackalloc */
    ARM_LINK,
} ArmRegister;

typedef enum {
    ARM_HAS_SHORT_FORM = FIRST_ARCHITECTURE_TRAIT, /* which prints its first source as its result */
    ARM_COMPARES = FIRST_ARCHITECTURE_TRAIT << 1,  /* it also serves to compare longs */
} ArmTrait;

extern const Mnemonic arm_mnemonics[];

/* syntax.c */
bool arm_parse(LineParser *parser, char *text);

/* idioms.c */
bool arm_review(Lifter *lifter);
#endif
