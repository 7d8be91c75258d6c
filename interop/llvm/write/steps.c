/* steps.c: each step of an allocation as MIR instructions. */
#include <string.h>

#include "base/text.h"
#include "interop/llvm/write/writer.h"

enum {
    SMALLEST_SLOT = 4, /* a byte is spilled as a word from a register that has no byte name */
};

static RegSet footprint(const MirWriter *writer, ValueId value, Register reg)
{
    return reg == NO_REGISTER ? 0 : method_footprint(&writer->lowering->method, value, reg);
}

static const Value *value_of(const MirWriter *writer, ValueId value)
{
    return &writer->lowering->method.values.items[value];
}

unsigned writer_slot_size(const MirWriter *writer, ValueId value)
{
    unsigned width = value_of(writer, value)->width;
    return width < SMALLEST_SLOT ? SMALLEST_SLOT : width;
}

/* No more than the stack has anyway: realigning the frame could call for a base pointer. */
unsigned writer_slot_alignment(const MirWriter *writer, unsigned size)
{
    unsigned most = writer->lowering->machine->stack_alignment;
    return size < most ? size : most;
}

static const char *slot_of(MirWriter *writer, ValueId value)
{
    uint32_t fixed_slot = writer->lowering->values.items[value].fixed_slot;
    if (fixed_slot != NO_ID)
        return arena_format(writer->arena, "%%fixed-stack.%u", fixed_slot);
    if (writer->homes[value].slot_number == 0) {
        ARRAY_PUSH(writer->arena, &writer->spilled, value);
        writer->homes[value].slot_number =
            (uint32_t)(writer->lowering->function->slots.count + writer->spilled.count);
    }
    return arena_format(writer->arena, "%%stack.%u", writer->homes[value].slot_number - 1);
}

static const char *describe_access(MirWriter *writer, ValueId value, unsigned width, bool is_store)
{
    bool is_argument = writer->lowering->values.items[value].fixed_slot != NO_ID;
    unsigned size = is_argument ? SMALLEST_SLOT : writer_slot_size(writer, value);
    return arena_format(writer->arena, "(%s (s%u) %s %s, align %u)", is_store ? "store" : "load",
                        8 * width, is_store ? "into" : "from", slot_of(writer, value),
                        writer_slot_alignment(writer, size));
}

static const View *view_holding(MirWriter *writer, ValueId value, unsigned width, RegSet registers)
{
    const Machine *machine = writer->lowering->machine;
    const View *view =
        machine_view_holding(machine, value_of(writer, value)->class_index, width, registers);
    if (view == NULL)
        writer->problem = "the target has no view that can spill one of its values";
    return view;
}

static void add_line(const MirWriter *writer, OutputBlock *block, const char *line)
{
    ARRAY_PUSH(writer->arena, &block->lines, line);
}

static bool is_never_stored(const MirWriter *writer, ValueId value)
{
    return writer->homes[value].is_remade && !writer->homes[value].is_folded;
}

static void add_remade(MirWriter *writer, OutputBlock *block, ValueId value, Register to,
                       const char *widening);

static void add_store(MirWriter *writer, OutputBlock *block, ValueId value, Register from)
{
    Arena *arena = writer->arena;
    const View *view = view_holding(writer, value, value_of(writer, value)->width, regset_of(from));
    if (view == NULL)
        return;
    const char *store = machine_fill(arena, view->store, slot_of(writer, value),
                                     arena_format(arena, "renamable $%s", view->names[from]));
    add_line(
        writer, block,
        arena_format(arena, "%s :: %s", store, describe_access(writer, value, view->width, true)));
}

