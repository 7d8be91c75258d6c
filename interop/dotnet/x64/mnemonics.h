/* mnemonics.h: what each x64 instruction reads and writes, and what it costs. */
#ifndef INTEROP_DOTNET_X64_MNEMONICS_H
#define INTEROP_DOTNET_X64_MNEMONICS_H
#include "interop/dotnet/x64/machine.h"

typedef enum {
    SHAPE_DEFINE,  /* writes its first operand, and reads the others */
    SHAPE_MOVE,    /* likewise, and RyuJIT spills, reloads and copies with it */
    SHAPE_ADDRESS, /* likewise, but its memory operand is only an address */
    SHAPE_UPDATE,  /* also reads its first operand */
    SHAPE_VECTOR,  /* defines under a VEX prefix, and updates without */
    SHAPE_SWAP,    /* reads and writes both operands */
    SHAPE_READ,
    SHAPE_STACK, /* push and pop */
    SHAPE_PADDING,
    SHAPE_TRAP,
    SHAPE_CONDITIONAL,
    SHAPE_JUMP,
    SHAPE_CALL,
    SHAPE_TAIL_CALL,
    SHAPE_RETURN,
} Shape;

typedef enum {
    TRAIT_FOLDS = 1 << 0, /* its last source may be in memory */
    TRAIT_FOLDS_FIRST = 1 << 1,
    TRAIT_COMMUTES = 1 << 2,
    TRAIT_SELF_CONSTANT = 1 << 3, /* gives a constant if its operands are all one register */
    TRAIT_COUNT_IN_RCX = 1 << 4,
    TRAIT_TWO_RESULTS = 1 << 5,
    TRAIT_INTEGER_SOURCE = 1 << 6, /* of a vector instruction */
    TRAIT_IDLE_SOURCE = 1 << 7,    /* its second operand only fills the result's upper lanes */
    TRAIT_SHORT_FORM = 1 << 8,     /* implies its registers only because they happen to be those */
    TRAIT_SLOW_LOAD = 1 << 9,      /* takes two more cycles from memory */
} Trait;

typedef struct {
    const char *pattern; /* a last '*' stands for any ending */
    Shape shape;
    Cost throughput;
    unsigned latency; /* in cycles */
    unsigned traits;
    unsigned reads; /* implied registers: a bit for each NamedRegister */
    unsigned writes;
} Mnemonic;

typedef enum {
    MEMORY_NONE,
    MEMORY_READ,
    MEMORY_WRITE,
    MEMORY_UPDATE,
} MemoryUse;

/* NULL if unknown. Vector instructions are found with or without their "v". */
const Mnemonic *mnemonic_find(const char *name, bool has_vector_operand);

/* As RyuJIT's PerfScore counts it. Memory is near if it is the stack or has a constant address. */
Cost mnemonic_cost(const Mnemonic *mnemonic, MemoryUse use, bool is_near, unsigned width);
#endif
