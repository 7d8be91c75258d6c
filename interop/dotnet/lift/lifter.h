/* lifter.h: one method on its way from text to a Method, and the passes that take it there.
 * A pass that can fail returns false and leaves its reason in `refusal`. */
#ifndef INTEROP_DOTNET_LIFT_LIFTER_H
#define INTEROP_DOTNET_LIFT_LIFTER_H
#include "interop/dotnet/lift/callee.h"
#include "ir/liveness.h"
#include "lsra/allocation.h"

enum {
    FIRST_SLOT = MAX_REGISTERS,
    PAIR_WIDTH = 8, /* of a double in two registers */
    MAX_LINES = 200000,
    MAX_NODES = 20000,
    /* Of any table that grows as the product of two sizes, such as blocks by live locations. */
    MAX_TABLE_ENTRIES = 1 << 23,
    /* Of the passes whose time can grow faster than the method, in all. */
    MAX_LIFT_STEPS = 1 << 27,
};

#define TOO_LARGE "it is too large"

/* ---- The code, on registers and slots ---- */

/* A register, or FIRST_SLOT plus a slot's index. */
typedef uint32_t LiftLocation;

typedef struct {
    LiftLocation location;
    uint32_t web;
    RegSet permitted; /* as in an Operand */
    uint8_t width;    /* 0 if unknown */
    uint8_t tied;
    bool is_definition;
    bool is_delay_free;
    bool is_optional;
    bool is_unread; /* a definition that nothing is known to read */
} Access;

typedef enum {
    OPERATION_PLAIN,
    OPERATION_TRANSFER, /* a move, store or load: a use, then a definition */
    OPERATION_ARGUMENT, /* a copy to a fixed temporary, which no line shows */
    OPERATION_RESULT,   /* a copy from one */
} OperationKind;

typedef struct {
    OperationKind kind;
    const Line *line; /* or NULL */
    const char *opcode;
    ARRAY(Access) accesses; /* uses, then definitions */
    RegSet kills;
    RegSet arguments; /* of a call or return, until they are made accesses */
    RegSet pairs;     /* those of them that start a pair */
    Cost cost;
    Cost folded_cost;
    uint32_t constant;
    bool is_branch;
    bool copies_arguments;
} Operation;

typedef ARRAY(Operation) Operations;

typedef struct {
    uint32_t first_line;
    uint32_t end_line;
    IdList successors;
    IdList predecessors;
    IdList handlers;
    bool is_funclet_entry;
    bool is_called; /* a funclet that also runs without an exception */
    bool is_in_funclet;
    bool returns;

    /* Along ordinary edges and calls of funclets. Other handlers have no dominator. */
    BlockId dominator;
    uint32_t subtree_start; /* a block dominates those whose start lies in its range */
    uint32_t subtree_end;
    unsigned loop_depth;
    double weight;

    Operations operations;
    uint64_t *live_in; /* a bit for each LiftLocation, so the first word is a RegSet */
    IdList entry_webs; /* of those locations, in order */
} FlowNode;

typedef struct {
    int64_t offset; /* the caller's arguments start a word above 0 */
    unsigned width;
    bool stays_in_memory;
    bool is_named_spill; /* a Checked JIT says that it is one */
    bool has_class;
    uint8_t class_index;
} Slot;

/* One use of an address in the frame. */
typedef struct {
    int64_t offset; /* as a slot's */
    int64_t width;
    bool takes_address;
    bool initialises; /* the prolog zeroes it, or puts the runtime's own data there */
    Term *term;       /* or NULL */
} Mention;

/* Definitions of one location that reach a common use, with all their uses. */
typedef struct {
    LiftLocation location;
    uint32_t definition_count; /* arriving as a parameter is one */
    uint32_t use_count;
    uint32_t constrained_use_count; /* those that are tied, or limited to some registers */
    const Operation *definition;    /* one of them, or NULL for a parameter */
    bool has_fixed_use;
    bool is_parameter;
    bool is_live_in; /* to some block */
    bool is_live_into_handler;
    uint8_t width;
    uint8_t widest_use;
    bool is_transferred; /* some transfer reads or writes it */
    uint32_t group;      /* webs of one group are one value */
    bool is_variable;    /* its group is no temporary */
} Web;

/* What a Checked JIT says in its comments. */
typedef struct CheckedNotes CheckedNotes;

struct Lifter {
    Arena *arena; /* scratch */
    const JitMachine *machine;
    KeyTable *opcodes;
    const MethodText *text;
    Register frame_pointer; /* or NO_REGISTER */
    RegSet unallocated;     /* registers that lines may name, though no value is in them */
    RegSet reserved;        /* those, and any others that this method may not use */
    const char *refusal;
    size_t steps;
    CheckedNotes *notes; /* NULL for a Release JIT's listing */

