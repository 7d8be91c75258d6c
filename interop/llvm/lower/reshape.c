/* reshape.c: gives a draft the shape that RyuJIT's allocator expects. Parameters are variables from
 * the start, not copied or loaded into them, and constants are loaded where they are used. */
#include <string.h>

#include "base/text.h"
#include "interop/llvm/lower/lower.h"

enum {
    USES_PER_HOISTED_LOAD = 2, /* that make even a cheap constant worth a register */
};

typedef struct {
    uint32_t definition_count;
    uint32_t use_count;
    InstructionId definition; /* the latest */
    double definition_weight;
    double use_weight;
    double loop_use_weight; /* the part of that in tight loops */
    bool moves_to_uses;
    bool stays_for_loops; /* though it moves to its other uses */
    ValueId renamed;      /* in the new method, or NO_ID */
} Usage;

typedef struct {
    Arena *arena;
    Lowering draft;
    Lowering *out;
    Usage *usages;        /* by value of the draft */
    bool *is_dropped;     /* by instruction of the draft */
    const bool *is_tight; /* by block */
} Reshaper;

static void count_usage(const Reshaper *reshaper)
{
    const Method *method = &reshaper->draft.method;
    for (size_t i = 0; i < method->values.count; i++)
        reshaper->usages[i].renamed = NO_ID;
    for (size_t i = 0; i < method->blocks.count; i++) {
        const Block *block = &method->blocks.items[i];
        for (uint32_t j = 0; j < block->instruction_count; j++) {
            const Instruction *at = &method->instructions.items[block->first_instruction + j];
            for (size_t k = 0; k < at->operand_count; k++) {
                const Operand *operand = &method_operands(method, at)[k];
                Usage *usage = &reshaper->usages[operand->value];
                if (operand->is_definition) {
                    usage->definition_count++;
                    usage->definition = block->first_instruction + j;
                    usage->definition_weight = block->weight;
                } else {
                    usage->use_count++;
                    usage->use_weight += block->weight;
                    usage->loop_use_weight += reshaper->is_tight[i] ? block->weight : 0;
                }
            }
        }
    }
}

/* A variable that starts as the only copy of an incoming register becomes the parameter. */
static void absorb_parameter_copies(const Reshaper *reshaper)
{
    const Method *method = &reshaper->draft.method;
    for (InstructionId id = 0; id < method->blocks.items[0].instruction_count; id++) {
        const Instruction *instruction = &method->instructions.items[id];
        if (!instruction->is_copy)
            continue;
        ValueId source = method_operands(method, instruction)[0].value;
        ValueId result = method_operands(method, instruction)[1].value;
        Value *incoming = &method->values.items[source];
        Value *variable = &method->values.items[result];
        const ValueOrigin *origins = reshaper->draft.values.items;
        if (incoming->kind != VALUE_PARAMETER || origins[source].virtual_register != NO_ID ||
            reshaper->usages[source].use_count != 1 || variable->kind == VALUE_PARAMETER ||
            origins[result].virtual_register == NO_ID)
            continue;
        variable->kind = VALUE_PARAMETER;
        variable->incoming = incoming->incoming;
        incoming->kind = VALUE_LOCAL;
        reshaper->is_dropped[id] = true;
    }
}

/* The slot that the instruction reloads a whole incoming argument from, or NO_ID. */
static uint32_t loaded_argument(const Reshaper *reshaper, const MirInstruction *instruction)
{
    const MirSlots *slots = &reshaper->draft.function->fixed_slots;
    const MirOperand *slot = mir_slot_operand(instruction);
    if (slot == NULL || slot->kind != MIR_FIXED_SLOT || slot->number >= slots->count ||
        !slots->items[slot->number].is_immutable || instruction->result_count != 1)
        return NO_ID;
    const MirOperand *result = &instruction->operands[0];
    if (result->kind != MIR_VIRTUAL || result->has_subregister || result->view->load == NULL)
        return NO_ID;
    const char *reload = machine_fill(reshaper->arena, result->view->load, slot->text, "");
    return text_equals(instruction->body, reload) ? slot->number : NO_ID;
}

/* Moving a constant with other effects, such as on the flags, could disturb its new neighbours. */
static bool can_move(const MirInstruction *instruction)
{
    for (size_t i = 1; i < instruction->operand_count; i++) {
        if (instruction->operands[i].is_definition)
            return instruction->opcode->moved_as != NULL;
    }
    return true;
}

/* Like RyuJIT, this keeps a dear constant in a variable if it is hoisted or shared. A cheap one is
 * kept only for the tight loops that it was hoisted from. */
static void place_constant(const Method *method, ValueId value, Usage *usage)
{
    Cost cost = method->instructions.items[usage->definition].cost;
    usage->moves_to_uses = cost <= method_class_of(method, value)->move ||
                           usage->use_weight <= usage->definition_weight;
    usage->stays_for_loops =
        usage->loop_use_weight > USES_PER_HOISTED_LOAD * usage->definition_weight;
}

