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

static bool names_register(const Machine *machine, const MirBlock *block, RegSet registers)
{
    for (size_t i = 0; i < block->instructions.count; i++) {
        const MirInstruction *instruction = &block->instructions.items[i];
        for (size_t j = 0; j < instruction->operand_count; j++) {
            const MirOperand *operand = &instruction->operands[j];
            if (operand->kind != MIR_OUTSIDE || text_equals(operand->name, "noreg"))
                continue;
            Register reg = machine_find_name(machine, operand->name);
            if (reg != NO_REGISTER && (registers & regset_of(reg)) != 0)
                return true;
        }
    }
    return false;
}

/* Should this miss a reason, LLVM's verifier finds a reserved register allocated. */
bool mir_is_frameless(const Machine *machine, const MirFunction *function)
{
    if (!function->may_omit_frame || function->moves_stack_pointer ||
        function->frame_alignment > machine->stack_alignment ||
        mir_section_contains(function, "frameInfo", "isFrameAddressTaken: true") ||
        mir_section_contains(function, "callsUnwindInit", "true"))
        return false;
    for (size_t i = 0; i < function->blocks.count; i++) {
        if (names_register(machine, &function->blocks.items[i], machine->frame_pointer))
            return false;
    }
    return true;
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

/* LLVM folds a load of a variable into some instructions that also load its address, so the opcode
 * alone does not tell. */
static bool reads_only_pools(const char *memory)
{
    for (const char *at = memory; (at = strstr(at, " from ")) != NULL; at++) {
        if (!text_starts_with(at, " from constant-pool") && !text_starts_with(at, " from got"))
            return false;
    }
    return strstr(memory, " from ") != NULL && strstr(memory, "store ") == NULL;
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
    if (instruction->memory != NULL ? !reads_only_pools(instruction->memory)
                                    : constancy == CONSTANT_FROM_POOL)
        return false;
    for (size_t i = 1; i < instruction->operand_count; i++) {
        if (!is_unchanging(machine, &instruction->operands[i]))
            return false;
    }
    return true;
}
