/* tidy.c: what LLVM's own allocators do besides allocating. They load a constant again in place of
 * spilling it, and mark the last use of a register, without which later passes remove few copies.
 */
#include <string.h>

#include "interop/llvm/write/writer.h"

static bool fits_every_register(const Lowering *lowering, ValueId value)
{
    const Method *method = &lowering->method;
    uint32_t number = lowering->values.items[value].virtual_register;
    const RegisterClass *class = method_class_of(method, value);
    RegSet places = method_is_pair(method, value) ? class->pair_starts : class->allocatable;
    return (places & ~method->reserved & ~lowering->function->virtuals.items[number].permitted) ==
           0;
}

void tidy_find_constants(MirWriter *writer)
{
    const Lowering *lowering = writer->lowering;
    const Method *method = &lowering->method;
    for (InstructionId id = 0; id < method->instructions.count; id++) {
        const Instruction *instruction = &method->instructions.items[id];
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            const Operand *operand = &method_operands(method, instruction)[i];
            ValueHome *home = &writer->homes[operand->value];
            if (operand->is_definition && lowering->values.items[operand->value].is_constant &&
                fits_every_register(lowering, operand->value)) {
                home->is_remade = true;
                home->definition = id;
            }
            home->is_folded |=
                !instruction->is_copy &&
                writer->allocation->operands[instruction->first_operand + i] == NO_REGISTER;
        }
    }
}

static const char *with_last_use(Arena *arena, const char *copy)
{
    const char *source = strstr(copy, " = COPY ");
    if (source == NULL)
        return copy;
    source += strlen(" = COPY ");
    return arena_format(arena, "%.*skilled %s", (int)(source - copy), copy, source);
}

void tidy_block(const MirWriter *writer, OutputBlock *block, RegSet live)
{
    for (size_t i = block->effects.count; i-- > 0;) {
        const StepEffects *step = &block->effects.items[i];
        if (step->only_line != NO_ID) {
            const char **line = &block->lines.items[step->only_line];
            if (step->loads_constant && (step->written & live) == 0)
                *line = "";
            else if (step->read != 0 && (step->read & (live | step->written)) == 0)
                *line = with_last_use(writer->arena, *line);
        }
        live = (live & ~step->written) | step->read;
    }
}
