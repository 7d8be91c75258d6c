/* allocation.h: a method's final code. The checker, PerfScore, listings and write-back read this,
 * and know nothing of how it was made. */
#ifndef LSRA_ALLOCATION_H
#define LSRA_ALLOCATION_H
#include "ir/method.h"

typedef enum {
    STEP_INSTRUCTION, /* one of the method's own */
    STEP_OMITTED,     /* a load of a constant that the register holds already */
    STEP_MOVE,        /* `value`, from register `from` to register `to` */
    STEP_STORE,       /* `value`, from register `from` to its slot */
    STEP_LOAD,        /* `value`, from its slot to register `to` */
    STEP_EXCHANGE,    /* `value` in `from` changes places with `other_value` in `to` */
} StepKind;

typedef struct {
    StepKind kind;
    bool is_resolution; /* it reconciles locations across an edge */
    Register from;
    Register to;
    InstructionId instruction; /* of the first two kinds */
    ValueId value;
    ValueId other_value;
    const char *rule; /* the proved rule that put it here, if an option rewrote the code */
} Step;

typedef ARRAY(Step) Code;

/* A new block on an ordinary edge. It weighs the source's weight times the edge's probability, and
 * ends in a jump. */
typedef struct {
    BlockId source;
    uint32_t edge; /* an index into the method's edges */
    Code code;
} SplitEdge;

/* A step that an option removed. Its `rule` says by what right. */
typedef struct {
    BlockId block; /* where it was, or the source of its edge */
    Step step;
} DroppedStep;

/* Each of the method's instructions appears once, in order, in its block's code. A copy whose
 * operands share a register is still a STEP_INSTRUCTION: it does nothing and costs nothing, and
 * whatever else the register held is still there. Saves of callee-saved registers are not steps:
 * every such register that the code writes is saved. */
typedef struct {
    Code prolog;  /* runs once, before block 0 */
    Code *blocks; /* by block */
    ARRAY(SplitEdge) split_edges;
    Register *operands; /* by operand; NO_REGISTER if folded */
    ARRAY(DroppedStep) dropped;
} Allocation;
#endif
