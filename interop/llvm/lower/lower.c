#include "interop/llvm/lower/lower.h"

#include "ir/liveness.h"

static bool is_too_wide_to_preserve(const Lowering *lowering, ValueId value)
{
    const Method *method = &lowering->method;
    return method_class_of(method, value)->is_floating &&
           method->values.items[value].width > lowering->machine->preserved_bytes;
}

/* `marks` holds `mark` for the wide values that are live as the block is walked backwards. */
static bool block_keeps_wide_value(const Lowering *lowering, BlockId id, const IdList *live_out,
                                   uint32_t *marks)
{
    const Method *method = &lowering->method;
    const Block *block = &method->blocks.items[id];
    uint32_t mark = id + 1;
    size_t live_count = 0;
    for (size_t i = 0; i < live_out->count; i++) {
        marks[live_out->items[i]] = mark;
        live_count += is_too_wide_to_preserve(lowering, live_out->items[i]);
    }
    for (size_t i = block->instruction_count; i-- > 0;) {
        const Instruction *instruction = &method->instructions.items[block->first_instruction + i];
        const Operand *operands = method_operands(method, instruction);
        size_t next = instruction->operand_count;
        for (; next > 0 && operands[next - 1].is_definition; next--) {
            ValueId value = operands[next - 1].value;
            live_count -= marks[value] == mark && is_too_wide_to_preserve(lowering, value);
            marks[value] = 0;
        }
        if (live_count > 0 && instruction->kills != 0)
            return true;
        for (; next > 0; next--) {
            ValueId value = operands[next - 1].value;
            live_count += marks[value] != mark && is_too_wide_to_preserve(lowering, value);
            marks[value] = mark;
        }
    }
    return false;
}

/* Calls keep only the low half of AArch64's v8 to v15, and of Windows' ymm6 to ymm15. */
static RegSet half_preserved_registers(Arena *arena, const Lowering *lowering)
{
    const Method *method = &lowering->method;
    if (lowering->machine->preserved_bytes == 0)
        return 0;
    RegSet at_risk = 0;
    for (ValueId id = 0; id < method->values.count; id++) {
        if (is_too_wide_to_preserve(lowering, id))
            at_risk |= method_class_of(method, id)->members & method->target->callee_saved;
    }
    if (at_risk == 0)
        return 0;
    Liveness liveness = liveness_compute(arena, method);
    uint32_t *marks = ARENA_NEW(arena, uint32_t, method->values.count);
    for (BlockId id = 0; id < method->blocks.count; id++) {
        if (block_keeps_wide_value(lowering, id, &liveness.live_out[id], marks))
            return at_risk;
    }
    return 0;
}

/* LLVM decides on a base pointer only once the frame is laid out, so this errs on the safe side. */
static bool may_need_base_pointer(const Machine *machine, const MirFunction *function)
{
    return function->moves_stack_pointer || (machine->realigns_with_base_pointer &&
                                             function->frame_alignment > machine->stack_alignment);
}

const char *lower_function(Arena *arena, const Machine *machine, const MirFunction *function,
                           Lowering *out)
{
    if (function->problem != NULL)
        return function->problem;
    *out = (Lowering){
        .machine = machine,
        .function = function,
        .method.target = machine->target,
        .jumps = jumps_find(arena, function),
    };
    const char *problem = lower_instructions(arena, out);
    if (problem != NULL)
        return problem;
    if (!liveness_is_within(&out->method, MAX_LIVE_ON_EDGES))
        return arena_format(arena, "it has over %d live values, summed over its edges",
                            MAX_LIVE_ON_EDGES);
    lower_split_webs(arena, out);
    lower_reshape(arena, out);

    Method *method = &out->method;
    method->name = mir_symbol(function);
    method->weight = function->entry_count >= 0 ? function->entry_count : 1;
    method->reserved = machine->reserved | half_preserved_registers(arena, out);
    if (may_need_base_pointer(machine, function))
        method->reserved |= machine->base_pointer;

    Diag diag = {0};
    if (method_finish(method, &diag))
        out->plan = plan_build(arena, method, &diag);
    return out->plan != NULL ? NULL : arena_string(arena, diag.message);
}
