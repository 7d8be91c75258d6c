/* machine.h: all that differs between architectures and systems. Each architecture's folder fills
 * in an InstructionSet, and the passes see only the JitMachine that is made from it. */
#ifndef INTEROP_DOTNET_LIFT_MACHINE_H
#define INTEROP_DOTNET_LIFT_MACHINE_H
#include "interop/dotnet/lift/lift.h"
#include "interop/dotnet/lift/line.h"

enum {
    MAX_REGISTER_ARGUMENTS = 16,
    MAX_NAMED_REGISTERS = 12,
};

typedef struct Lifter Lifter;
typedef struct LineParser LineParser;

/* How a type is passed and returned. One that no table has takes an integer register. */
typedef struct {
    const char *names;
    bool is_vector;
    unsigned argument_count; /* of registers; 0 is the stack */
    unsigned result_count;
    bool is_aligned; /* it starts at an even register; in vector registers, it takes pairs */
} TypePassing;

/* A helper with a convention of its own. Sets of registers are as target_parse_set reads them, and
 * NULL is the empty set. */
typedef struct {
    const char *prefix;
    const char *arguments;
    const char *kills;
    const char *results;
} SpecialHelper;

typedef struct {
    /* Registers in order, with blanks between. */
    const char *integer_arguments;
    const char *vector_arguments;
    const char *integer_results;
    const char *vector_results;

    /* Sets of registers. */
    const char *hidden_parameters;  /* others in which a method may receive something */
    const char *hidden_arguments;   /* others that a call reads, if they are set for nothing else */
    const char *funclet_parameters; /* the exception, or the parent's frame */

    bool is_positional;           /* the nth argument takes the nth register of its kind */
    bool passes_two_words;        /* a struct of that size takes two integer registers */
    bool splits_structs;          /* one that does not fit takes the registers that are left */
    const TypePassing *types;     /* each list ends in a row of zeros */
    const SpecialHelper *helpers; /* the first match counts */
} Convention;

typedef enum {
    MEMORY_NONE,
    MEMORY_READ,
    MEMORY_WRITE,
    MEMORY_UPDATE,
} MemoryUse;

typedef struct {
    unsigned word_size;
    bool names_callees; /* or else most calls' arguments must be inferred */
    bool folds_loads;   /* an instruction may read an operand from its slot */
    const Convention *unix_convention;
    const Convention *windows_convention;

    /* Adds the views and the named registers. */
    bool (*describe)(JitMachine *machine, Diag *diag);
    /* Adds the lines of one printed instruction, or refuses the method. */
    bool (*parse)(LineParser *parser, char *text);
    /* Once labels are known: finds idioms of several lines, and the registers that are reserved. */
    bool (*review)(Lifter *lifter);
    /* Gives prologs and epilogs their roles, and passes each address in the frame to lift_mention.
     */
    void (*read_frame)(Lifter *lifter);
    /* As RyuJIT's PerfScore, or NULL if each line has its `cost`. Memory is near if it is the stack
     * or has a constant address. */
    Cost (*price)(const Line *line, MemoryUse use, bool is_near);
} InstructionSet;

typedef struct {
    Register reg;
    uint8_t width;
} RegisterView;

typedef struct {
    Register items[MAX_REGISTER_ARGUMENTS];
    unsigned count;
    RegSet all;
} RegisterSequence;

typedef struct {
    const char *prefix;
    RegSet arguments;
    RegSet kills;
    RegSet results;
} HelperRegisters;

struct JitMachine {
    Arena *arena;
    const Target *target;
    const InstructionSet *set;
    const Convention *convention;

    KeyTable view_names; /* such as "eax" and "ymm3" */
    ARRAY(RegisterView) views;
    Register named[MAX_NAMED_REGISTERS]; /* by an enumeration of the architecture's */
    uint8_t class_of[MAX_REGISTERS];
    uint8_t integer_class;
    uint8_t vector_class;
    RegSet integers;
    RegSet vectors;
    RegSet volatiles;

    RegisterSequence integer_arguments;
    RegisterSequence vector_arguments;
    RegisterSequence integer_results;
    RegisterSequence vector_results;
    RegSet hidden_parameters;
    RegSet hidden_arguments;
    RegSet funclet_parameters;
    ARRAY(HelperRegisters) helpers;
};

/* Returns NULL if the target lacks one of the registers. */
const JitMachine *machine_create(Arena *arena, const Target *target, const InstructionSet *set,
                                 System system, Diag *diag);

/* For `describe`, which also fills in `integers` and `vectors`. */
bool machine_require(const JitMachine *machine, const char *name, Register *reg, Diag *diag);
void machine_add_view(JitMachine *machine, const char *name, Register reg, unsigned width);

/* NULL unless the text names a register. */
const RegisterView *machine_find_view(const JitMachine *machine, const char *text, size_t length);

/* The tables give lists of names, with blanks between. A last '*' in one stands for any ending. */
bool names_include(const char *names, const char *name, size_t length);

/* The first row that has the name, or NULL. The table ends in a row of zeros. */
const Mnemonic *mnemonic_find(const Mnemonic *table, const char *name);

/* The larger of its throughput and all but one cycle of the latency, as in RyuJIT. */
Cost mnemonic_cost(const Mnemonic *mnemonic, unsigned latency);

static inline RegSet machine_set_of(const JitMachine *machine, unsigned name)
{
    return regset_of(machine->named[name]);
}

/* Whether a double takes two of the vector registers. */
static inline bool machine_has_pairs(const JitMachine *machine)
{
    return machine->target->classes[machine->vector_class].pair_above != 0;
}
#endif
