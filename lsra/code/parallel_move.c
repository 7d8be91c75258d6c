#include "lsra/code/parallel_move.h"

#include <assert.h>

static bool is_pending_move(const Transfer *transfer)
{
    return transfer->from != transfer->to && transfer->from != NO_REGISTER &&
           transfer->to != NO_REGISTER;
}

static RegSet unread_registers(const ParallelMove *move, const Plan *plan)
{
    RegSet unread = 0;
    for (size_t i = 0; i < move->count; i++) {
        const Transfer *transfer = &move->transfers[i];
        if (is_pending_move(transfer))
            unread |= plan_footprint(plan, transfer->value, transfer->from);
    }
    return unread;
}

static void relocate(Transfer *transfer, Register to, Writer *writer)
{
    if (to != NO_REGISTER || !transfer->is_in_memory)
        write_transfer(writer, transfer->value, transfer->from, to);
    transfer->from = to;
}

/* Returns whether there was any move whose target nothing still has to read. */
static bool write_ready_moves(ParallelMove *move, Writer *writer)
{
    RegSet unread = unread_registers(move, writer->plan);
    bool wrote = false;
    for (size_t i = 0; i < move->count; i++) {
        Transfer *transfer = &move->transfers[i];
        if (is_pending_move(transfer) &&
            (plan_footprint(writer->plan, transfer->value, transfer->to) & unread) == 0) {
            unread &= ~plan_footprint(writer->plan, transfer->value, transfer->from);
            relocate(transfer, transfer->to, writer);
            wrote = true;
        }
    }
    return wrote;
}

/* The first pending move that has yet to read one of these registers. There must be one. */
static Transfer *reader_of(ParallelMove *move, const Plan *plan, RegSet registers)
{
    Transfer *transfer = move->transfers;
    while (!is_pending_move(transfer) ||
           (plan_footprint(plan, transfer->value, transfer->from) & registers) == 0)
        transfer++;
    return transfer;
}

static Register spare_register(const ParallelMove *move, const Plan *plan, ValueId value)
{
    RegSet taken = move->live | unread_registers(move, plan);
    RegSet spare =
        plan_places(plan, value) & ~places_touching(taken, plan->intervals[value].is_pair);
    RegSet caller_saved = spare & ~plan->method->target->callee_saved;
    if (spare == 0)
        return NO_REGISTER;
    return regset_lowest(caller_saved != 0 ? caller_saved : spare);
}

/* Each call finishes a move, or takes one out of all others' way for good; so the loop ends. */
static void break_cycle(ParallelMove *move, Writer *writer)
{
    const Plan *plan = writer->plan;
    Transfer *blocked = reader_of(move, plan, ~(RegSet)0);
    Transfer *blocker = reader_of(move, plan, plan_footprint(plan, blocked->value, blocked->to));
    const RegisterClass *register_class = plan_class(plan, blocker->value);
    assert(blocker != blocked && "places never overlap in part, so no move blocks itself");
    Register spare = spare_register(move, plan, blocker->value);
    if (spare != NO_REGISTER || !register_class->has_exchange || register_class->pair_above != 0) {
        relocate(blocker, spare, writer);
        return;
    }
    write_exchange(writer, blocked->value, blocked->from, blocker->value, blocked->to);
    blocker->from = blocked->from;
    blocked->from = blocked->to;
}

void parallel_move_write(ParallelMove *move, Writer *writer)
{
    for (size_t i = 0; i < move->count; i++) {
        if (move->transfers[i].to == NO_REGISTER)
            relocate(&move->transfers[i], NO_REGISTER, writer);
    }
    while (unread_registers(move, writer->plan) != 0) {
        if (!write_ready_moves(move, writer))
            break_cycle(move, writer);
    }
    for (size_t i = 0; i < move->count; i++) {
        if (move->transfers[i].from != move->transfers[i].to)
            relocate(&move->transfers[i], move->transfers[i].to, writer);
    }
}
