/* machine.h: what a target file's `llvm` key says of LLVM's back end. See docs/formats.md.
 * Once loaded it is read-only, so threads may share it. */
#ifndef INTEROP_LLVM_MACHINE_H
#define INTEROP_LLVM_MACHINE_H
#include "base/key_table.h"
#include "interop/input.h"
#include "interop/llvm/name_pattern.h"
#include "ir/target.h"

/* LLVM's names for the registers of one class at one width: eax, ecx and so on. */
typedef struct {
    const char *name;
    uint8_t class_index;
    uint8_t width;
    bool is_upper; /* it names the upper half of those `width` bytes */
    bool is_pair;
    RegSet registers;
    const char *names[MAX_REGISTERS];
    const char *load; /* instructions with {slot} and {register} to fill in; both may be NULL */
    const char *store;
} View;

typedef struct {
    const View *view;
    Register reg;
} PhysicalRegister;

typedef struct {
    const View *view; /* NULL if the target file does not describe the class */
    RegSet permitted;
} VirtualClass;

typedef enum {
    ENDS_NOTHING,
    ENDS_BRANCH, /* may fall through */
    ENDS_JUMP,
    ENDS_SWITCH,
    ENDS_RETURN,
} Ending;

typedef enum {
    CONSTANT_NEVER,
    CONSTANT_ALWAYS,    /* whenever it reads no variable */
    CONSTANT_FROM_POOL, /* and loads from the constant pool or the global offset table */
} Constancy;

/* Which of an instruction's explicit register uses a memory form replaces. */
typedef enum {
    FOLD_FIRST,
    FOLD_SECOND,
    FOLD_BOTH, /* the two are one value: the second becomes the immediate 0 */
    FOLD_COUNT,
} Fold;

typedef struct {
    const char *name;
    Cost cost;
    Cost stack_cost; /* when it addresses the stack frame */
    Ending ending;
    Constancy constancy;
    bool is_untied;       /* a result that has an operand's name need not have its register */
    const char *moved_as; /* NULL, or how to load the constant without other effects */
    const char *needs;    /* NULL, or an operand to add for LLVM's parser */
    const char *refusal;  /* NULL, or why a method with it cannot be represented */
    const char *folds[FOLD_COUNT]; /* the memory forms' opcodes, or NULL */
    Cost folded_cost;              /* the dearest of those forms, on the stack */
} Opcode;

typedef struct {
    const NamePattern *pattern;
    const Setting *properties;
} OpcodeRule;

typedef struct {
    const NamePattern *pattern;
    const View *view;
    RegSet only;
} ClassRule;

typedef struct {
    const char *name;
    const View *view;
} Subregister;

typedef struct {
    const Target *target;
    const char *triple;
    const NamePattern *accepted_triples;
    TextList clang_flags;
    const char *packages; /* the Debian packages with the target's headers */

    ARRAY(View) views;
    ARRAY(Subregister) subregisters;
    ARRAY(ClassRule) class_rules;
    ARRAY(OpcodeRule) opcode_rules;
    KeyTable physical_names;
    ARRAY(PhysicalRegister) physical_registers;

    RegSet reserved;
    RegSet volatile_registers;
    const NamePattern *call_masks;         /* those that preserve every callee-saved register */
    const NamePattern *constant_registers; /* reading one leaves a constant a constant */
    const NamePattern *state_registers; /* such as the flags: they overlap none that we allocate */
    unsigned preserved_bytes;           /* of a floating-point callee-saved register; 0 is all */
    unsigned stack_alignment;
    RegSet frame_pointer; /* reserved, but free for a function that keeps none; or 0 */
    RegSet base_pointer;
    bool realigns_with_base_pointer;
    bool spills_arguments; /* in a save area that LLVM forgets when it reads MIR back */

    const char *jump;
    const char *exchange;
    const char *address;
} Machine;

const Machine *machine_load(Arena *arena, const Target *target, Diag *diag);

/* The same machine, on which LLVM's code never gets these registers either. */
const Machine *machine_reserving(Arena *arena, const Machine *machine, RegSet registers);

/* The same machine for a function that keeps no frame pointer, and so can allocate that register.
 * Its target is a copy, which no corpus can name. */
const Machine *machine_without_frame(Arena *arena, const Machine *machine);

/* The register that some view calls by this name, reserved or not; or NO_REGISTER. */
Register machine_find_name(const Machine *machine, const char *name);

Opcode machine_opcode(Arena *arena, const Machine *machine, const char *name);
VirtualClass machine_class(const Machine *machine, const char *name);

/* NULL for a subregister that is not described, and for a register that is never allocated. */
const View *machine_subregister(const Machine *machine, const char *name);
const PhysicalRegister *machine_register(const Machine *machine, const char *name);

/* The narrowest view that can move, load and store `width` bytes in all of `registers`, or NULL. */
const View *machine_view_holding(const Machine *machine, unsigned class_index, unsigned width,
                                 RegSet registers);

const View *machine_widest_view(const Machine *machine, unsigned class_index);

/* One of the description's instructions, with {slot} and {register} filled in. */
char *machine_fill(Arena *arena, const char *form, const char *slot, const char *reg);

/* Reads a rule's properties over those in *opcode. Folds are left for the caller to expand. */
bool opcode_read_properties(const Setting *rule, Opcode *opcode, Diag *diag);

#endif
