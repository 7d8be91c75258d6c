/* lower.h: turns a MIR function into a method, remembering enough to write an allocation back.
 * docs/importing.md describes the translation. */
#ifndef INTEROP_LLVM_LOWER_LOWER_H
#define INTEROP_LLVM_LOWER_LOWER_H
#include "interop/llvm/mir/jumps.h"
#include "lsra/allocator.h"

typedef struct {
    uint32_t virtual_register; /* NO_ID for a range of a physical register */
    uint32_t fixed_slot;       /* where a parameter arrives on the stack, or NO_ID */
    bool is_constant;          /* its one definition could run anywhere */
} ValueOrigin;

typedef struct {
    const MirInstruction *first;
    size_t count;  /* several for a block's terminators; none for a landing pad's registers */
    bool is_moved; /* a constant that is now loaded where it is used */
} InstructionOrigin;

/* The method's blocks are the function's, in the same order. */
typedef struct {
    const Machine *machine;
    const MirFunction *function;
    Method method;
    const Plan *plan; /* it points at `method`, so a Lowering stays where it was made */
    ARRAY(ValueOrigin) values;
    ARRAY(InstructionOrigin) instructions;
    Jumps jumps;
} Lowering;

/* Returns NULL, or why the function cannot be represented. */
const char *lower_function(Arena *arena, const Machine *machine, const MirFunction *function,
                           Lowering *out);

/* The form of `instruction` that takes a virtual register from memory, or FOLD_COUNT. */
Fold lower_fold_of(const MirInstruction *instruction, uint32_t virtual_register);

/* The passes of lower_function, in order. The first gives each virtual register one value. */
const char *lower_instructions(Arena *arena, Lowering *lowering);
void lower_split_webs(Arena *arena, Lowering *lowering);
void lower_reshape(Arena *arena, Lowering *lowering);

/* For those passes. */
uint32_t *lower_count_predecessors(Arena *arena, const MirFunction *function);

/* By block: whether it lies on or between loops that make no call. */
bool *lower_find_tight_loops(Arena *arena, const Method *method);

/* Adds the function's next block to the method, with its edges. */
void lower_start_block(Arena *arena, Lowering *lowering, double weight,
                       const uint32_t *predecessor_counts);
#endif
