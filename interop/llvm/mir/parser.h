/* parser.h: what the files of the MIR parser share. */
#ifndef INTEROP_LLVM_MIR_PARSER_H
#define INTEROP_LLVM_MIR_PARSER_H
#include "interop/llvm/mir/mir.h"

typedef struct {
    Arena *arena;
    const Machine *machine;
    MirFunction *function;
    size_t largest_number;    /* that a register, block or slot of this function may have */
    size_t instruction_count; /* of the function so far */
    size_t successor_count;   /* of the block so far, with repeats */

    /* The machine's answers, remembered because each runs many patterns. */
    KeyTable opcode_names;
    ARRAY(const Opcode *) opcodes;
    KeyTable outside_names; /* of registers that are never allocated */
    KeyTable class_names;
    ARRAY(VirtualClass) classes;

    ARRAY(MirOperand) operands; /* of the instruction being read */
} MirParser;

/* Records the function's first problem, and returns false. */
bool parser_refuse(MirParser *parser, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Reads the number at `text`, which must be small enough to index an array. */
bool parser_read_number(MirParser *parser, const char *text, uint32_t *out);

bool parser_declare_virtual(MirParser *parser, uint32_t number, const char *class_name);

/* Adds the instruction on the line to the block, unless it is only for debuggers. */
bool parser_read_instruction(MirParser *parser, char *line, MirBlock *block);

/* Fills in what the function's sections say of registers, slots and jump tables. */
bool parser_read_sections(MirParser *parser);

/* The registers that the LLVM IR reserves, as -ffixed-x20 makes it. */
RegSet parser_fixed_registers(Arena *arena, const MirModule *module);

/* Fills in what the LLVM IR says of each function. Fails if it is for another target. */
bool parser_read_preamble(Arena *arena, MirModule *module, const char *path, Diag *diag);
#endif
