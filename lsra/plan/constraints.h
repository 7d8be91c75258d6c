/* constraints.h: settles an instruction's operand constraints ahead of time, so that taking its
 * references in turn, each with any register still permitted, can never run out of registers.
 * This is why no ordering of the heuristics can make the allocator fail. */
#ifndef LSRA_PLAN_CONSTRAINTS_H
#define LSRA_PLAN_CONSTRAINTS_H
#include "ir/method.h"

/* The arrays but `sequence` are by operand, within the instruction. */
typedef struct {
    RegSet permitted[MAX_OPERANDS];
    bool is_delay_free[MAX_OPERANDS]; /* as written, or implied by a tie */
    uint8_t leader[MAX_OPERANDS];     /* itself, or a use of the same value that serves for it */
    uint8_t rivals[MAX_OPERANDS];     /* see RefDetail */

    /* The leaders in the order in which they get registers: uses, then definitions. */
    uint8_t sequence[MAX_OPERANDS];
    uint8_t use_count;
    uint8_t definition_count;

    /* Several ties make each source delay-free, but only against the other definitions. */
    bool ties_share_sources;
} OperandConstraints;

/* False if the constraints cannot all be met. */
bool constraints_settle(const Method *method, const Instruction *instruction,
                        OperandConstraints *out);
#endif