    ARRAY(Line) lines;
    uint32_t prolog_end;
    ARRAY(IdList) tables;  /* the lines that each table's cases lead to */
    ARRAY(FlowNode) nodes; /* in the listing's order, and all reachable */
    BlockId *postorder;    /* of all nodes, for analyses to settle quickly */
    ARRAY(Mention) mentions;
    ARRAY(Slot) slots;
    KeyTable constants;
    Callee self;       /* what its own signature tells */
    size_t word_count; /* of a set of locations */
    ARRAY(Web) webs;
};

static inline bool lift_refuse(Lifter *lifter, const char *reason)
{
    lifter->refusal = reason;
    return false;
}

/* A step is a visit to one edge, operation or word of a set. Steps are counted rather than timed,
 * so that the same methods are skipped on every machine. */
static inline bool lift_spend(Lifter *lifter, size_t steps)
{
    lifter->steps += steps;
    return lifter->steps <= MAX_LIFT_STEPS || lift_refuse(lifter, TOO_LARGE);
}

static inline bool lift_is_in_prolog(const Lifter *lifter, const Line *line)
{
    return line < lifter->lines.items + lifter->prolog_end;
}

/* Whether the register is one that values may be in. */
static inline bool lift_is_location(const Lifter *lifter, Register reg)
{
    return reg < MAX_REGISTERS && !regset_has(lifter->unallocated, reg);
}

/* parse.c: fills `lines` and `tables` from the text between a method's heading and its end. */
bool lift_parse(Lifter *lifter);

/* checked.c: takes each comment that has a line to itself, as parsing comes to it. */
void lift_note_comment(Lifter *lifter, const char *comment);
/* Gives the nodes the JIT's own weights, if it printed any. */
void lift_apply_weights(Lifter *lifter);
/* Likewise replaces the guesses at which slots stay in memory. */
void lift_apply_locals(Lifter *lifter);

/* flow.c: fills `nodes`, with all edges but those into handlers that no call reaches. */
bool lift_find_flow(Lifter *lifter);

/* weights.c: `postorder`, dominators, loops and weights. */
bool lift_weigh(Lifter *lifter);
bool lift_dominates(const Lifter *lifter, BlockId dominator, BlockId block);

/* frame.c: gives lines their roles, and finds the slots that are plainly not spill slots. */
void lift_find_frame(Lifter *lifter);
void lift_mention(Lifter *lifter, Mention mention);
/* The registers whose saves depend on the allocation, so that PerfScore counts them itself. */
RegSet lift_saved_registers(const Lifter *lifter);

/* operations.c: what each line reads and writes. It keeps in memory any slot that is used as no
 * spill slot would be. */
void lift_find_operations(Lifter *lifter);
/* The same for one line, with no regard to its role. */
Operation lift_read_line(Lifter *lifter, const Line *line);
void lift_remove_access(Operation *operation, size_t index);

/* live.c: sets each node's `live_in`, and each definition's `is_unread`. */
bool lift_find_liveness(Lifter *lifter);
void lift_find_live_out(const Lifter *lifter, const FlowNode *node, uint64_t *live);
bool lift_set_has(const uint64_t *set, LiftLocation location);
void lift_step_back(Operation *operation, uint64_t *live);
size_t lift_live_count(const Lifter *lifter, const FlowNode *node);
/* The first location from `start` on that is live into the node, or NO_ID. */
LiftLocation lift_next_live(const Lifter *lifter, const FlowNode *node, LiftLocation start);

/* slots.c: settles which slots hold values, with the operations and handler edges to match. */
bool lift_settle_slots(Lifter *lifter);

/* arguments.c: sets the `arguments` of calls and returns, and liveness to match. */
bool lift_find_arguments(Lifter *lifter);

/* fixed.c: makes those accesses, and adds the copies to and from fixed registers. */
void lift_fix_registers(Lifter *lifter);
Access lift_fixed_access(Register reg, bool is_definition);

/* webs.c: fills `webs`, but for their groups. */
bool lift_find_webs(Lifter *lifter);
bool lift_is_constant(const Web *web); /* one that stays in its block and its register */
bool lift_is_pair(const Web *web);     /* on a machine that has pairs */
uint32_t lift_find_root(uint32_t *parents, uint32_t member);

/* coalesce.c: groups the webs that only the JIT's own spills and copies set apart. */
bool lift_coalesce(Lifter *lifter);

/* emit.c: adds the values and code to the method, and gives RyuJIT's allocation of it. */
Allocation lift_emit(Lifter *lifter, Method *method);
#endif