/* `widening` is "" or an operand that defines the rest of the register. */
static void add_load(MirWriter *writer, OutputBlock *block, ValueId value, unsigned width,
                     Register to, const char *widening)
{
    Arena *arena = writer->arena;
    if (writer->homes[value].is_remade) {
        add_remade(writer, block, value, to, widening);
        return;
    }
    const View *view = view_holding(writer, value, width, regset_of(to));
    if (view == NULL)
        return;
    const char *load = machine_fill(arena, view->load, slot_of(writer, value), "");
    add_line(writer, block,
             arena_format(arena, "renamable $%s = %s%s :: %s", view->names[to], load, widening,
                          describe_access(writer, value, view->width, false)));
}

static void add_move(MirWriter *writer, OutputBlock *block, ValueId value, unsigned width,
                     Register from, Register to, const char *widening)
{
    const View *view = view_holding(writer, value, width, regset_of(from) | regset_of(to));
    if (view != NULL)
        add_line(writer, block,
                 arena_format(writer->arena, "renamable $%s = COPY renamable $%s%s",
                              view->names[to], view->names[from], widening));
}

static void add_exchange(MirWriter *writer, OutputBlock *block, const Step *step)
{
    const Machine *machine = writer->lowering->machine;
    const View *widest = machine_widest_view(machine, value_of(writer, step->value)->class_index);
    const char *first = widest->names[step->from];
    const char *second = widest->names[step->to];
    add_line(writer, block,
             arena_format(writer->arena, "$%s, $%s = %s $%s, $%s", first, second, machine->exchange,
                          first, second));
}

static void add_copy(MirWriter *writer, OutputBlock *block, InstructionId id)
{
    const Method *method = &writer->lowering->method;
    const MirInstruction *original = writer->lowering->instructions.items[id].first;
    OperandId first = method->instructions.items[id].first_operand;
    ValueId source = method->operands.items[first].value;
    ValueId result = method->operands.items[first + 1].value;
    Register from = writer->allocation->operands[first];
    Register to = writer->allocation->operands[first + 1];
    if (to == NO_REGISTER) {
        add_store(writer, block, result, from);
        return;
    }

    unsigned width = mir_copy_source(original)->view->width;
    if (original->operands[0].view->width < width)
        width = original->operands[0].view->width;
    const View *whole =
        view_holding(writer, result, value_of(writer, result)->width, regset_of(to));
    const View *part = view_holding(writer, result, width, regset_of(to));
    if (whole == NULL || part == NULL)
        return;
    bool widens = !text_equals(whole->names[to], part->names[to]);
    const char *widening =
        widens ? arena_format(writer->arena, ", implicit-def $%s", whole->names[to]) : "";
    if (from == NO_REGISTER)
        add_load(writer, block, source, width, to, widening);
    else if (from != to || widens)
        add_move(writer, block, result, width, from, to, widening);
}

/* The instruction's operand for a virtual register, or NO_ID. */
static OperandId find_operand(const MirWriter *writer, InstructionId id, uint32_t virtual_register,
                              bool is_definition)
{
    const Lowering *lowering = writer->lowering;
    const Instruction *instruction = &lowering->method.instructions.items[id];
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(&lowering->method, instruction)[i];
        if (operand->is_definition == is_definition &&
            lowering->values.items[operand->value].virtual_register == virtual_register)
            return instruction->first_operand + i;
    }
    return NO_ID;
}

/* Any register will do for an undefined use, unless it is tied to a result, or a result is written
 * early. So it shares a register with its namesake and with no other result. */
static Register register_for_undefined(const MirWriter *writer, InstructionId id,
                                       const MirOperand *operand)
{
    OperandId namesake = find_operand(writer, id, operand->number, true);
    if (namesake != NO_ID)
        return writer->allocation->operands[namesake];
    const Method *method = &writer->lowering->method;
    const Instruction *instruction = &method->instructions.items[id];
    RegSet usable = writer->lowering->function->virtuals.items[operand->number].permitted &
                    operand->view->registers & ~method->reserved &
                    method->target->classes[operand->view->class_index].allocatable;
    RegSet unwritten = usable;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const Operand *other = &method_operands(method, instruction)[i];
        if (other->is_definition)
            unwritten &= ~footprint(writer, other->value,
                                    writer->allocation->operands[instruction->first_operand + i]);
    }
    if (unwritten != 0)
        usable = unwritten;
    return regset_lowest(usable != 0 ? usable : operand->view->registers);
}

