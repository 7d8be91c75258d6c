/* body.c: a function's blocks, with new ones on split edges, and the registers live into each. */
#include <string.h>

#include "interop/llvm/write/writer.h"

#define CERTAIN 0x80000000U /* as a successor's share */

/* Joins the words from index `first` on, up to `end`. */
static const char *join(Arena *arena, const TextList *words, size_t first, size_t end)
{
    const char *text = "";
    for (size_t i = first; i < end && i < words->count; i++)
        text = arena_format(arena, "%s%s%s", text, i > first ? ", " : "", words->items[i]);
    return text;
}

const char *write_instruction_line(Arena *arena, const MirInstruction *instruction,
                                   const char *opcode, TextList operands, const char *memory)
{
    const char *needs = instruction->opcode->needs;
    if (needs != NULL && strstr(instruction->body, needs) == NULL)
        ARRAY_PUSH(arena, &operands, needs);
    if (instruction->trailer != NULL)
        ARRAY_PUSH(arena, &operands, instruction->trailer);
    size_t result_count = instruction->result_count;
    return arena_format(arena, "%s%s%s%s %s%s%s", join(arena, &operands, 0, result_count),
                        result_count > 0 ? " = " : "", instruction->flags, opcode,
                        join(arena, &operands, result_count, operands.count),
                        memory != NULL ? " :: " : "", memory != NULL ? memory : "");
}

static void write_block(const OutputBlock *block, const TextList *live_ins, FILE *stream)
{
    if (block->is_split)
        fprintf(stream, "  bb.%u:\n", block->number);
    else
        fprintf(stream, "  %s\n", block->original->header);
    /* Without this line, LLVM would guess that a block that never returns falls through. */
    fputs("    successors:", stream);
    for (size_t i = 0; i < block->successors.count; i++)
        fprintf(stream, "%s %%bb.%u(0x%08x)", i > 0 ? "," : "", block->successors.items[i].number,
                block->successors.items[i].share);
    for (size_t i = 0; i < live_ins->count; i++)
        fprintf(stream, "%s $%s", i > 0 ? "," : "\n    liveins:", live_ins->items[i]);
    fputc('\n', stream);
    for (size_t i = 0; i < block->lines.count; i++)
        fprintf(stream, "    %s\n", block->lines.items[i]);
}

static OutputBlock start_block(Arena *arena, const MirBlock *original)
{
    OutputBlock block = {.number = original->number, .original = original};
    block.successors.count = original->successors.count;
    block.successors.items = arena_copy(arena, original->successors.items,
                                        original->successors.count, sizeof(MirSuccessor));
    return block;
}

void write_unallocated(Arena *arena, const MirFunction *function, FILE *stream)
{
    write_header(arena, function, NULL, stream);
    for (size_t i = 0; i < function->blocks.count; i++) {
        const MirBlock *original = &function->blocks.items[i];
        OutputBlock block = start_block(arena, original);
        for (size_t j = 0; j < original->instructions.count; j++) {
            const MirInstruction *instruction = &original->instructions.items[j];
            TextList operands = {0};
            for (size_t k = 0; k < instruction->operand_count; k++)
                ARRAY_PUSH(arena, &operands, instruction->operands[k].text);
            ARRAY_PUSH(arena, &block.lines,
                       write_instruction_line(arena, instruction, instruction->opcode->name,
                                              operands, instruction->memory));
        }
        write_block(&block, &original->live_ins, stream);
    }
    fputs("...\n", stream);
}

uint32_t writer_retarget(const OutputBlock *block, uint32_t number)
{
    for (size_t i = 0; i < block->successors.count; i++) {
        if (block->original->successors.items[i].number == number)
            return block->successors.items[i].number;
    }
    return number;
}

static void add_code(MirWriter *writer, OutputBlock *block, const Code *code)
{
    for (size_t i = 0; i < code->count; i++)
        writer_add_step(writer, block, &code->items[i]);
}

static void add_jump(const MirWriter *writer, OutputBlock *block, uint32_t target)
{
    const char *jump = writer->lowering->machine->jump;
    ARRAY_PUSH(writer->arena, &block->lines,
               arena_format(writer->arena, "%s %%bb.%u", jump, target));
}

static void add_split_block(MirWriter *writer, const SplitEdge *split, uint32_t number)
{
    const Lowering *lowering = writer->lowering;
    const MirFunction *function = lowering->function;
    size_t index = split->edge - lowering->method.blocks.items[split->source].first_edge;
    writer->blocks[split->source].successors.items[index].number = number;
    if (!lowering->jumps.can_retarget[split->source])
        writer->problem = "an edge of a computed jump would have to be split";

    BlockId target = lowering->method.edges.items[split->edge].target;
    OutputBlock block = {
        .number = number, .original = &function->blocks.items[target], .is_split = true};
    ARRAY_PUSH(writer->arena, &block.successors, (MirSuccessor){block.original->number, CERTAIN});
    add_code(writer, &block, &split->code);
    add_jump(writer, &block, block.original->number);
    writer->blocks[writer->block_count++] = block;
}

