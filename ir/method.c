/* method.c: building a method, and the facts that follow from its parts. */
#include "ir/method.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "ir/validate.h"

/* A sum this near to 1 is left alone, so that scaling twice is the same as scaling once. */
#define PROBABILITY_TOLERANCE 1e-9

ValueId method_add_value(Arena *arena, Method *method, Value value)
{
    ARRAY_PUSH(arena, &method->values, value);
    return (ValueId)(method->values.count - 1);
}

BlockId method_add_block(Arena *arena, Method *method, double weight)
{
    Block block = {
        .weight = weight,
        .first_instruction = (InstructionId)method->instructions.count,
        .first_edge = (uint32_t)method->edges.count,
    };
    ARRAY_PUSH(arena, &method->blocks, block);
    return (BlockId)(method->blocks.count - 1);
}

void method_add_edge(Arena *arena, Method *method, Edge edge)
{
    ARRAY_PUSH(arena, &method->edges, edge);
    method->blocks.items[method->blocks.count - 1].edge_count++;
}

InstructionId method_add_instruction(Arena *arena, Method *method, Instruction instruction)
{
    instruction.first_operand = (OperandId)method->operands.count;
    instruction.operand_count = 0;
    ARRAY_PUSH(arena, &method->instructions, instruction);
    method->blocks.items[method->blocks.count - 1].instruction_count++;
    return (InstructionId)(method->instructions.count - 1);
}

OperandId method_add_operand(Arena *arena, Method *method, Operand operand)
{
    ARRAY_PUSH(arena, &method->operands, operand);
    /* The count stops just past the limit, where validation sees it, and so never wraps. */
    Instruction *instruction = &method->instructions.items[method->instructions.count - 1];
    if (instruction->operand_count <= MAX_OPERANDS)
        instruction->operand_count++;
    return (OperandId)(method->operands.count - 1);
}

Operand operand_use(ValueId value)
{
    return (Operand){.value = value, .tied = NOT_TIED};
}

Operand operand_definition(ValueId value)
{
    return (Operand){.value = value, .tied = NOT_TIED, .is_definition = true};
}

RegSet method_permitted(const Method *method, const Operand *operand)
{
    const RegisterClass *class = method_class_of(method, operand->value);
    bool is_pair = method_is_pair(method, operand->value);
    if (regset_is_single(operand->permitted))
        return operand->permitted & (is_pair ? class->pair_starts : class->members);

    RegSet usable = class->allocatable & ~method->reserved;
    if (is_pair)
        usable &= class->pair_starts & usable >> 1;
    return operand->permitted != 0 ? usable & operand->permitted : usable;
}

Label method_value_label(const Method *method, ValueId value)
{
    Label label;
    if (method->value_names != NULL)
        snprintf(label.text, sizeof label.text, "%%%s", method->value_names[value]);
    else
        snprintf(label.text, sizeof label.text, "%%%" PRIu32, value);
    return label;
}

Label method_block_label(const Method *method, BlockId block)
{
    Label label;
    if (method->block_names != NULL)
        snprintf(label.text, sizeof label.text, "%s", method->block_names[block]);
    else
        snprintf(label.text, sizeof label.text, "b%" PRIu32, block);
    return label;
}

static void scale_probabilities(Edge *edges, size_t count)
{
    double sum = 0;
    double ordinary = 0;
    for (size_t i = 0; i < count; i++) {
        if (edges[i].is_handler)
            edges[i].probability = 0;
        else
            ordinary++;
        sum += edges[i].probability;
    }
    if (fabs(sum - 1) <= PROBABILITY_TOLERANCE)
        return;
    for (size_t i = 0; i < count; i++) {
        if (!edges[i].is_handler)
            edges[i].probability = sum > 0 ? edges[i].probability / sum : 1 / ordinary;
    }
}

/* What the references so far say of a value. */
typedef struct {
    enum {
        SEEN_NEVER,
        SEEN_DEFINED,
        SEEN_DEFINED_AND_USED,
        SEEN_AS_LOCAL,
    } seen;
    BlockId block;
} History;

static void note_references(History *histories, BlockId block, const Operand *operands,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        History *history = &histories[operands[i].value];
        bool follows_definition = history->seen == SEEN_DEFINED && history->block == block;
        if (!operands[i].is_definition)
            history->seen = follows_definition ? SEEN_DEFINED_AND_USED : SEEN_AS_LOCAL;
    }
    for (size_t i = 0; i < count; i++) {
        History *history = &histories[operands[i].value];
        if (operands[i].is_definition)
            *history = (History){history->seen == SEEN_NEVER ? SEEN_DEFINED : SEEN_AS_LOCAL, block};
    }
}

static void find_temporaries(Method *method)
{
    History *histories = MEMORY_NEW(History, method->values.count);
    for (BlockId id = 0; id < method->blocks.count; id++) {
        const Block *block = &method->blocks.items[id];
        for (size_t i = 0; i < block->instruction_count; i++) {
            const Instruction *at = &method->instructions.items[block->first_instruction + i];
            if (at->operand_count > 0)
                note_references(histories, id, method_operands(method, at), at->operand_count);
        }
    }
    for (ValueId id = 0; id < method->values.count; id++) {
        Value *value = &method->values.items[id];
        if (value->kind == VALUE_PARAMETER)
            continue;
        bool is_temporary =
            histories[id].seen == SEEN_DEFINED || histories[id].seen == SEEN_DEFINED_AND_USED;
        value->kind = is_temporary ? VALUE_TEMPORARY : VALUE_LOCAL;
        value->incoming = NO_REGISTER;
    }
    free(histories);
}

bool method_finish_from(Method *method, const MethodLines *lines, Diag *diag)
{
    if (method->source_name == NULL)
        method->source_name = method->name;
    if (!method_validate(method, lines, diag))
        return false;
    for (size_t i = 0; i < method->blocks.count; i++) {
        const Block *block = &method->blocks.items[i];
        if (block->edge_count > 0)
            scale_probabilities(&method->edges.items[block->first_edge], block->edge_count);
    }
    find_temporaries(method);
    return true;
}

bool method_finish(Method *method, Diag *diag)
{
    return method_finish_from(method, NULL, diag);
}
