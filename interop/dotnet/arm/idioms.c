/* idioms.c: what only the whole method, or a line's neighbours, can tell. */
#include "base/text.h"
#include "interop/dotnet/arm/arm.h"

static bool jumps_to(const Line *line, Shape shape, size_t target)
{
    return line->shape == shape && line->terms[0].kind == TERM_LABEL &&
           line->terms[0].number == (int64_t)target;
}

static bool loads_number(const Line *line, int64_t number)
{
    return line->constant != NULL && line->terms[1].number == number;
}

/* By line: how many branches and tables lead there. */
static const uint32_t *count_arrivals(const Lifter *lifter)
{
    uint32_t *counts = ARENA_NEW(lifter->arena, uint32_t, lifter->lines.count + 1);
    for (size_t i = 0; i < lifter->lines.count; i++) {
        const Term *label = line_find_term(&lifter->lines.items[i], TERM_LABEL);
        if (label != NULL)
            counts[label->number]++;
    }
    for (size_t i = 0; i < lifter->tables.count; i++) {
        for (size_t j = 0; j < lifter->tables.items[i].count; j++)
            counts[lifter->tables.items[i].items[j]]++;
    }
    return counts;
}

/* "bgt; movs r0, 0; b; movs r0, 1" is one instruction that turns the flags into a value. */
static void join_condition(const Lifter *lifter, size_t index, const uint32_t *arrivals)
{
    Line *lines = &lifter->lines.items[index];
    if (index + 4 >= lifter->lines.count || !jumps_to(&lines[0], SHAPE_CONDITIONAL, index + 3) ||
        !loads_number(&lines[1], 0) || !jumps_to(&lines[2], SHAPE_JUMP, index + 4) ||
        !loads_number(&lines[3], 1) || lines[1].terms[0].reg != lines[3].terms[0].reg ||
        lines[1].starts_group || arrivals[index + 2] != 0 || arrivals[index + 3] != 1)
        return;
    Line *whole = &lines[1];
    whole->constant = NULL;
    whole->shape = SHAPE_DEFINE;
    load_store_absorb(whole, &lines[0]);
    load_store_absorb(whole, &lines[2]);
    load_store_absorb(whole, &lines[3]);
    lines[3].starts_group = false;
}

/* A finally is called by a jump, with the address to return to in lr. */
static void find_call_of_finally(const Lifter *lifter, Line *link, Line *jump)
{
    if (link->shape != SHAPE_ADDRESS || link->terms[1].kind != TERM_LABEL ||
        !term_is_register(&link->terms[0], lifter->machine->named[ARM_LINK]) ||
        jump->shape != SHAPE_JUMP || jump->terms[0].kind != TERM_LABEL)
        return;
    link->terms[0] = jump->terms[0];
    jump->terms[0] = link->terms[1];
    link->opcode = jump->opcode;
    link->shape = SHAPE_CALL;
    link->term_count = 1;
    link->result_count = 0;
}

static void read_target(const Lifter *lifter, Line *call)
{
    const JitMachine *machine = lifter->machine;
    Line *load = load_store_before(lifter, call);
    if (load == NULL || load->result_count == 0 || load->terms[0].reg != call->terms[0].reg)
        return;
    /* The allocator has no part in the register that a barrier is called through. */
    if (load->constant != NULL && callee_describe(machine, call->text, 0).is_barrier) {
        load_store_absorb(call, load);
        call->term_count = 0;
    }
    /* A call through an interface loads its target from the cell that it has just been given. */
    const Term *address = &load->terms[1];
    if (address->kind == TERM_MEMORY && address->reg == machine->named[ARM_CELL] &&
        address->number == 0 && address->index == NO_REGISTER &&
        address->reg != call->terms[0].reg) {
        const Line *cell = load_store_before(lifter, load);
        while (cell != NULL && cell->may_discard && load - cell < 2)
            cell = load_store_before(lifter, cell);
        if (cell == NULL || cell->constant == NULL || cell->terms[0].reg != address->reg)
            return;
        call->arguments = machine_set_of(machine, ARM_CELL);
        load_store_absorb(call, load);
        call->term_count = 0;
    }
}

static RegSet registers_named(const Line *line)
{
    RegSet registers = 0;
    for (unsigned i = 0; i < line->term_count; i++) {
        Register parts[] = {line->terms[i].reg, line->terms[i].index};
        for (size_t j = 0; j < 2; j++)
            registers |= parts[j] < MAX_REGISTERS ? regset_of(parts[j]) : 0;
    }
    return registers;
}

bool arm_review(Lifter *lifter)
{
    const uint32_t *arrivals = count_arrivals(lifter);
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        join_condition(lifter, i, arrivals);
        parse_keep_parts_together(lifter, i);
        if (i > 0)
            find_call_of_finally(lifter, line - 1, line);
        if (line->shape == SHAPE_CALL && line->terms[0].kind == TERM_REGISTER)
            read_target(lifter, line);
        /* RyuJIT keeps r10 for far slots if it fears a large frame, and then saves it anyway. */
        lifter->reserved &= ~registers_named(line);
    }
    lifter->reserved |= lifter->unallocated;
    return true;
}
