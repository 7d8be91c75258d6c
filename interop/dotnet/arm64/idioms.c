/* idioms.c: what only a line's neighbours can tell. A call through a register never names its
 * callee, so the lines that lead to it must. */
#include "base/text.h"
#include "interop/dotnet/arm64/arm64.h"

static bool is_named(const Lifter *lifter, Register reg, unsigned name)
{
    return reg == lifter->machine->named[name];
}

static bool has_opcode(const Line *line, const char *opcode)
{
    return line != NULL && text_equals(line->opcode, opcode);
}

static bool defines(const Line *line, Register reg)
{
    return line->result_count > 0 && term_is_register(&line->terms[0], reg);
}

/* Whether it loads its register from the very address in `base`. */
static bool loads_from(const Line *line, Register base)
{
    const Term *address = &line->terms[1];
    return has_opcode(line, "ldr") && address->kind == TERM_MEMORY && address->reg == base &&
           address->index == NO_REGISTER && address->number == 0;
}

/* The nearest line before `start` that writes either register, or that may not go on to it; or
 * NULL. */
static Line *find_writer(const Lifter *lifter, const Line *start, Register one, Register other)
{
    size_t end = (size_t)(start - lifter->lines.items);
    for (size_t back = 1; back <= end && back <= LONGEST_SET_UP; back++) {
        Line *line = &lifter->lines.items[end - back];
        if (defines(line, one) || defines(line, other) ||
            (line_passes_control(line) && line->shape != SHAPE_CONDITIONAL))
            return line;
    }
    return NULL;
}

/* The line that loads the address of the cell that `load` reads, if it is known to be one. */
static Line *cell_of(const Lifter *lifter, const Line *load)
{
    Line *cell = load_store_before(lifter, load);
    Register reg = load->terms[0].reg;
    return has_opcode(cell, "adrp") && defines(cell, reg) && loads_from(load, reg) ? cell : NULL;
}

/* It copies a reference from a struct if x13 was set up for it, and not x15. */
static const char *name_barrier(const Lifter *lifter, const Line *call)
{
    const Register *named = lifter->machine->named;
    const Line *writer =
        find_writer(lifter, call, named[LOAD_STORE_COPY_FROM], named[ARM64_BARRIER_VALUE]);
    bool copies = writer != NULL && (defines(writer, named[LOAD_STORE_COPY_FROM]) ||
                                     text_equals(writer->text, HELPER_PREFIX "ASSIGN_BYREF"));
    return copies ? HELPER_PREFIX "ASSIGN_BYREF" : HELPER_PREFIX "ASSIGN_REF";
}

static bool follows_cookie_check(const Lifter *lifter, const Line *cell)
{
    const Line *branch = load_store_before(lifter, cell);
    const Line *check = has_opcode(branch, "beq") ? load_store_before(lifter, branch) : NULL;
    return has_opcode(check, "cmp") && is_named(lifter, check->terms[0].reg, ARM64_CALL_TARGET) &&
           term_is_register(&check->terms[1], UNALLOCATED_REGISTER);
}

/* ReadyToRun code reaches the JIT's own helpers through a cell, in a register that tells which. */
static void name_helper(const Lifter *lifter, Line *call, Line *load, Line *cell)
{
    const Line *end = lifter->lines.items + lifter->lines.count;
    Register target = call->terms[0].reg;
    if (is_named(lifter, target, ARM64_BARRIER_TARGET))
        call->text = name_barrier(lifter, call);
    else if (follows_cookie_check(lifter, cell))
        call->text = HELPER_PREFIX "FAIL_FAST";
    else if (target == lifter->machine->integer_arguments.items[0] && call + 1 < end &&
             call[1].shape == SHAPE_TRAP)
        call->text = HELPER_PREFIX "RNGCHKFAIL"; /* or another that ends a check */
    else
        return;
    load_store_absorb(call, cell);
    load_store_absorb(call, load);
    call->term_count = 0;
}

