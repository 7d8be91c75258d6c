/* writer.h: what the files of write-back share. */
#ifndef INTEROP_LLVM_WRITE_WRITER_H
#define INTEROP_LLVM_WRITE_WRITER_H
#include "interop/llvm/write/write.h"

/* One block of the output. */
typedef struct {
    uint32_t number;
    const MirBlock *original; /* for the block on a split edge, the edge's target */
    bool is_split;
    ARRAY(MirSuccessor) successors;
    TextList lines;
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
    uint32_t *slot_numbers; /* by value: its new stack object's number plus 1, or 0 */
    ARRAY(ValueId) spilled; /* in order of those numbers */
} Writer;

/* Appends the step's instructions to the block. */
void writer_add_step(Writer *writer, OutputBlock *block, const Step *step);

/* Where a branch of the block goes now, that went to block `number`. */
uint32_t writer_retarget(const OutputBlock *block, uint32_t number);

unsigned writer_slot_size(const Writer *writer, ValueId value);
unsigned writer_slot_alignment(const Writer *writer, unsigned size);

/* Prints the `stack` key: the function's own objects, and the new spill slots. */
void writer_write_stack(const Writer *writer, FILE *stream);

/* Prints all that comes before the blocks. `writer` is NULL for a function as it came. */
void write_header(Arena *arena, const MirFunction *function, const Writer *writer, FILE *stream);

/* A line of MIR from its parts: `operands` holds the results first. `memory` may be NULL. */
const char *write_instruction_line(Arena *arena, const MirInstruction *instruction,
                                   const char *opcode, TextList operands, const char *memory);
#endif
