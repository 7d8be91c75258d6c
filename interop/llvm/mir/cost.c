#include "interop/llvm/mir/cost.h"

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
