/* flow.c: runs the symbolic machine over the flow graph until what is known on entry to each block
 * stops shrinking. Knowledge only shrinks, so a fault seen on the way is a fault at the end.
 * A block that no path reaches is checked for its shape alone. */
#include "lsra/checker.h"

#include "lsra/checker/machine.h"
#include "lsra/checker/shape.h"
#include "lsra/checker/site.h"
#include "lsra/checker/worklist.h"

enum {
    /* Real code settles in a few. Without a limit, a contrived flow graph would take cubic time. */
    MAX_RUNS_OF_A_BLOCK = 256,
};

typedef struct {
    Places *on_entry; /* beside the block's list of live values */
    bool is_reached;
    unsigned runs;
} BlockState;

struct Checker {
    Arena *arena;
    const Method *method;
    Liveness liveness;
    const RegSet *writable; /* by value */
    const Code **edge_code;
    BlockState *blocks;
    KnownState in_block;
    KnownState on_edge;
    Site site;
    Worklist worklist;

    /* By value: the stretch of `in_block` in which a handler last needed it. */
    uint64_t *needed_by_handler;
    IdList unverified; /* such values whose slots may have gone stale since the last look */
};

Checker *checker_create(Arena *arena, const Method *method)
{
    Checker *checker = ARENA_NEW(arena, Checker, 1);
    checker->arena = arena;
    checker->method = method;
    checker->liveness = liveness_compute(arena, method);
    checker->writable = shape_writable(arena, method);
    checker->edge_code = ARENA_NEW(arena, const Code *, method->edges.count);
    checker->blocks = ARENA_NEW(arena, BlockState, method->blocks.count);
    checker->worklist = worklist_create(arena, method);
    checker->needed_by_handler = ARENA_NEW(arena, uint64_t, method->values.count);
    for (size_t i = 0; i < method->blocks.count; i++)
        checker->blocks[i].on_entry = ARENA_NEW(arena, Places, checker->liveness.live_in[i].count);
    machine_start(&checker->in_block, arena, method);
    machine_start(&checker->on_edge, arena, method);
    return checker;
}

/* Keeps what holds on the paths so far and on the new one. Returns whether anything was lost. */
static bool meet(Places *known, Places arriving)
{
    if (arriving.is_undefined)
        return false;
    if (known->is_undefined) {
        *known = arriving;
        return true;
    }
    bool shrinks =
        (known->registers & ~arriving.registers) != 0 || (known->in_slot && !arriving.in_slot);
    known->registers &= arriving.registers;
    known->in_slot &= arriving.in_slot;
    return shrinks;
}

static void enter(Checker *checker, const KnownState *machine, BlockId target, bool by_handler_edge)
{
    BlockState *state = &checker->blocks[target];
    const IdList *live = &checker->liveness.live_in[target];
    bool has_changed = !state->is_reached;
    for (size_t i = 0; i < live->count; i++) {
        Places arriving = machine_places(machine, live->items[i]);
        if (by_handler_edge)
            arriving.registers = 0;
        if (state->is_reached)
            has_changed |= meet(&state->on_entry[i], arriving);
        else
            state->on_entry[i] = arriving;
    }
    state->is_reached = true;
    if (has_changed)
        worklist_add(&checker->worklist, target);
}

static void run_transfers(KnownState *machine, const Code *code)
{
    for (size_t i = 0; i < code->count; i++)
        machine_transfer(machine, &code->items[i]);
}

static void follow_edge(Checker *checker, uint32_t index)
{
    const Edge *edge = &checker->method->edges.items[index];
    if (checker->edge_code[index] == NULL) {
        enter(checker, &checker->in_block, edge->target, edge->is_handler);
        return;
    }
    const IdList *live = &checker->liveness.live_in[edge->target];
    machine_clear(&checker->on_edge);
    for (size_t i = 0; i < live->count; i++) {
        ValueId value = live->items[i];
        machine_put(&checker->on_edge, value, machine_places(&checker->in_block, value));
    }
    run_transfers(&checker->on_edge, checker->edge_code[index]);
    enter(checker, &checker->on_edge, edge->target, false);
}

static void note_handler_needs(Checker *checker, const Block *block)
{
    checker->unverified.count = 0;
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &checker->method->edges.items[block->first_edge + i];
        const IdList *live = &checker->liveness.live_in[edge->target];
        for (size_t j = 0; edge->is_handler && j < live->count; j++) {
            checker->needed_by_handler[live->items[j]] = checker->in_block.stretch;
            ARRAY_PUSH(checker->arena, &checker->unverified, live->items[j]);
        }
    }
}

static void note_slot_change(Checker *checker, ValueId value)
{
    if (checker->needed_by_handler[value] == checker->in_block.stretch)
        ARRAY_PUSH(checker->arena, &checker->unverified, value);
}

static bool check_ready_to_throw(Checker *checker)
{
    while (checker->unverified.count > 0) {
        ValueId value = checker->unverified.items[--checker->unverified.count];
        if (!machine_has(&checker->in_block, value, NO_REGISTER))
            return site_fault(&checker->site, "a handler needs %s, which is not in its slot",
                              method_value_label(checker->method, value).text);
    }
    return true;
}

