/* write.h: prints MIR for llc to read: as it came, or with an allocation applied. */
#ifndef INTEROP_LLVM_WRITE_WRITE_H
#define INTEROP_LLVM_WRITE_WRITE_H
#include "interop/llvm/lower/lower.h"

/* LLVM cannot read back a target's own constants, such as the offset of a thread-local variable on
 * Arm. Each is written as the address of a symbol whose name is this mark and then the assembler's
 * expression, a literal, and splice_assembly puts the literal in its place. */
#define LITERAL_MARK "lsratune literal:"

/* One for each such constant: NULL where it cannot be expressed. */
TextList write_literals(Arena *arena, const MirFunction *function);

void write_preamble(Arena *arena, const MirModule *module, FILE *stream);

/* llc wants a document for every function. This one has no code. */
void write_stub(const MirFunction *function, FILE *stream);

void write_unallocated(Arena *arena, const MirFunction *function, FILE *stream);

/* Returns NULL, or, having written nothing, why the allocation cannot be expressed. Unless it
 * `tidies` (see tidy.c), the code is the allocation's, step for step. */
const char *write_allocated(Arena *arena, const Lowering *lowering, const Allocation *allocation,
                            bool tidies, FILE *stream);

/* NULL, or why llc could not finish the function correctly after reading it back. */
const char *write_obstacle(Arena *arena, const Machine *machine, const MirFunction *function);
#endif