/* One MIR instruction, as its operands are rewritten. */
typedef struct {
    InstructionId id;
    const MirInstruction *original;
    Register remade_in; /* NO_REGISTER, or where the result of a constant goes this time */
    const char *opcode;
    const char *memory;
    TextList operands;
    TextList added; /* implicit operands */
} Rewritten;

static const char *role_of(const Rewritten *rewritten, const MirOperand *operand)
{
    if (operand->is_implicit)
        return operand->is_definition ? "implicit-def " : "implicit ";
    bool is_result = operand < rewritten->original->operands + rewritten->original->result_count;
    return operand->is_definition && !is_result ? "def " : "";
}

/* No operand is marked killed: the register may hold another value too, or a constant to reuse. */
static const char *register_text(const MirWriter *writer, const Rewritten *rewritten,
                                 const MirOperand *operand, const char *name)
{
    bool is_virtual = operand->kind == MIR_VIRTUAL;
    return arena_format(writer->arena, "%s%s%s%s%s$%s%s", role_of(rewritten, operand),
                        operand->is_dead && !is_virtual ? "dead " : "",
                        operand->is_undefined && !operand->is_definition ? "undef " : "",
                        operand->is_early_clobber ? "early-clobber " : "",
                        is_virtual ? "renamable " : "", name, operand->tie);
}

static const char *fold_operand(MirWriter *writer, Rewritten *rewritten, const MirOperand *operand,
                                ValueId value)
{
    const MirInstruction *original = rewritten->original;
    const char *memory_form = original->opcode->folds[lower_fold_of(original, operand->number)];
    if (rewritten->opcode == memory_form)
        return "0";
    rewritten->opcode = memory_form;
    rewritten->memory = describe_access(writer, value, operand->view->width, false);
    return machine_fill(writer->arena, writer->lowering->machine->address, slot_of(writer, value),
                        "");
}

static const char *rewrite_virtual(MirWriter *writer, Rewritten *rewritten,
                                   const MirOperand *operand)
{
    Arena *arena = writer->arena;
    const Lowering *lowering = writer->lowering;
    OperandId id = find_operand(writer, rewritten->id, operand->number, operand->is_definition);
    Register reg = id != NO_ID ? writer->allocation->operands[id]
                               : register_for_undefined(writer, rewritten->id, operand);
    if (rewritten->remade_in != NO_REGISTER)
        reg = rewritten->remade_in;
    if (reg == NO_REGISTER)
        return fold_operand(writer, rewritten, operand, lowering->method.operands.items[id].value);

    if (operand->is_definition && operand->has_subregister) {
        const char *whole = lowering->function->virtuals.items[operand->number].view->names[reg];
        if (!operand->is_undefined)
            ARRAY_PUSH(arena, &rewritten->added, arena_format(arena, "implicit $%s", whole));
        ARRAY_PUSH(arena, &rewritten->added, arena_format(arena, "implicit-def $%s", whole));
    }
    return register_text(writer, rewritten, operand, operand->view->names[reg]);
}

static const char *rewrite_operand(MirWriter *writer, const OutputBlock *block,
                                   Rewritten *rewritten, const MirOperand *operand)
{
    if (operand->kind == MIR_VIRTUAL)
        return rewrite_virtual(writer, rewritten, operand);
    if (operand->kind == MIR_PHYSICAL)
        return register_text(writer, rewritten, operand, operand->name);
    if (operand->kind == MIR_BLOCK)
        return arena_format(writer->arena, "%%bb.%u", writer_retarget(block, operand->number));
    return operand->text;
}

