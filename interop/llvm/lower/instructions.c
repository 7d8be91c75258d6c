/* instructions.c: the first draft of a method, instruction for instruction.
 *
 * A method has no fixed ranges. Each range of a physical register, which before allocation never
 * leaves its block, becomes a value whose references are fixed. */
#include "interop/llvm/lower/lower.h"
#include "interop/llvm/mir/cost.h"
#include "interop/llvm/mir/flow.h"

/* All of one instruction's reads, or all its writes, of one register. They share an operand. */
typedef struct {
    MirOperandKind kind;
    uint32_t number;
    bool is_definition;
    const View *view; /* the widest */
    RegSet permitted;
    bool is_live;  /* a definition that may be read */
    bool is_whole; /* a definition that keeps nothing of the old contents */
    bool must_tie; /* a use that a definition overwrites, whatever the opcode table says */
} Reference;

typedef struct {
    Arena *arena;
    Lowering *lowering;
    const Machine *machine;
    Method *method;
    const char *problem;
    KeyTable constants;
    ValueId holder[MAX_REGISTERS]; /* the range that each physical register is in, or NO_ID */

    /* Of the instruction being lowered. */
    Reference references[MAX_OPERANDS];
    size_t reference_count;
    RegSet kills;
    bool clobbers_early;
} Drafter;

static void refuse(Drafter *drafter, const char *problem)
{
    if (drafter->problem == NULL)
        drafter->problem = problem;
}

static ValueId add_value(const Drafter *drafter, const View *view, uint32_t virtual_register)
{
    Value value = {.class_index = view->class_index, .width = view->width, .incoming = NO_REGISTER};
    ARRAY_PUSH(drafter->arena, &drafter->lowering->values,
               (ValueOrigin){virtual_register, .fixed_slot = NO_ID});
    return method_add_value(drafter->arena, drafter->method, value);
}

static void set_holder(Drafter *drafter, RegSet registers, ValueId value)
{
    while (registers != 0)
        drafter->holder[regset_pop(&registers)] = value;
}

static ValueId start_range(Drafter *drafter, const View *view, Register reg)
{
    ValueId value = add_value(drafter, view, NO_ID);
    set_holder(drafter, method_footprint(drafter->method, value, reg), value);
    return value;
}

static ValueId continue_range(Drafter *drafter, const View *view, Register reg)
{
    ValueId value = drafter->holder[reg];
    if (value == NO_ID || method_is_pair(drafter->method, value) != view->is_pair ||
        (view->is_pair && drafter->holder[reg + 1] != value)) {
        refuse(drafter, "it reads a physical register that its block does not define");
        return start_range(drafter, view, reg);
    }
    Value *held = &drafter->method->values.items[value];
    if (held->width < view->width)
        held->width = view->width;
    return value;
}

static Reference *find_reference(Drafter *drafter, MirOperandKind kind, uint32_t number,
                                 bool is_definition)
{
    for (size_t i = 0; i < drafter->reference_count; i++) {
        Reference *reference = &drafter->references[i];
        if (reference->kind == kind && reference->number == number &&
            reference->is_definition == is_definition)
            return reference;
    }
    return NULL;
}

static Reference *add_reference(Drafter *drafter, Reference added)
{
    Reference *reference = find_reference(drafter, added.kind, added.number, added.is_definition);
    if (reference == NULL) {
        if (drafter->reference_count == MAX_OPERANDS) {
            refuse(drafter, "an instruction has too many operands");
            drafter->reference_count--;
        }
        reference = &drafter->references[drafter->reference_count++];
        *reference = added;
    }
    if (reference->view->width < added.view->width)
        reference->view = added.view;
    reference->permitted &= added.permitted;
    reference->is_live |= added.is_live;
    reference->is_whole |= added.is_whole;
    reference->must_tie |= added.must_tie;
    return reference;
}

static RegSet permitted_for(const Drafter *drafter, const MirOperand *operand)
{
    if (operand->kind == MIR_PHYSICAL)
        return regset_of((Register)operand->number);
    const VirtualClass *class = &drafter->lowering->function->virtuals.items[operand->number];
    return class->permitted & operand->view->registers;
}

