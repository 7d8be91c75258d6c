/* parallel_move.h: turns transfers that happen at once into steps that happen in turn. */
#ifndef LSRA_CODE_PARALLEL_MOVE_H
#define LSRA_CODE_PARALLEL_MOVE_H
#include "lsra/code/writer.h"

typedef struct {
    ValueId value;
    Register from; /* NO_REGISTER is the value's slot */
    Register to;
    bool is_in_memory; /* its slot is up to date */
} Transfer;

/* Each transfer has a register at one end at least, and none is read or written by two. */
typedef struct {
    Transfer transfers[2 * MAX_REGISTERS];
    size_t count;
    RegSet live; /* all that hold a value before or after, so are not spare */
} ParallelMove;

/* Notes the registers as live, and the transfer unless there is nothing to do. */
static inline void parallel_move_add(ParallelMove *move, const Plan *plan, Transfer transfer)
{
    move->live |= plan_footprint(plan, transfer.value, transfer.to);
    if (transfer.from == transfer.to)
        return;
    move->live |= plan_footprint(plan, transfer.value, transfer.from);
    if (transfer.to != NO_REGISTER || !transfer.is_in_memory)
        move->transfers[move->count++] = transfer;
}

/* Stores, then moves, then loads. It breaks a cycle with a spare register, or else an exchange, or
 * else the stack. The transfers are used up. */
void parallel_move_write(ParallelMove *move, Writer *writer);
#endif