static void add_rewritten(MirWriter *writer, OutputBlock *block, Rewritten rewritten, bool is_moved)
{
    Arena *arena = writer->arena;
    const MirInstruction *original = rewritten.original;
    rewritten.opcode = original->opcode->name;
    rewritten.memory = original->memory;
    size_t count = original->operand_count;
    const char *immediate = NULL;
    if (is_moved && original->opcode->moved_as != NULL) {
        const char *form = original->opcode->moved_as;
        size_t length = strcspn(form, " ");
        rewritten.opcode = arena_substring(arena, form, length);
        immediate = form[length] != '\0' ? form + length + 1 : NULL;
        count = original->result_count;
    }
    for (size_t i = 0; i < count; i++) {
        const char *text = rewrite_operand(writer, block, &rewritten, &original->operands[i]);
        ARRAY_PUSH(arena, &rewritten.operands, text);
    }
    if (immediate != NULL)
        ARRAY_PUSH(arena, &rewritten.operands, immediate);
    text_list_add(arena, &rewritten.operands, rewritten.added.items, rewritten.added.count);
    add_line(writer, block,
             write_instruction_line(arena, original, rewritten.opcode, rewritten.operands,
                                    rewritten.memory));
}

static void add_remade(MirWriter *writer, OutputBlock *block, ValueId value, Register to,
                       const char *widening)
{
    InstructionId id = writer->homes[value].definition;
    Rewritten rewritten = {id, writer->lowering->instructions.items[id].first, .remade_in = to};
    if (widening[0] != '\0')
        ARRAY_PUSH(writer->arena, &rewritten.added, widening + strlen(", "));
    add_rewritten(writer, block, rewritten, true);
}

static StepEffects add_instruction(MirWriter *writer, OutputBlock *block, InstructionId id)
{
    const Method *method = &writer->lowering->method;
    const Instruction *instruction = &method->instructions.items[id];
    StepEffects effects = {.written = instruction->kills};
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(method, instruction)[i];
        Register reg = writer->allocation->operands[instruction->first_operand + i];
        *(operand->is_definition ? &effects.written : &effects.read) |=
            footprint(writer, operand->value, reg);
        effects.loads_constant = operand->is_definition && writer->homes[operand->value].is_remade;
    }

    InstructionOrigin origin = writer->lowering->instructions.items[id];
    if (instruction->is_copy)
        add_copy(writer, block, id);
    for (size_t i = 0; !instruction->is_copy && i < origin.count; i++)
        add_rewritten(writer, block, (Rewritten){id, &origin.first[i], .remade_in = NO_REGISTER},
                      origin.is_moved);
    return effects;
}

static StepEffects add_transfer(MirWriter *writer, OutputBlock *block, const Step *step)
{
    unsigned width = value_of(writer, step->value)->width;
    RegSet from = step->kind == STEP_LOAD ? 0 : footprint(writer, step->value, step->from);
    RegSet to = step->kind == STEP_STORE ? 0 : footprint(writer, step->value, step->to);
    if (step->kind == STEP_EXCHANGE) {
        add_exchange(writer, block, step);
        return (StepEffects){.read = from | to, .written = from | to};
    }
    if (step->kind == STEP_MOVE)
        add_move(writer, block, step->value, width, step->from, step->to, "");
    else if (step->kind == STEP_LOAD)
        add_load(writer, block, step->value, width, step->to, "");
    else if (is_never_stored(writer, step->value))
        from = 0;
    else
        add_store(writer, block, step->value, step->from);
    return (StepEffects){.read = from, .written = to};
}

void writer_add_step(MirWriter *writer, OutputBlock *block, const Step *step)
{
    if (step->kind == STEP_OMITTED)
        return;
    size_t first_line = block->lines.count;
    StepEffects effects = step->kind == STEP_INSTRUCTION
                              ? add_instruction(writer, block, step->instruction)
                              : add_transfer(writer, block, step);
    effects.only_line = block->lines.count == first_line + 1 ? (uint32_t)first_line : NO_ID;
    ARRAY_PUSH(writer->arena, &block->effects, effects);
    block->live_in |= effects.read & ~block->written;
    block->written |= effects.written;
}