static void add_own_code(MirWriter *writer, BlockId id)
{
    const MirFunction *function = writer->lowering->function;
    OutputBlock *block = &writer->blocks[id];
    if (id == 0)
        add_code(writer, block, &writer->allocation->prolog);
    add_code(writer, block, &writer->allocation->blocks[id]);

    Ending ending = mir_ending(block->original);
    if (id + 1 == function->blocks.count || (ending != ENDS_NOTHING && ending != ENDS_BRANCH))
        return;
    uint32_t next = function->blocks.items[id + 1].number;
    if (writer_retarget(block, next) != next)
        add_jump(writer, block, writer_retarget(block, next));
}

static const OutputBlock *block_numbered(const MirWriter *writer, uint32_t number)
{
    const MirFunction *function = writer->lowering->function;
    size_t old_numbers = function->block_by_number.count;
    if (number < old_numbers)
        return &writer->blocks[function->block_by_number.items[number]];
    return &writer->blocks[function->blocks.count + (number - old_numbers)];
}

static RegSet live_out_of(const MirWriter *writer, const OutputBlock *block)
{
    RegSet live = 0;
    for (size_t i = 0; i < block->successors.count; i++)
        live |= block_numbered(writer, block->successors.items[i].number)->live_in;
    return live;
}

/* LLVM's verifier does not notice a register missing from a block that it only passes through, but
 * later passes would take it for free. */
static void propagate_live_ins(const MirWriter *writer)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = writer->block_count; i-- > 0;) {
            OutputBlock *block = &writer->blocks[i];
            RegSet live = block->live_in | (live_out_of(writer, block) & ~block->written);
            has_changed |= live != block->live_in;
            block->live_in = live;
        }
    }
}

/* A live register is named at the width of the widest value that the method has in its class. */
static void choose_live_names(const MirWriter *writer, const char **names)
{
    const Method *method = &writer->lowering->method;
    unsigned widths[MAX_CLASSES] = {0};
    for (ValueId id = 0; id < method->values.count; id++) {
        const Value *value = &method->values.items[id];
        if (value->width > widths[value->class_index])
            widths[value->class_index] = value->width;
    }
    for (unsigned i = 0; i < method->target->class_count; i++) {
        const RegisterClass *class = &method->target->classes[i];
        unsigned width = class->pair_above != 0 ? class->pair_above : widths[i];
        for (RegSet rest = class->members; rest != 0;) {
            Register reg = regset_pop(&rest);
            const View *view =
                machine_view_holding(writer->lowering->machine, i, width, regset_of(reg));
            names[reg] = view != NULL ? view->names[reg] : NULL;
        }
    }
}

static TextList live_ins_of(const MirWriter *writer, const OutputBlock *block,
                            const char *const *names)
{
    const Machine *machine = writer->lowering->machine;
    const TextList *original = &block->original->live_ins;
    bool is_entry = block == writer->blocks;
    RegSet unnamed = block->live_in;
    TextList live_ins = {0};
    for (size_t i = 0; i < original->count; i++) {
        if (is_entry || block->original->is_landing_pad ||
            machine_register(machine, original->items[i]) == NULL)
            ARRAY_PUSH(writer->arena, &live_ins, original->items[i]);
    }
    while (unnamed != 0) {
        const char *name = names[regset_pop(&unnamed)];
        if (name != NULL)
            ARRAY_PUSH(writer->arena, &live_ins, name);
    }
    return live_ins;
}

const char *write_allocated(Arena *arena, const Lowering *lowering, const Allocation *allocation,
                            bool tidies, FILE *stream)
{
    const MirFunction *function = lowering->function;
    MirWriter writer = {
        .arena = arena,
        .lowering = lowering,
        .allocation = allocation,
        .blocks =
            ARENA_NEW(arena, OutputBlock, function->blocks.count + allocation->split_edges.count),
        .homes = ARENA_NEW(arena, ValueHome, lowering->method.values.count),
    };
    if (tidies)
        tidy_find_constants(&writer);
    for (size_t i = 0; i < function->blocks.count; i++)
        writer.blocks[writer.block_count++] = start_block(arena, &function->blocks.items[i]);
    for (size_t i = 0; i < allocation->split_edges.count; i++)
        add_split_block(&writer, &allocation->split_edges.items[i],
                        (uint32_t)(function->block_by_number.count + i));
    for (BlockId id = 0; id < function->blocks.count; id++)
        add_own_code(&writer, id);
    if (writer.problem != NULL)
        return writer.problem;
    propagate_live_ins(&writer);
    for (size_t i = 0; tidies && i < writer.block_count; i++)
        tidy_block(&writer, &writer.blocks[i], live_out_of(&writer, &writer.blocks[i]));

    const char *names[MAX_REGISTERS] = {0};
    choose_live_names(&writer, names);
    write_header(arena, function, &writer, stream);
    for (size_t i = 0; i < writer.block_count; i++) {
        TextList live_ins = live_ins_of(&writer, &writer.blocks[i], names);
        write_block(&writer.blocks[i], &live_ins, stream);
    }
    fputs("...\n", stream);
    return NULL;
}