static bool check_uses(Checker *checker, const Operand *operands, const Register *registers,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ValueId value = operands[i].value;
        if (!operands[i].is_definition && !machine_has(&checker->in_block, value, registers[i]))
            return site_fault(&checker->site, "%s is read from %s, which does not hold it",
                              method_value_label(checker->method, value).text,
                              site_location(&checker->site, registers[i]));
    }
    return true;
}

static void write_definitions(Checker *checker, const Step *step, const Operand *operands,
                              const Register *registers)
{
    const Instruction *instruction = &checker->method->instructions.items[step->instruction];
    KnownState *machine = &checker->in_block;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        ValueId value = operands[i].value;
        if (!operands[i].is_definition)
            continue;
        note_slot_change(checker, value);
        if (instruction->is_copy) {
            machine_copy(machine, operands[1 - i].value, registers[1 - i], value, registers[i]);
            continue;
        }
        if (step->kind != STEP_OMITTED && registers[i] != NO_REGISTER)
            machine_clobber(machine, method_footprint(checker->method, value, registers[i]));
        machine_define(machine, value, registers[i], operands[i].constant);
    }
}

static bool run_instruction(Checker *checker, const Step *step)
{
    const Instruction *instruction = &checker->method->instructions.items[step->instruction];
    checker->site.instruction = step->instruction;
    if (!check_ready_to_throw(checker))
        return false;
    if (instruction->operand_count == 0) {
        machine_clobber(&checker->in_block, instruction->kills);
        return true;
    }

    const Operand *operands = method_operands(checker->method, instruction);
    const Register *registers = checker->site.allocation->operands + instruction->first_operand;
    if (!check_uses(checker, operands, registers, instruction->operand_count))
        return false;
    if (step->kind != STEP_OMITTED)
        machine_clobber(&checker->in_block, instruction->kills);
    else if (!machine_has_constant(&checker->in_block, &operands[0], registers[0]))
        return site_fault(&checker->site, "the load is omitted, but %s does not hold the constant",
                          site_location(&checker->site, registers[0]));
    write_definitions(checker, step, operands, registers);
    return true;
}

static bool run_block(Checker *checker, BlockId id)
{
    const Block *block = &checker->method->blocks.items[id];
    const IdList *live = &checker->liveness.live_in[id];
    checker->site.block = id;
    machine_clear(&checker->in_block);
    for (size_t i = 0; i < live->count; i++)
        machine_put(&checker->in_block, live->items[i], checker->blocks[id].on_entry[i]);
    note_handler_needs(checker, block);

    const Code *code = &checker->site.allocation->blocks[id];
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        if (step->kind != STEP_INSTRUCTION && step->kind != STEP_OMITTED) {
            machine_transfer(&checker->in_block, step);
            note_slot_change(checker, step->value);
        } else if (!run_instruction(checker, step)) {
            return false;
        }
    }
    checker->site.instruction = NO_ID;
    if (!check_ready_to_throw(checker))
        return false;
    for (uint32_t i = 0; i < block->edge_count; i++)
        follow_edge(checker, block->first_edge + i);
    return true;
}

static void run_prolog(Checker *checker, const Code *prolog)
{
    const IdList *live = &checker->liveness.live_in[0];
    machine_clear(&checker->on_edge);
    for (size_t i = 0; i < live->count; i++) {
        const Value *value = &checker->method->values.items[live->items[i]];
        if (value->kind == VALUE_PARAMETER)
            machine_define(&checker->on_edge, live->items[i], value->incoming, 0);
        else
            machine_put(&checker->on_edge, live->items[i], (Places){.is_undefined = true});
    }
    run_transfers(&checker->on_edge, prolog);
    enter(checker, &checker->on_edge, 0, false);
}

static bool count_run(Checker *checker, BlockId id)
{
    if (++checker->blocks[id].runs <= MAX_RUNS_OF_A_BLOCK)
        return true;
    const Method *method = checker->method;
    diag_error(checker->site.diag, method->position,
               "method %s is too tangled to check: block %s has not settled after %d passes",
               method->name, method_block_label(method, id).text, MAX_RUNS_OF_A_BLOCK);
    diag_help(checker->site.diag, "leave it out of the corpus");
    return false;
}

bool checker_accepts(Checker *checker, const Allocation *allocation, Diag *diag)
{
    const Method *method = checker->method;
    if (!shape_check(method, allocation, checker->writable, checker->edge_code, diag))
        return false;

    checker->site = (Site){method, allocation, diag, NO_ID, NO_ID, NO_ID};
    worklist_clear(&checker->worklist);
    for (size_t i = 0; i < method->blocks.count; i++) {
        checker->blocks[i].is_reached = false;
        checker->blocks[i].runs = 0;
    }
    run_prolog(checker, &allocation->prolog);
    while (checker->worklist.count > 0) {
        BlockId block = worklist_take(&checker->worklist);
        if (!count_run(checker, block) || !run_block(checker, block))
            return false;
    }
    return true;
}

bool allocation_check(const Method *method, const Allocation *allocation, Diag *diag)
{
    Arena arena = {0};
    bool is_right = checker_accepts(checker_create(&arena, method), allocation, diag);
    arena_free(&arena);
    return is_right;
}
