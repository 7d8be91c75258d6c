/* listing.c: one allocation as lines, in the notation of .lir with each operand's register. */
#include "lsra/listing.h"

#include <ctype.h>

#include "base/text_stream.h"
#include "ir/liveness.h"

typedef struct {
    Arena *arena;
    const Method *method;
    const Allocation *allocation;
    const Trace *trace;
    IdList *picks_at_operand; /* indices into the trace */
    IdList *picks_at_block;
    const Code **edge_code;
    Code *dropped; /* by block */

    Listing listing;
    size_t place;
    TextStream line; /* the one being written */
} Lister;

static void end_line(Lister *lister, bool is_heading)
{
    fflush(lister->line.stream);
    char *text = arena_substring(lister->arena, lister->line.text, lister->line.length);
    fseek(lister->line.stream, 0, SEEK_SET);
    for (char *next = text; *next != '\0'; next++) {
        if (iscntrl((unsigned char)*next))
            *next = ' ';
    }
    ARRAY_PUSH(lister->arena, &lister->listing, (ListingLine){text, lister->place, is_heading});
}

static const char *location_name(const Lister *lister, Register reg)
{
    return reg == NO_REGISTER ? "slot" : lister->method->target->register_names[reg];
}

/* The sign is '+' for a step that the allocator added, and '-' for one that it then removed. */
static void list_transfer(Lister *lister, char sign, const Step *step)
{
    static const char *const verbs[] = {
        [STEP_MOVE] = "move",
        [STEP_STORE] = "spill",
        [STEP_LOAD] = "reload",
        [STEP_EXCHANGE] = "swap",
    };
    const char *from = location_name(lister, step->kind == STEP_LOAD ? NO_REGISTER : step->from);
    const char *to = location_name(lister, step->kind == STEP_STORE ? NO_REGISTER : step->to);
    fprintf(lister->line.stream, "%c %s %s@%s ", sign, verbs[step->kind],
            method_value_label(lister->method, step->value).text, from);
    if (step->kind == STEP_EXCHANGE)
        fprintf(lister->line.stream, "%s@%s",
                method_value_label(lister->method, step->other_value).text, to);
    else
        fprintf(lister->line.stream, "-> %s", to);
    if (step->rule != NULL || step->is_resolution)
        fprintf(lister->line.stream, "  # %s", step->rule != NULL ? step->rule : "resolution");
    end_line(lister, false);
}

static void write_decision(const Lister *lister, const Pick *pick)
{
    FILE *line = lister->line.stream;
    if (pick->decided_by == DECIDED_BY_CONSTRAINTS) {
        fputs(" by its constraints", line);
        return;
    }
    fprintf(line, " by %c %s, of %u", 'A' + pick->decided_by, pick->decider,
            regset_count(pick->candidates));
    const char *before = ", narrowed by ";
    for (unsigned heuristic = 0; heuristic < ORDERING_MAX_LENGTH; heuristic++) {
        if ((pick->narrowed_by >> heuristic & 1) != 0 && heuristic != pick->decided_by) {
            fprintf(line, "%s%c", before, 'A' + heuristic);
            before = " ";
        }
    }
}

static void list_picks(Lister *lister, const IdList *picks)
{
    for (size_t i = 0; i < picks->count; i++) {
        const Pick *pick = &lister->trace->items[picks->items[i]];
        fprintf(lister->line.stream, "    # %s: %s",
                method_value_label(lister->method, pick->value).text,
                location_name(lister, pick->chosen));
        if (pick->chosen != NO_REGISTER)
            write_decision(lister, pick);
        else
            fputs(", as no register is worth taking", lister->line.stream);
        if (pick->evicted != NO_ID)
            fprintf(lister->line.stream, ", evicting %s",
                    method_value_label(lister->method, pick->evicted).text);
        end_line(lister, false);
    }
    lister->place++;
}

/* Returns how many it wrote. */
static size_t write_operands(const Lister *lister, const Instruction *instruction, bool definitions)
{
    size_t written = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &method_operands(lister->method, instruction)[i];
        if (operand->is_definition != definitions)
            continue;
        Register reg = lister->allocation->operands[instruction->first_operand + i];
        fprintf(lister->line.stream, " %s@%s",
                method_value_label(lister->method, operand->value).text,
                location_name(lister, reg));
        written++;
    }
    return written;
}

