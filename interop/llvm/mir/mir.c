/* mir.c: questions about parsed MIR. */
#include "interop/llvm/mir/mir.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"

const char *mir_symbol(const MirFunction *function)
{
    return function->name + (function->name[0] == '\1');
}

const MirSection *mir_section(const MirFunction *function, const char *key)
{
    for (size_t i = 0; i < function->sections.count; i++) {
        if (text_equals(function->sections.items[i].key, key))
            return &function->sections.items[i];
    }
    return NULL;
}

bool mir_section_contains(const MirFunction *function, const char *key, const char *text)
{
    const MirSection *section = mir_section(function, key);
    for (size_t i = 0; section != NULL && i < section->lines.count; i++) {
        if (strstr(section->lines.items[i], text) != NULL)
            return true;
    }
    return false;
}

size_t mir_first_terminator(const MirBlock *block)
{
    size_t first = block->instructions.count;
    while (first > 0 && block->instructions.items[first - 1].opcode->ending != ENDS_NOTHING)
        first--;
    return first;
}

Ending mir_ending(const MirBlock *block)
{
    size_t count = block->instructions.count;
    return count > 0 ? block->instructions.items[count - 1].opcode->ending : ENDS_NOTHING;
}

const MirOperand *mir_copy_source(const MirInstruction *instruction)
{
    const char *name = instruction->opcode->name;
    size_t index = 0;
    assert(instruction->operands != NULL);
    if (text_equals(name, "COPY"))
        index = 1;
    else if (text_equals(name, "SUBREG_TO_REG"))
        index = 2;
    bool is_copy = index != 0 && instruction->result_count == 1;
    return is_copy && index < instruction->operand_count ? &instruction->operands[index] : NULL;
}

const MirOperand *mir_slot_operand(const MirInstruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const MirOperand *operand = &instruction->operands[i];
        if (operand->kind == MIR_SLOT || operand->kind == MIR_FIXED_SLOT)
            return operand;
    }
    return NULL;
}

static bool has_opcode_of(const MirInstruction *instruction, const char *form)
{
    const char *name = instruction->opcode->name;
    return form != NULL && text_starts_with(form, name) && form[strlen(name)] == ' ';
}

static const View *find_slot_access(const Machine *machine, const MirInstruction *instruction,
                                    bool is_store)
{
    if (mir_slot_operand(instruction) == NULL)
        return NULL;
    for (size_t i = 0; i < machine->views.count; i++) {
        const View *view = &machine->views.items[i];
        if (has_opcode_of(instruction, is_store ? view->store : view->load))
            return view;
    }
    return NULL;
}

const View *mir_slot_load(const Machine *machine, const MirInstruction *instruction)
{
    return find_slot_access(machine, instruction, false);
}

const View *mir_slot_store(const Machine *machine, const MirInstruction *instruction)
{
    return find_slot_access(machine, instruction, true);
}

static bool is_unchanging(const Machine *machine, const MirOperand *operand)
{
    if (operand->kind == MIR_OUTSIDE) {
        return operand->is_dead || text_equals(operand->name, "noreg") ||
               name_pattern_matches(machine->constant_registers, operand->name);
    }
    return !mir_is_allocated(operand) || operand->is_definition;
}

bool mir_is_constant(const Machine *machine, const MirInstruction *instruction)
{
    Constancy constancy = instruction->opcode->constancy;
    if (constancy == CONSTANT_NEVER || instruction->result_count != 1 ||
        !mir_is_allocated(&instruction->operands[0]))
        return false;
    const MirOperand *result = &instruction->operands[0];
    if (result->view->is_upper || (result->has_subregister && !result->is_undefined))
        return false;
    const char *memory = instruction->memory != NULL ? instruction->memory : "";
    if (constancy == CONSTANT_FROM_POOL && strstr(memory, " from constant-pool") == NULL &&
        strstr(memory, " from got") == NULL)
        return false;
    for (size_t i = 1; i < instruction->operand_count; i++) {
        if (!is_unchanging(machine, &instruction->operands[i]))
            return false;
    }
    return true;
}

static Cost copy_cost(const Machine *machine, const MirInstruction *instruction,
                      const MirOperand *source)
{
    const MirOperand *result = &instruction->operands[0];
    if (source->is_undefined)
        return 0;
    if (!mir_is_allocated(result))
        return machine->target->classes[0].move;
    if (mir_is_allocated(source) && source->view->class_index != result->view->class_index)
        return instruction->opcode->cost;
    bool stays = source->kind == MIR_PHYSICAL && result->kind == MIR_PHYSICAL &&
                 source->number == result->number &&
                 source->view->is_upper == result->view->is_upper;
    return stays ? 0 : machine->target->classes[result->view->class_index].move;
}

/* Blocks are not laid out yet. One way out of a conditional branch will fall through, as will a
 * jump to the next block. */
static bool falls_through(const MirFunction *function, BlockId block, size_t index)
{
    const MirBlock *own = &function->blocks.items[block];
    const MirInstruction *jump = &own->instructions.items[index];
    if (index > mir_first_terminator(own))
        return true;
    return block + 1 < function->blocks.count && jump->operand_count > 0 &&
           jump->operands[0].number == function->blocks.items[block + 1].number;
}

Cost mir_cost(const Machine *machine, const MirFunction *function, BlockId block, size_t index)
{
    const MirInstruction *instruction = &function->blocks.items[block].instructions.items[index];
    const Opcode *opcode = instruction->opcode;
    const MirOperand *source = mir_copy_source(instruction);
    if (source != NULL)
        return copy_cost(machine, instruction, source);
    if (opcode->ending == ENDS_JUMP && falls_through(function, block, index))
        return 0;
    if (mir_slot_operand(instruction) == NULL)
        return opcode->cost;

    const View *loaded = mir_slot_load(machine, instruction);
    if (loaded != NULL)
        return machine->target->classes[loaded->class_index].load;
    const View *stored = mir_slot_store(machine, instruction);
    if (stored != NULL)
        return machine->target->classes[stored->class_index].store;
    return opcode->stack_cost;
}
