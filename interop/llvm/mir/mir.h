/* mir.h: LLVM's machine IR, parsed far enough to see registers and control flow. All else stays
 * text, so that it can be written back as it came. */
#ifndef INTEROP_LLVM_MIR_MIR_H
#define INTEROP_LLVM_MIR_MIR_H
#include "interop/llvm/machine.h"
#include "ir/method.h"

/* A function past one of these is skipped. */
enum {
    MIR_MAX_LOOPS = 1000,       /* finding their weights can take the cube of this */
    MIR_MAX_SUCCESSORS = 10000, /* of one block */
    MIR_MAX_TERMINATORS = 64,   /* of one block */
    MIR_MAX_OPERANDS = 1000,    /* of one instruction, registers or not */
    MIR_MAX_NAME_LENGTH = 128,  /* of an opcode or a register class */
};

typedef enum {
    MIR_OTHER,
    MIR_VIRTUAL,
    MIR_PHYSICAL,
    MIR_OUTSIDE, /* a register that is never allocated, such as the flags, or $noreg */
    MIR_BLOCK,
    MIR_SLOT,
    MIR_FIXED_SLOT,
    MIR_CALL_MASK,
} MirOperandKind;

typedef struct {
    const char *text;
    const char *name; /* of a register that is not virtual */
    const View *view; /* of a virtual or physical register, or of its subregister */
    uint32_t number;  /* of a virtual register, physical register, block or slot */
    MirOperandKind kind;
    const char *tie; /* "(tied-def N)" or "" */
    bool has_subregister;
    bool is_definition;
    bool is_implicit;
    bool is_dead;
    bool is_undefined;
    bool is_early_clobber;
} MirOperand;

typedef struct {
    const Opcode *opcode;
    const char *flags;   /* such as "nsw ", or "" */
    const char *body;    /* the opcode and the operands after it */
    const char *trailer; /* what follows the operands, such as a debug location; or NULL */
    const char *memory;  /* what follows "::", or NULL */
    MirOperand *operands;
    uint32_t operand_count;
    uint32_t result_count; /* the operands before "=" */
} MirInstruction;

typedef struct {
    uint32_t number;
    uint32_t share; /* its probability, in 2^31ths */
} MirSuccessor;

typedef struct {
    uint32_t number;
    const char *header;
    bool is_landing_pad;
    ARRAY(MirSuccessor) successors;
    TextList live_ins; /* without their dollar signs */
    ARRAY(MirInstruction) instructions;
} MirBlock;

/* A key of the function's YAML document, with all its lines. */
typedef struct {
    const char *key;
    TextList lines;
} MirSection;

typedef struct {
    bool is_spill;
    bool is_immutable;
} MirSlot;

typedef ARRAY(MirSlot) MirSlots;
typedef ARRAY(uint32_t) MirJumpTable; /* block numbers */

typedef struct {
    const char *name;
    const char *problem; /* NULL, or why the rest cannot be trusted */
    double entry_count;  /* from a profile; negative without one */
    bool is_variadic;
    bool may_omit_frame;  /* no attribute asks for a frame pointer */
    bool is_mergeable;    /* an inline function or a template's: a linker keeps one copy */
    bool forbids_merging; /* some call must stay apart from its like, as a sanitizer's reports do */

    ARRAY(MirSection) sections; /* all but the body */
    ARRAY(VirtualClass) virtuals;
    MirSlots slots;
    MirSlots fixed_slots;
    ARRAY(MirJumpTable) jump_tables;
    bool moves_stack_pointer; /* by amounts not known when compiling */
    unsigned frame_alignment;

    ARRAY(MirBlock) blocks;
    ARRAY(BlockId) block_by_number;
} MirFunction;

typedef struct {
    const Machine *machine; /* with the registers reserved that the module's flags fix */
    TextList preamble;      /* the lines of the LLVM IR document */
    ARRAY(MirFunction) functions;
} MirModule;

/* Cuts up `text`. A fault within one function only sets its `problem`. */
bool mir_parse(Arena *arena, const Machine *machine, char *text, const char *path,
               MirModule *module, Diag *diag);

/* The name without LLVM's mark against decorating it. */
const char *mir_symbol(const MirFunction *function);

const MirSection *mir_section(const MirFunction *function, const char *key);
bool mir_section_contains(const MirFunction *function, const char *key, const char *text);

/* Whether LLVM is sure to give it no frame pointer, and it never names that register. */
bool mir_is_frameless(const Machine *machine, const MirFunction *function);

/* The index of the block's first terminator, or the number of its instructions. */
size_t mir_first_terminator(const MirBlock *block);

/* That of the block's last instruction. */
Ending mir_ending(const MirBlock *block);

/* The source of a COPY or SUBREG_TO_REG, or NULL for any other instruction. */
const MirOperand *mir_copy_source(const MirInstruction *instruction);

/* The instruction's first operand that is a slot of either kind, or NULL. */
const MirOperand *mir_slot_operand(const MirInstruction *instruction);

/* The view whose plain load from a slot, or store to one, the instruction is; or NULL. */
const View *mir_slot_load(const Machine *machine, const MirInstruction *instruction);
const View *mir_slot_store(const Machine *machine, const MirInstruction *instruction);

/* Whether its one result is the same wherever in the function it runs. */
bool mir_is_constant(const Machine *machine, const MirInstruction *instruction);

static inline bool mir_is_allocated(const MirOperand *operand)
{
    return operand->kind == MIR_VIRTUAL || operand->kind == MIR_PHYSICAL;
}

static inline RegSet mir_footprint(const MirOperand *physical)
{
    return (RegSet)(physical->view->is_pair ? 3 : 1) << physical->number;
}
#endif