static void list_instruction(Lister *lister, const Step *step)
{
    const Instruction *instruction = &lister->method->instructions.items[step->instruction];
    const Register *registers = lister->allocation->operands;
    OperandId first = instruction->first_operand;
    lister->place++;
    fputc(' ', lister->line.stream);
    fputs(write_operands(lister, instruction, true) > 0 ? " = " : " ", lister->line.stream);
    fputs(instruction->opcode, lister->line.stream);
    write_operands(lister, instruction, false);
    if (step->kind == STEP_OMITTED)
        fputs("  # omitted", lister->line.stream);
    else if (instruction->is_copy && registers[first] == registers[first + 1])
        fputs("  # free", lister->line.stream);
    end_line(lister, false);
    lister->place++;
    for (size_t i = 0; lister->trace != NULL && i < instruction->operand_count; i++)
        list_picks(lister, &lister->picks_at_operand[first + i]);
}

static void list_code(Lister *lister, const Code *code)
{
    for (size_t i = 0; i < code->count; i++) {
        const Step *step = &code->items[i];
        if (step->kind == STEP_INSTRUCTION || step->kind == STEP_OMITTED)
            list_instruction(lister, step);
        else
            list_transfer(lister, '+', step);
    }
    lister->place++;
}

static void list_split_edge(Lister *lister, BlockId source, uint32_t index)
{
    const Method *method = lister->method;
    const Edge *edge = &method->edges.items[index];
    size_t place = lister->place;
    if (lister->edge_code[index] != NULL) {
        fprintf(lister->line.stream, "edge %s -> %s weight=%g",
                method_block_label(method, source).text,
                method_block_label(method, edge->target).text,
                method->blocks.items[source].weight * edge->probability);
        end_line(lister, false);
        list_code(lister, lister->edge_code[index]);
        fputs("+ jump", lister->line.stream);
        end_line(lister, false);
    }
    lister->place = place + 2;
}

static void list_block(Lister *lister, BlockId id)
{
    const Method *method = lister->method;
    const Block *block = &method->blocks.items[id];
    fprintf(lister->line.stream, "block %s weight=%g", method_block_label(method, id).text,
            block->weight);
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &method->edges.items[block->first_edge + i];
        fprintf(lister->line.stream, "%s %s%s", i == 0 ? " ->" : "",
                method_block_label(method, edge->target).text, edge->is_handler ? ":handler" : "");
    }
    end_line(lister, true);
    lister->place++;

    if (lister->trace != NULL)
        list_picks(lister, &lister->picks_at_block[id]);
    list_code(lister, &lister->allocation->blocks[id]);
    for (size_t i = 0; i < lister->dropped[id].count; i++)
        list_transfer(lister, '-', &lister->dropped[id].items[i]);
    lister->place++;
    for (uint32_t i = 0; i < block->edge_count; i++)
        list_split_edge(lister, id, block->first_edge + i);
}

static void index_picks(Lister *lister, Arena *scratch)
{
    lister->picks_at_operand = ARENA_NEW(scratch, IdList, lister->method->operands.count);
    lister->picks_at_block = ARENA_NEW(scratch, IdList, lister->method->blocks.count);
    for (uint32_t i = 0; i < lister->trace->count; i++) {
        const Pick *pick = &lister->trace->items[i];
        IdList *list = pick->operand != NO_ID ? &lister->picks_at_operand[pick->operand]
                                              : &lister->picks_at_block[pick->block];
        ARRAY_PUSH(scratch, list, i);
    }
}

static void index_steps(Lister *lister, Arena *scratch)
{
    const Allocation *allocation = lister->allocation;
    lister->edge_code = ARENA_NEW(scratch, const Code *, lister->method->edges.count);
    for (size_t i = 0; i < allocation->split_edges.count; i++) {
        const SplitEdge *split = &allocation->split_edges.items[i];
        lister->edge_code[split->edge] = &split->code;
    }
    lister->dropped = ARENA_NEW(scratch, Code, lister->method->blocks.count);
    for (size_t i = 0; i < allocation->dropped.count; i++) {
        const DroppedStep *dropped = &allocation->dropped.items[i];
        ARRAY_PUSH(scratch, &lister->dropped[dropped->block], dropped->step);
    }
}

Listing listing_of(Arena *arena, const Method *method, const Allocation *allocation,
                   const Trace *trace)
{
    Arena scratch = {0};
    Lister lister = {.arena = arena, .method = method, .allocation = allocation, .trace = trace};
    text_stream_open(&lister.line);
    if (trace != NULL)
        index_picks(&lister, &scratch);
    index_steps(&lister, &scratch);

    if (allocation->prolog.count > 0) {
        fputs("prolog", lister.line.stream);
        end_line(&lister, false);
    }
    list_code(&lister, &allocation->prolog);
    for (BlockId block = 0; block < method->blocks.count; block++)
        list_block(&lister, block);
    text_stream_close(&lister.line, &scratch);
    arena_free(&scratch);
    return lister.listing;
}

void listing_write(const Listing *listing, FILE *stream)
{
    for (size_t i = 0; i < listing->count; i++)
        fprintf(stream, "%s\n", listing->items[i].text);
}