/* RyuJIT takes the lowest register that is free, so those below a call's target were not. */
static RegSet arguments_below(const JitMachine *machine, Register target)
{
    RegSet below = regset_of(target) - 1;
    bool is_allocated =
        regset_has(machine->volatiles, target) && target != machine->named[ARM64_CALL_TARGET];
    return is_allocated ? machine->integer_arguments.all & below : 0;
}

static void read_target(const Lifter *lifter, Line *call)
{
    const JitMachine *machine = lifter->machine;
    Register target = call->terms[0].reg;
    Line *load = find_writer(lifter, call, target, target);
    if (load == NULL || !defines(load, target) || load->terms[1].kind != TERM_MEMORY)
        return;
    call->busy_arguments = arguments_below(machine, target);
    call->shows_busy_arguments = !is_named(lifter, target, ARM64_CALL_TARGET);
    if (loads_from(load, machine->named[ARM64_CELL]) && !is_named(lifter, target, ARM64_CELL)) {
        call->arguments = machine_set_of(machine, ARM64_CELL);
        load_store_absorb(call, load);
        call->term_count = 0;
    } else if (load == load_store_before(lifter, call) && cell_of(lifter, load) != NULL) {
        name_helper(lifter, call, load, cell_of(lifter, load));
    }
}

/* "ldr wzr, [x0]" is part of the call that follows, and reads its argument. */
static void read_check_of_this(const Lifter *lifter, Line *call)
{
    Register first = lifter->machine->integer_arguments.items[0];
    RegSet argument = regset_of(first);
    Line *check = find_writer(lifter, call, first, UNALLOCATED_REGISTER);
    while (check != NULL && check->moves_frame)
        check = find_writer(lifter, check, first, UNALLOCATED_REGISTER);
    if (check == NULL || !defines(check, UNALLOCATED_REGISTER) || check->terms[0].width != 4 ||
        !loads_from(check, first))
        return;
    call->arguments |= argument;
    if (check->role == ROLE_BODY)
        check->role = ROLE_FRAME;
}

/* "cmn w1, #1; bne; cmp w0, #1; bvs" is part of the division that follows. */
static void join_division_check(const Lifter *lifter, size_t index)
{
    Line *branch = &lifter->lines.items[index];
    if (index + 3 < lifter->lines.count && has_opcode(branch, "bne") &&
        branch->terms[0].kind == TERM_LABEL && branch->terms[0].number == (int64_t)index + 3 &&
        has_opcode(branch + 2, "bvs") && has_opcode(branch + 3, "sdiv"))
        branch->terms[0] = term_of_kind(TERM_NUMBER);
}

/* A pair that is stored just as it was loaded belongs to the copy of a struct, and is no spill. */
static void find_block_copy(Line *first)
{
    if (!has_opcode(first, "ldp") || !has_opcode(first + 1, "ldp") ||
        !has_opcode(first + 2, "stp") || !has_opcode(first + 3, "stp") ||
        first[0].terms[0].reg != first[2].terms[1].reg ||
        first[1].terms[0].reg != first[3].terms[1].reg || first->moves_frame)
        return;
    for (size_t i = 0; i < 4; i++)
        first[i].shape = SHAPE_DEFINE;
}

/* The upper half of a vector that is kept around a call may go on to the frame. */
static void find_spill_of_upper_half(const Line *save, Line *store)
{
    if (save->role == ROLE_FRAME && has_opcode(save, "mov") && has_opcode(store, "str") &&
        term_is_register(&store->terms[1], save->terms[0].reg))
        store->role = ROLE_FRAME;
}

bool arm64_review(Lifter *lifter)
{
    for (size_t i = 0; i < lifter->lines.count; i++) {
        Line *line = &lifter->lines.items[i];
        if (line_is_call(line) && term_is_among(&line->terms[0], lifter->machine->integers))
            read_target(lifter, line);
        if (line_is_call(line) && line->terms[0].kind != TERM_LABEL &&
            !text_starts_with(line->text, HELPER_PREFIX))
            read_check_of_this(lifter, line);
        join_division_check(lifter, i);
        if (i > 0)
            find_spill_of_upper_half(line - 1, line);
        if (i + 3 < lifter->lines.count)
            find_block_copy(line);
    }
    return true;
}
