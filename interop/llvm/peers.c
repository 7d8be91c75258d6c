#include "interop/llvm/peers.h"

#include "base/text.h"
#include "interop/llvm/mir/cost.h"
#include "interop/llvm/mir/flow.h"
#include "interop/llvm/unit.h"
#include "interop/llvm/write/module.h"

/* Whether the operand is a slot that an allocator may keep a value in. */
static bool is_home(const MirFunction *function, const MirOperand *slot)
{
    if (slot == NULL)
        return false;
    const MirSlots *slots = slot->kind == MIR_SLOT ? &function->slots : &function->fixed_slots;
    return slot->number < slots->count &&
           (slots->items[slot->number].is_spill || slots->items[slot->number].is_immutable);
}

/* OVERHEAD_OTHER stands for all instructions that are not plainly overhead. */
static OverheadPart classify(const Machine *machine, const MirFunction *function,
                             const MirInstruction *instruction)
{
    if (mir_is_constant(machine, instruction))
        return OVERHEAD_CONSTANTS;
    if (mir_copy_source(instruction) != NULL ||
        (machine->exchange != NULL && text_equals(instruction->opcode->name, machine->exchange)))
        return OVERHEAD_MOVES;
    if (!is_home(function, mir_slot_operand(instruction)))
        return OVERHEAD_OTHER;
    if (mir_slot_load(machine, instruction) != NULL)
        return OVERHEAD_RELOADS;
    return mir_slot_store(machine, instruction) != NULL ? OVERHEAD_SPILLS : OVERHEAD_OTHER;
}

static RegSet written_by(const MirInstruction *instruction)
{
    RegSet written = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const MirOperand *operand = &instruction->operands[i];
        if (operand->kind == MIR_PHYSICAL && operand->is_definition)
            written |= mir_footprint(operand);
    }
    return written;
}

static PeerScore score_function(Arena *arena, const Machine *machine, const MirFunction *function)
{
    PeerScore score = {0};
    const double *weights = flow_weights(arena, function);
    RegSet written = 0;
    for (BlockId id = 0; weights != NULL && id < function->blocks.count; id++) {
        const MirBlock *block = &function->blocks.items[id];
        for (size_t i = 0; i < block->instructions.count; i++) {
            const MirInstruction *instruction = &block->instructions.items[i];
            score.overhead[classify(machine, function, instruction)] +=
                weights[id] * mir_cost(machine, function, id, i) / COST_UNIT;
            written |= written_by(instruction);
        }
    }
    score.overhead[OVERHEAD_SAVES] =
        (double)target_cost_of_saves(machine->target, written) / COST_UNIT;
    for (size_t i = 0; i < OVERHEAD_COUNT; i++)
        score.total += score.overhead[i];
    for (size_t i = 0; i < function->slots.count; i++)
        score.spills |= function->slots.items[i].is_spill;
    return score;
}

static bool run_allocators(Unit *unit, const Candidate *candidate, const char **problems,
                           MirModule *modules, Diag *diag)
{
    const char *before = unit_path(unit, "before.mir");
    const char *after = unit_path(unit, "after.mir");
    const char *greedy[] = {"-start-before=greedy", "-stop-after=virtregrewriter", NULL};
    const char *basic[] = {"-regalloc=basic", "-start-after=machine-scheduler",
                           "-stop-after=virtregrewriter", NULL};
    return write_allocated_module(unit->arena, &unit->module, candidate, false, problems, after,
                                  diag) &&
           unit_read_mir(unit, after, &modules[ALLOCATOR_OURS], diag) &&
           write_unallocated_module(unit->arena, &unit->module, problems, before, diag) &&
           unit_run_llc(unit, greedy, before, after, diag) &&
           unit_read_mir(unit, after, &modules[ALLOCATOR_GREEDY], diag) &&
           unit_run_llc(unit, basic, before, after, diag) &&
           unit_read_mir(unit, after, &modules[ALLOCATOR_BASIC], diag);
}

static void add_method(const Unit *unit, const MirModule *modules, size_t index,
                       const char *problem, Peers *peers)
{
    const MirFunction *input = &unit->module.functions.items[index];
    for (size_t i = 0; i < ALLOCATOR_COUNT && problem == NULL; i++) {
        bool is_there = index < modules[i].functions.count &&
                        text_equals(modules[i].functions.items[index].name, input->name);
        problem = is_there ? modules[i].functions.items[index].problem : "LLVM dropped it";
    }
    if (problem != NULL) {
        ARRAY_PUSH(unit->arena, &peers->skipped, (SkippedMethod){mir_symbol(input), problem});
        return;
    }
    Arena scratch = {0};
    double own_work = score_function(&scratch, unit->machine, input).overhead[OVERHEAD_OTHER];
    PeerMethod method = {.name = mir_symbol(input)};
    for (size_t i = 0; i < ALLOCATOR_COUNT; i++) {
        method.scores[i] =
            score_function(&scratch, unit->machine, &modules[i].functions.items[index]);
        method.scores[i].overhead[OVERHEAD_OTHER] -= own_work;
    }
    arena_free(&scratch);
    ARRAY_PUSH(unit->arena, &peers->methods, method);
}

bool llvm_score_peers(Arena *arena, const PeerRequest *request, Peers *peers, Diag *diag)
{
    Tools tools = {0};
    Unit unit = {
        .arena = arena,
        .machine = machine_load(arena, request->target, diag),
        .tools = &tools,
        .input = {.path = request->input,
                  .kind = input_kind_of(request->input),
                  .clang_flags = request->clang_flags},
    };
    bool is_done = unit.machine != NULL && unit_open(&unit, diag);
    size_t count = unit.module.functions.count;
    const char **problems = ARENA_NEW(arena, const char *, count);
    MirModule modules[ALLOCATOR_COUNT];
    is_done = is_done && run_allocators(&unit, &request->candidate, problems, modules, diag);
    if (!is_done && unit.ir_path == NULL)
        unit_blame_input(&unit, diag); /* llc has not seen this MIR before */
    *peers = (Peers){0};
    for (size_t i = 0; is_done && i < count; i++)
        add_method(&unit, modules, i, problems[i], peers);
    unit_close(&unit);
    return is_done;
}
