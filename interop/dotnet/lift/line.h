/* line.h: an instruction of any architecture, as the allocator saw it. An architecture's parser
 * may make several lines of one that was printed, or one of several. */
#ifndef INTEROP_DOTNET_LIFT_LINE_H
#define INTEROP_DOTNET_LIFT_LINE_H
#include "ir/method.h"

enum {
    MAX_LINE_TERMS = 6,
    /* Registers that no target has. */
    STACK_POINTER = MAX_REGISTERS,
    FRAME_POINTER = MAX_REGISTERS + 1,
    UNALLOCATED_REGISTER = MAX_REGISTERS + 2,
};

typedef enum {
    SHAPE_DEFINE,  /* writes its first operand, and reads the others */
    SHAPE_MOVE,    /* likewise, and RyuJIT spills, reloads and copies with it */
    SHAPE_ADDRESS, /* likewise, but its memory operand is only an address */
    SHAPE_UPDATE,  /* also reads its first operand */
    SHAPE_SWAP,    /* reads and writes both operands */
    SHAPE_READ,
    SHAPE_STACK, /* saves or restores registers, or makes room */
    SHAPE_PADDING,
    SHAPE_TRAP, /* this and those after it pass control */
    SHAPE_CONDITIONAL,
    SHAPE_JUMP,
    SHAPE_CALL,
    SHAPE_TAIL_CALL,
    SHAPE_RETURN,
} Shape;

typedef enum {
    TRAIT_FOLDS = 1 << 0, /* its last source may be in memory */
    TRAIT_FOLDS_FIRST = 1 << 1,
    TRAIT_COMMUTES = 1 << 2,
    TRAIT_TWO_RESULTS = 1 << 3,
    TRAIT_INTEGER_SOURCE = 1 << 4, /* of a vector instruction */
    TRAIT_IDLE_SOURCE = 1 << 5,    /* its second operand only fills the result's upper lanes */
    TRAIT_SHORT_FORM = 1 << 6,     /* implies its registers only because they happen to be those */
    FIRST_OWN_TRAIT = 1 << 7,      /* this bit and those above are the architecture's */
} Trait;

/* A row of an architecture's table. */
typedef struct {
    const char *names; /* as names_include reads them */
    Shape shape;
    Cost throughput;
    unsigned latency; /* in cycles */
    unsigned traits;
    unsigned reads; /* implied registers: a bit for each of the machine's `named` */
    unsigned writes;
} Mnemonic;

typedef enum {
    TERM_NONE,
    TERM_REGISTER,
    TERM_MEMORY,
    TERM_NUMBER,
    TERM_LABEL,
} TermKind;

/* An operand. */
typedef struct {
    TermKind kind;
    Register reg; /* or the base of an address */
    Register index;
    uint8_t width;
    uint8_t base_width;
    uint8_t index_width;
    uint32_t slot;    /* of a stack address, or NO_ID */
    int32_t pushed;   /* on x86: bytes of arguments on the stack, printed after the displacement */
    int64_t number;   /* a displacement, or the line that a label stands before */
    RegSet permitted; /* as in an Operand */
} Term;

typedef enum {
    ROLE_BODY,
    ROLE_FRAME,   /* has a cost, but no operands that are the allocator's */
    ROLE_DROPPED, /* a save or restore of a callee-saved register, or part of another line */
} Role;

typedef struct Callee Callee;

typedef struct {
    const char *opcode; /* outlives the lifter */
    const Mnemonic *mnemonic;
    Shape shape; /* the mnemonic's, in this form of it */
    Role role;
    Term terms[MAX_LINE_TERMS];
    unsigned term_count;
    unsigned result_count; /* the terms that it writes are its first */
    Cost cost;             /* unless the architecture has a `price` */
    Register mask;
    bool is_vector;
    bool starts_group;
    bool opens_frame;      /* a funclet's prolog may start with it */
    bool moves_frame;      /* an epilog may hold it */
    bool may_discard;      /* it may be there to fault or to set flags, and not for its result */
    const char *constant;  /* names what it loads, if that is a constant */
    uint32_t table;        /* the data that it names, or NO_ID */
    const char *text;      /* of a call: a signature, a helper's name, or anything else */
    const Callee *callee;  /* what that text tells */
    RegSet arguments;      /* that the call's form shows, such as an indirection cell */
    RegSet busy_arguments; /* that the allocator passed over for the call's target */
    bool shows_busy_arguments;
} Line;

static inline Term term_of_kind(TermKind kind)
{
    return (Term){.kind = kind, .reg = NO_REGISTER, .index = NO_REGISTER, .slot = NO_ID};
}

static inline Term term_of_register(Register reg, uint8_t width)
{
    Term term = term_of_kind(TERM_REGISTER);
    term.reg = reg;
    term.width = width;
    return term;
}

/* Displacements have 32 bits. A longer number is an absolute address, whose value is of no use. */
static inline int64_t term_small_number(int64_t number)
{
    return number >= INT32_MIN && number <= INT32_MAX ? number : 0;
}

static inline bool term_is_register(const Term *term, Register reg)
{
    return term->kind == TERM_REGISTER && term->reg == reg;
}

static inline bool term_is_among(const Term *term, RegSet set)
{
    return term->kind == TERM_REGISTER && term->reg < MAX_REGISTERS && regset_has(set, term->reg);
}

static inline bool line_has_trait(const Line *line, unsigned traits)
{
    return (line->mnemonic->traits & traits) != 0;
}

static inline bool line_passes_control(const Line *line)
{
    return line->shape >= SHAPE_TRAP;
}

static inline bool line_is_call(const Line *line)
{
    return line->shape == SHAPE_CALL || line->shape == SHAPE_TAIL_CALL;
}

/* Its first term of the kind, or NULL. */
static inline const Term *line_find_term(const Line *line, TermKind kind)
{
    for (unsigned i = 0; i < line->term_count; i++) {
        if (line->terms[i].kind == kind)
            return &line->terms[i];
    }
    return NULL;
}
#endif