static void gather_operand(Drafter *drafter, const MirOperand *operand)
{
    const Machine *machine = drafter->machine;
    if (operand->kind == MIR_CALL_MASK) {
        if (!name_pattern_matches(machine->call_masks, operand->text))
            refuse(drafter, "a call with a convention that the target does not describe");
        drafter->kills |= machine->volatile_registers;
    }
    if (!mir_is_allocated(operand) || (operand->is_undefined && !operand->is_definition))
        return;
    if (operand->kind == MIR_PHYSICAL && operand->is_definition && !operand->is_implicit &&
        operand->view->is_upper)
        refuse(drafter, "it writes the upper half of a physical register");
    drafter->clobbers_early |= operand->is_early_clobber;
    add_reference(drafter, (Reference){
                               .kind = operand->kind,
                               .number = operand->number,
                               .is_definition = operand->is_definition,
                               .view = operand->view,
                               .permitted = permitted_for(drafter, operand),
                               .is_live = !operand->is_dead,
                               .is_whole = !operand->has_subregister || operand->is_undefined,
                               .must_tie = operand->tie[0] != '\0',
                           });
}

static void gather(Drafter *drafter, InstructionOrigin origin)
{
    drafter->reference_count = 0;
    drafter->kills = 0;
    drafter->clobbers_early = false;
    for (size_t i = 0; i < origin.count; i++) {
        for (size_t j = 0; j < origin.first[i].operand_count; j++)
            gather_operand(drafter, &origin.first[i].operands[j]);
    }
    /* Writing part of a register reads the rest. */
    for (size_t i = 0; i < drafter->reference_count; i++) {
        Reference rest = drafter->references[i];
        if (rest.is_definition && !rest.is_whole) {
            rest.is_definition = false;
            rest.must_tie = true;
            add_reference(drafter, rest);
        }
    }
}

/* A result may take a register that its instruction kills, but not one that it also defines. */
static void turn_dead_results_into_kills(Drafter *drafter)
{
    for (size_t i = 0; i < drafter->reference_count; i++) {
        if (drafter->references[i].is_definition && drafter->references[i].kind == MIR_VIRTUAL)
            return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < drafter->reference_count; i++) {
        Reference reference = drafter->references[i];
        if (reference.is_definition && !reference.is_live && !drafter->clobbers_early)
            drafter->kills |= (RegSet)(reference.view->is_pair ? 3 : 1) << reference.number;
        else
            drafter->references[kept++] = reference;
    }
    drafter->reference_count = kept;
}

/* MIR does not mark most ties. It names both operands alike, and taking every such pair as tied is
 * safe, so the opcode table need list only exceptions. */
static bool is_tied(Drafter *drafter, const Opcode *opcode, const Reference *use)
{
    return use->kind == MIR_VIRTUAL &&
           find_reference(drafter, MIR_VIRTUAL, use->number, true) != NULL &&
           (use->must_tie || !opcode->is_untied || drafter->clobbers_early);
}

Fold lower_fold_of(const MirInstruction *instruction, uint32_t virtual_register)
{
    /* A bit for the first register use, one for the second, and one for all later ones. Less 1, the
     * sets of the first two are the Folds. */
    unsigned positions = 0;
    unsigned position = 1;
    for (size_t i = instruction->result_count; i < instruction->operand_count; i++) {
        const MirOperand *operand = &instruction->operands[i];
        if (operand->kind == MIR_VIRTUAL && operand->number == virtual_register) {
            if (operand->is_implicit || operand->view->is_upper || operand->is_undefined)
                return FOLD_COUNT;
            positions |= position;
        }
        if ((mir_is_allocated(operand) || operand->kind == MIR_OUTSIDE) && position < 4)
            position <<= 1;
    }
    if (positions == 0 || positions > 3 || instruction->opcode->folds[positions - 1] == NULL)
        return FOLD_COUNT;
    return (Fold)(positions - 1);
}

