/* method.h: a method before register allocation. docs/formats.md gives the meaning in full.
 *
 * Values are not in SSA form. An instruction reads all its uses, then clobbers its kills, then
 * writes all its definitions. Everything lives in the arena that the method was built in. */
#ifndef IR_METHOD_H
#define IR_METHOD_H
#include "ir/target.h"

/* Indices into the arrays of a Method. */
typedef uint32_t ValueId;
typedef uint32_t BlockId;
typedef uint32_t InstructionId;
typedef uint32_t OperandId;

#define NO_ID UINT32_MAX

enum {
    MAX_OPERANDS = 64, /* of one instruction */
    NOT_TIED = 0xFF,
    MAX_METHOD_SIZE = 1000000, /* its instructions, its values, its blocks and its edges, each */
    MAX_METHOD_OPERANDS = 4000000,
    MAX_LIVE_ON_EDGES = 5000000, /* summed over a method's edges */
};

/* Of a block or a method. No sum of products of weights and costs can overflow. */
#define MAX_WEIGHT 1e100

typedef enum {
    VALUE_LOCAL,
    VALUE_PARAMETER,
    VALUE_TEMPORARY, /* defined once, and used at most once, later in the same block */
} ValueKind;

/* Each value has a stack slot of its own. One that some path reads before defining it holds
 * anything on that path. */
typedef struct {
    ValueKind kind;
    uint8_t class_index;
    uint8_t width;     /* in bytes */
    Register incoming; /* where a parameter arrives: NO_REGISTER is its slot */
} Value;

typedef struct {
    /* Registers it may be in; one alone makes it fixed. 0 is any that the class allocates. Of a
     * larger set only allocatable registers count. */
    RegSet permitted;
    ValueId value;
    /* On the only operand of an instruction, a definition: nonzero names the constant it loads.
     * The instruction may be omitted if the register holds the constant of that number, class and
     * width already. */
    uint32_t constant;
    /* On a definition: the index, within the instruction, of the use whose register it overwrites.
     * The two may be different values; the allocator copies the use if it must. */
    uint8_t tied;
    bool is_definition;
    bool is_delay_free; /* a use whose register no definition of the instruction may take */
    bool is_optional;   /* may be folded: addressed in its slot. One an instruction at most is. */
} Operand;

typedef struct {
    const char *opcode; /* only shown */
    RegSet kills;
    OperandId first_operand;
    uint8_t operand_count;
    /* One definition and one use of one class. Its costs are the class's: nothing within one
     * register, a move between two, a load or a store if an operand is folded. Either operand may
     * be, optional or not, unless it is fixed. */
    bool is_copy;
    /* Ends its block, so that nothing can be put after it. It has no definitions. Kills are
     * allowed only if the block has no ordinary edge. */
    bool is_branch;
    Cost cost;
    Cost folded_cost; /* in place of `cost`, when an operand is folded */
} Instruction;

/* No register survives a handler edge, and control may take it before any instruction of the
 * block, or at its end. It also serves for any other edge that cannot be split. */
typedef struct {
    BlockId target;
    bool is_handler;
    double probability; /* of an ordinary edge; a block's add up to 1 */
} Edge;

typedef struct {
    double weight; /* executions for each call of the method */
    InstructionId first_instruction;
    uint32_t instruction_count;
    uint32_t first_edge;
    uint32_t edge_count; /* no two of the same kind have one target */
} Block;

typedef struct {
    const char *name;
    const char *source_name; /* shared by clones and generic instantiations of one function */
    const Target *target;
    SourcePosition position;
    double weight;   /* how much the method counts in weighted totals; 1 unless profiled */
    RegSet reserved; /* registers that this method may not allocate */

    /* The PerfScore of the allocation by the JIT that the method came from, if `has_reference`. */
    bool has_reference;
    bool reference_spills;
    double reference_score;

    /* Block 0 is the entry, and no edge leads to it. */
    ARRAY(Value) values;
    ARRAY(Block) blocks;
    ARRAY(Edge) edges;
    ARRAY(Instruction) instructions;
    ARRAY(Operand) operands;

    /* Only shown. NULL if the values are called %0, %1, ... and the blocks b0, b1, ... */
    const char **value_names;
    const char **block_names;
} Method;

/* Building: each call appends to the latest block or instruction, and sets the `first_` and
 * `_count` fields itself. Edges may name blocks that are yet to come. */
ValueId method_add_value(Arena *arena, Method *method, Value value);
BlockId method_add_block(Arena *arena, Method *method, double weight);
void method_add_edge(Arena *arena, Method *method, Edge edge);
InstructionId method_add_instruction(Arena *arena, Method *method, Instruction instruction);
OperandId method_add_operand(Arena *arena, Method *method, Operand operand);

/* Plain operands, to adjust and add. */
Operand operand_use(ValueId value);
Operand operand_definition(ValueId value);

/* Whether the method so far is within the limits on its parts, for a builder that should stop
 * early. method_finish checks this too. */
bool method_check_size(const Method *method, Diag *diag);

/* Makes temporaries of the locals that qualify, scales probabilities to add up to 1, and checks
 * every rule in this file. It changes no index. A method is used only after this succeeds. */
bool method_finish(Method *method, Diag *diag);

/* For a reader: the line that each part of a method came from, so that errors can point at it. */
typedef struct {
    const size_t *values;
    const size_t *blocks;
    const size_t *instructions;
} MethodLines;

bool method_finish_from(Method *method, const MethodLines *lines, Diag *diag);

typedef struct {
    char text[64];
} Label;

/* As .lir files, listings and messages name them. A value's label starts with '%'. */
Label method_value_label(const Method *method, ValueId value);
Label method_block_label(const Method *method, BlockId block);

static inline const Operand *method_operands(const Method *method, const Instruction *instruction)
{
    /* A method with no operands has no array, and even adding 0 to NULL is undefined. */
    const Operand *all = method->operands.items;
    return instruction->first_operand > 0 ? all + instruction->first_operand : all;
}

static inline const RegisterClass *method_class_of(const Method *method, ValueId value)
{
    return &method->target->classes[method->values.items[value].class_index];
}

static inline bool method_is_pair(const Method *method, ValueId value)
{
    unsigned pair_above = method_class_of(method, value)->pair_above;
    return pair_above != 0 && method->values.items[value].width > pair_above;
}

/* What the value occupies when it is in `reg`. */
static inline RegSet method_footprint(const Method *method, ValueId value, Register reg)
{
    return (RegSet)(method_is_pair(method, value) ? 3 : 1) << reg;
}

/* The registers that the operand may really be in: never empty in a finished method. A fixed
 * operand may name a register that is not allocatable. For a pair, these are first registers. */
RegSet method_permitted(const Method *method, const Operand *operand);
#endif
