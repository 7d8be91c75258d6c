/* writer.h: what the files of write-back share. */
#ifndef INTEROP_LLVM_WRITE_WRITER_H
#define INTEROP_LLVM_WRITE_WRITER_H
#include "interop/llvm/write/write.h"

typedef struct {
    RegSet read;
    RegSet written;
    uint32_t only_line; /* of the step, in its block; NO_ID if it has none, or several */
    bool loads_constant;
} StepEffects;

/* Where a value is while it has no register. */
typedef struct {
    uint32_t slot_number; /* its new stack object's number plus 1, or 0 */
    bool is_remade;       /* by running `definition` again, in place of a reload */
    bool is_folded;       /* into some instruction, which needs the slot all the same */
    InstructionId definition;
} ValueHome;

/* One block of the output. */
typedef struct {
    uint32_t number;
    const MirBlock *original; /* for the block on a split edge, the edge's target */
    bool is_split;
    ARRAY(MirSuccessor) successors;
    TextList lines;
    ARRAY(StepEffects) effects;
    RegSet live_in; /* at first, only what the block itself reads before writing */
    RegSet written;
} OutputBlock;

typedef struct {
    Arena *arena;
    const Lowering *lowering;
    const Allocation *allocation;
    const char *problem;

    OutputBlock *blocks; /* the function's own, then those on split edges */
    size_t block_count;
    ValueHome *homes;       /* by value */
    ARRAY(ValueId) spilled; /* in order of their slots' numbers */
} MirWriter;

/* Appends the step's instructions to the block. */
void writer_add_step(MirWriter *writer, OutputBlock *block, const Step *step);

/* The first comes before any step is added, and the second once live-ins are known. */
void tidy_find_constants(MirWriter *writer);
void tidy_block(const MirWriter *writer, OutputBlock *block, RegSet live_out);

/* Where a branch of the block goes now, that went to block `number`. */
uint32_t writer_retarget(const OutputBlock *block, uint32_t number);

unsigned writer_slot_size(const MirWriter *writer, ValueId value);
unsigned writer_slot_alignment(const MirWriter *writer, unsigned size);

/* Prints the `stack` key: the function's own objects, and the new spill slots. */
void writer_write_stack(const MirWriter *writer, FILE *stream);

/* Prints all that comes before the blocks. `writer` is NULL for a function as it came. */
void write_header(Arena *arena, const MirFunction *function, const MirWriter *writer, FILE *stream);

/* A line of MIR from its parts: `operands` holds the results first. `memory` may be NULL. */
const char *write_instruction_line(Arena *arena, const MirInstruction *instruction,
                                   const char *opcode, TextList operands, const char *memory);
#endif