static Instruction *latest_instruction(const Drafter *drafter)
{
    return &drafter->method->instructions.items[drafter->method->instructions.count - 1];
}

static void add_operand(const Drafter *drafter, Operand operand, RegSet permitted)
{
    const RegisterClass *class = method_class_of(drafter->method, operand.value);
    RegSet usable = class->allocatable & ~drafter->machine->reserved;
    if (method_is_pair(drafter->method, operand.value))
        usable &= class->pair_starts;
    operand.permitted = (usable & ~permitted) == 0 ? 0 : permitted;
    method_add_operand(drafter->arena, drafter->method, operand);
}

static bool offer_fold(const Drafter *drafter, const MirInstruction *source, const Reference *use)
{
    Fold fold = use->kind == MIR_VIRTUAL ? lower_fold_of(source, use->number) : FOLD_COUNT;
    if (fold == FOLD_COUNT)
        return false;
    latest_instruction(drafter)->folded_cost = source->opcode->folded_cost;
    return true;
}

static ValueId value_of(Drafter *drafter, const Reference *reference)
{
    if (reference->kind == MIR_VIRTUAL)
        return reference->number;
    if (reference->is_definition)
        return start_range(drafter, reference->view, (Register)reference->number);
    return continue_range(drafter, reference->view, (Register)reference->number);
}

static void add_operands(Drafter *drafter, const MirInstruction *source)
{
    uint8_t tied_use[MAX_OPERANDS] = {0}; /* by definition: the use's index plus 1, or 0 */
    for (size_t i = 0; i < drafter->reference_count; i++) {
        const Reference *reference = &drafter->references[i];
        if (reference->is_definition)
            continue;
        Operand use = operand_use(value_of(drafter, reference));
        const Reference *overwriter =
            find_reference(drafter, reference->kind, reference->number, true);
        if (is_tied(drafter, source->opcode, reference)) {
            tied_use[overwriter - drafter->references] =
                latest_instruction(drafter)->operand_count + 1;
        } else {
            use.is_delay_free = drafter->clobbers_early && overwriter == NULL;
            use.is_optional = offer_fold(drafter, source, reference);
        }
        add_operand(drafter, use, reference->permitted);
    }
    set_holder(drafter, drafter->kills, NO_ID);
    for (size_t i = 0; i < drafter->reference_count; i++) {
        if (!drafter->references[i].is_definition)
            continue;
        Operand definition = operand_definition(value_of(drafter, &drafter->references[i]));
        definition.tied = tied_use[i] != 0 ? (uint8_t)(tied_use[i] - 1) : NOT_TIED;
        add_operand(drafter, definition, drafter->references[i].permitted);
    }
}

static bool is_plain_part(const Drafter *drafter, const MirOperand *operand)
{
    if (!mir_is_allocated(operand) || operand->view->is_upper)
        return false;
    return operand->kind == MIR_PHYSICAL ||
           drafter->lowering->function->virtuals.items[operand->number].view->is_pair ==
               operand->view->is_pair;
}

/* Whether the instruction only moves the low bytes of one value to another of its class. */
static bool is_plain_copy(const Drafter *drafter, const MirInstruction *instruction)
{
    const MirOperand *source = mir_copy_source(instruction);
    if (source == NULL || drafter->reference_count != 2 || source->is_undefined)
        return false;
    const MirOperand *result = &instruction->operands[0];
    return is_plain_part(drafter, source) && is_plain_part(drafter, result) &&
           drafter->references[0].is_whole && source->view->is_pair == result->view->is_pair &&
           source->view->class_index == result->view->class_index;
}

/* A register class binds all of a virtual register's references, but a copy can reach any register
 * that has a name, and the stack too. */
static void add_copy_operands(Drafter *drafter)
{
    const Reference *result = &drafter->references[0];
    const Reference *source = &drafter->references[1];
    RegSet named = source->view->registers & result->view->registers;
    Operand use = operand_use(value_of(drafter, source));
    use.is_optional = source->kind == MIR_VIRTUAL;
    add_operand(drafter, use, named);
    add_operand(drafter, operand_definition(value_of(drafter, result)), named & result->permitted);
}