static void classify(const Reshaper *reshaper, ValueId id)
{
    const Method *method = &reshaper->draft.method;
    Usage *usage = &reshaper->usages[id];
    ValueOrigin *origin = &reshaper->draft.values.items[id];
    if (usage->definition_count != 1 || origin->virtual_register == NO_ID)
        return;
    const MirInstruction *source = reshaper->draft.instructions.items[usage->definition].first;
    origin->fixed_slot = loaded_argument(reshaper, source);
    if (origin->fixed_slot != NO_ID) {
        method->values.items[id].kind = VALUE_PARAMETER;
        reshaper->is_dropped[usage->definition] = true;
    } else if (method_operands(method, &method->instructions.items[usage->definition])->constant &&
               can_move(source)) {
        origin->is_constant = true;
        place_constant(method, id, usage);
        reshaper->is_dropped[usage->definition] = usage->moves_to_uses && !usage->stays_for_loops;
    }
}

static ValueId add_value_like(const Reshaper *reshaper, ValueId old)
{
    Lowering *out = reshaper->out;
    ARRAY_PUSH(reshaper->arena, &out->values, reshaper->draft.values.items[old]);
    return method_add_value(reshaper->arena, &out->method,
                            reshaper->draft.method.values.items[old]);
}

static ValueId rename_value(const Reshaper *reshaper, ValueId old)
{
    Usage *usage = &reshaper->usages[old];
    if (usage->renamed == NO_ID)
        usage->renamed = add_value_like(reshaper, old);
    return usage->renamed;
}

static void add_instruction(const Reshaper *reshaper, InstructionId id, const Operand *operands,
                            bool is_moved)
{
    Lowering *out = reshaper->out;
    Instruction instruction = reshaper->draft.method.instructions.items[id];
    InstructionOrigin origin = reshaper->draft.instructions.items[id];
    origin.is_moved = is_moved;
    ARRAY_PUSH(reshaper->arena, &out->instructions, origin);
    method_add_instruction(reshaper->arena, &out->method, instruction);
    for (size_t i = 0; i < instruction.operand_count; i++)
        method_add_operand(reshaper->arena, &out->method, operands[i]);
}

static ValueId load_constant(const Reshaper *reshaper, ValueId old)
{
    const Method *draft = &reshaper->draft.method;
    InstructionId id = reshaper->usages[old].definition;
    Operand definition = *method_operands(draft, &draft->instructions.items[id]);
    definition.value = add_value_like(reshaper, old);
    add_instruction(reshaper, id, &definition, true);
    return definition.value;
}

static void copy_instruction(const Reshaper *reshaper, InstructionId id, bool is_tight)
{
    const Method *draft = &reshaper->draft.method;
    Instruction *instruction = &draft->instructions.items[id];
    Operand operands[MAX_OPERANDS] = {0};
    bool can_fold = false;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        operands[i] = method_operands(draft, instruction)[i];
        const Usage *usage = &reshaper->usages[operands[i].value];
        if (usage->moves_to_uses && !operands[i].is_definition &&
            !(usage->stays_for_loops && is_tight)) {
            operands[i].value = load_constant(reshaper, operands[i].value);
            operands[i].is_optional = false;
        } else {
            operands[i].value = rename_value(reshaper, operands[i].value);
        }
        can_fold |= operands[i].is_optional;
    }
    if (!can_fold)
        instruction->folded_cost = 0;
    add_instruction(reshaper, id, operands, false);
}

static void rebuild(const Reshaper *reshaper)
{
    const Method *draft = &reshaper->draft.method;
    Method *method = &reshaper->out->method;
    for (ValueId id = 0; id < draft->values.count; id++) {
        if (draft->values.items[id].kind == VALUE_PARAMETER)
            rename_value(reshaper, id);
    }
    for (size_t i = 0; i < draft->blocks.count; i++) {
        const Block *block = &draft->blocks.items[i];
        method_add_block(reshaper->arena, method, block->weight);
        for (size_t j = 0; j < block->edge_count; j++)
            method_add_edge(reshaper->arena, method, draft->edges.items[block->first_edge + j]);
        for (uint32_t j = 0; j < block->instruction_count; j++) {
            if (!reshaper->is_dropped[block->first_instruction + j])
                copy_instruction(reshaper, block->first_instruction + j, reshaper->is_tight[i]);
        }
    }
}

void lower_reshape(Arena *arena, Lowering *lowering)
{
    const Method *draft = &lowering->method;
    Reshaper reshaper = {
        .arena = arena,
        .draft = *lowering,
        .out = lowering,
        .usages = ARENA_NEW(arena, Usage, draft->values.count),
        .is_tight = lower_find_tight_loops(arena, draft),
        .is_dropped = ARENA_NEW(arena, bool, draft->instructions.count),
    };
    count_usage(&reshaper);
    absorb_parameter_copies(&reshaper);
    for (ValueId id = 0; id < draft->values.count; id++)
        classify(&reshaper, id);

    *lowering = (Lowering){
        .machine = lowering->machine,
        .function = lowering->function,
        .method.target = lowering->machine->target,
        .jumps = lowering->jumps,
    };
    rebuild(&reshaper);
}