static void add_instruction(const Drafter *drafter, Instruction instruction,
                            InstructionOrigin origin)
{
    method_add_instruction(drafter->arena, drafter->method, instruction);
    ARRAY_PUSH(drafter->arena, &drafter->lowering->instructions, origin);
}

static void lower_instruction(Drafter *drafter, BlockId block, size_t index, size_t count)
{
    const MirFunction *function = drafter->lowering->function;
    const MirInstruction *source = &function->blocks.items[block].instructions.items[index];
    InstructionOrigin origin = {.first = source, .count = count};
    gather(drafter, origin);
    if (is_plain_copy(drafter, source)) {
        add_instruction(drafter, (Instruction){.opcode = "copy", .is_copy = true}, origin);
        add_copy_operands(drafter);
        return;
    }

    Instruction instruction = {.opcode = source->opcode->name,
                               .is_branch = source->opcode->ending != ENDS_NOTHING};
    for (size_t i = 0; i < count; i++)
        instruction.cost += mir_cost(drafter->machine, function, block, index + i);
    turn_dead_results_into_kills(drafter);
    instruction.kills = source->opcode->ending == ENDS_RETURN ? 0 : drafter->kills;
    add_instruction(drafter, instruction, origin);
    add_operands(drafter, source);

    Method *method = drafter->method;
    if (drafter->reference_count == 1 && drafter->kills == 0 &&
        mir_is_constant(drafter->machine, source))
        method->operands.items[method->operands.count - 1].constant =
            (uint32_t)key_table_add_string(&drafter->constants, source->body) + 1;
}

static void lower_live_ins(Drafter *drafter, BlockId id)
{
    const MirBlock *block = &drafter->lowering->function->blocks.items[id];
    set_holder(drafter, ~(RegSet)0, NO_ID);
    if (block->is_landing_pad)
        add_instruction(drafter, (Instruction){.opcode = "landing"}, (InstructionOrigin){0});
    for (size_t i = 0; i < block->live_ins.count; i++) {
        const PhysicalRegister *live = machine_register(drafter->machine, block->live_ins.items[i]);
        if (live == NULL || drafter->holder[live->reg] != NO_ID)
            continue;
        ValueId value = start_range(drafter, live->view, live->reg);
        if (block->is_landing_pad) {
            add_operand(drafter, operand_definition(value), regset_of(live->reg));
        } else if (id == 0) {
            drafter->method->values.items[value].kind = VALUE_PARAMETER;
            drafter->method->values.items[value].incoming = live->reg;
        } else {
            refuse(drafter, "a physical register is live from one block to another");
        }
    }
}

const char *lower_instructions(Arena *arena, Lowering *lowering)
{
    const MirFunction *function = lowering->function;
    const double *weights = flow_weights(arena, function);
    if (weights == NULL)
        return arena_format(arena, "it has over %d loops", MIR_MAX_LOOPS);
    Drafter drafter = {.arena = arena,
                       .lowering = lowering,
                       .machine = lowering->machine,
                       .method = &lowering->method,
                       .constants.arena = arena};
    for (uint32_t i = 0; i < function->virtuals.count; i++) {
        const View *view = function->virtuals.items[i].view;
        add_value(&drafter, view != NULL ? view : &lowering->machine->views.items[0], i);
    }

    const uint32_t *predecessor_counts = lower_count_predecessors(arena, function);
    for (BlockId id = 0; id < function->blocks.count; id++) {
        const MirBlock *block = &function->blocks.items[id];
        lower_start_block(arena, lowering, weights[id], predecessor_counts);
        lower_live_ins(&drafter, id);
        size_t first_terminator = mir_first_terminator(block);
        for (size_t i = 0; i < first_terminator; i++)
            lower_instruction(&drafter, id, i, 1);
        if (first_terminator < block->instructions.count)
            lower_instruction(&drafter, id, first_terminator,
                              block->instructions.count - first_terminator);
    }
    return drafter.problem;
}
