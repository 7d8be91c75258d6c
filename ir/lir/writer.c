/* writer.c: a corpus as .lir text. */
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

#include "ir/corpus.h"
#include "ir/lir/words.h"

enum {
    VALUES_ON_A_LINE = 12,
};

typedef struct {
    FILE *stream;
    const Target *target;
    Arena *arena;
    KeyTable opcode_names;
    ARRAY(const Instruction *) defaults; /* by opcode: its first instruction */
} Writer;

/* With the fewest digits that read back as the same number. */
static void write_number(const char *prefix, double number, FILE *stream)
{
    char text[32] = "";
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    fprintf(stream, "%s%s", prefix, text);
}

static void write_set(const Writer *writer, const char *prefix, RegSet set)
{
    fputs(prefix, writer->stream);
    target_write_set(writer->target, set, writer->stream);
}

static const char *kind_of(const Instruction *instruction)
{
    if (instruction->is_copy)
        return "copy";
    return instruction->is_branch ? "branch" : "plain";
}

static void write_differences(const Writer *writer, const Instruction *instruction,
                              const Instruction *usual)
{
    FILE *stream = writer->stream;
    if (instruction->cost != usual->cost)
        write_number(" cost=", (double)instruction->cost / COST_UNIT, stream);
    Cost implied = usual->folded_cost == usual->cost ? instruction->cost : usual->folded_cost;
    if (instruction->folded_cost != implied)
        write_number(" folded=", (double)instruction->folded_cost / COST_UNIT, stream);
    if (instruction->kills != usual->kills)
        write_set(writer, " kills=", instruction->kills);
    if (instruction->is_copy != usual->is_copy || instruction->is_branch != usual->is_branch)
        fprintf(stream, " %s", kind_of(instruction));
}

static void write_new_opcodes(Writer *writer, const Method *method)
{
    for (size_t i = 0; i < method->instructions.count; i++) {
        const Instruction *instruction = &method->instructions.items[i];
        if (key_table_add_string(&writer->opcode_names, instruction->opcode) <
            writer->defaults.count)
            continue;
        ARRAY_PUSH(writer->arena, &writer->defaults, instruction);
        fputs("op ", writer->stream);
        lir_write_word(instruction->opcode, writer->stream);
        Instruction undeclared = {
            .is_copy = text_equals(instruction->opcode, "copy"),
            .cost = MAX_COST + 1,
            .folded_cost = MAX_COST + 1,
        };
        write_differences(writer, instruction, &undeclared);
        fputc('\n', writer->stream);
    }
}

/* Counting from 1, among the uses alone. */
static unsigned ordinal_of_use(const Operand *operands, size_t index)
{
    unsigned ordinal = 1;
    for (size_t i = 0; i < index; i++)
        ordinal += !operands[i].is_definition;
    return ordinal;
}

static void write_operand(const Writer *writer, const Method *method, const Operand *operands,
                          size_t index)
{
    FILE *stream = writer->stream;
    const Operand *operand = &operands[index];
    fprintf(stream, " %s", method_value_label(method, operand->value).text);
    if (operand->permitted != 0)
        write_set(writer, "@", operand->permitted);
    if (operand->is_optional)
        fputc('?', stream);
    if (operand->is_delay_free)
        fputc('!', stream);
    if (operand->tied != NOT_TIED) {
        fputc('^', stream);
        if (ordinal_of_use(operands, operand->tied) > 1)
            fprintf(stream, "%u", ordinal_of_use(operands, operand->tied));
    }
}

/* Returns how many it wrote. */
static size_t write_operands(const Writer *writer, const Method *method,
                             const Instruction *instruction, bool definitions)
{
    size_t written = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const Operand *operands = method_operands(method, instruction);
        if (operands[i].is_definition == definitions) {
            write_operand(writer, method, operands, i);
            written++;
        }
    }
    return written;
}

static void write_instruction(const Writer *writer, const Method *method,
                              const Instruction *instruction)
{
    FILE *stream = writer->stream;
    fputc(' ', stream);
    fputs(write_operands(writer, method, instruction, true) > 0 ? " = " : " ", stream);
    lir_write_word(instruction->opcode, stream);
    write_operands(writer, method, instruction, false);
    if (instruction->operand_count == 1 && method_operands(method, instruction)->constant != 0)
        fprintf(stream, " constant=%" PRIu32, method_operands(method, instruction)->constant);
    size_t opcode = key_table_find_string(&writer->opcode_names, instruction->opcode);
    write_differences(writer, instruction, writer->defaults.items[opcode]);
    fputc('\n', stream);
}

static void write_block(const Writer *writer, const Method *method, BlockId id)
{
    FILE *stream = writer->stream;
    const Block *block = &method->blocks.items[id];
    fprintf(stream, "block %s", method_block_label(method, id).text);
    if (block->weight != 1)
        write_number(" weight=", block->weight, stream);
    for (size_t i = 0; i < block->edge_count; i++) {
        const Edge *edge = &method->edges.items[block->first_edge + i];
        fprintf(stream, "%s %s", i == 0 ? " ->" : "",
                method_block_label(method, edge->target).text);
        if (edge->is_handler)
            fputs(":handler", stream);
        else if (edge->probability != 1)
            write_number(":", edge->probability, stream);
    }
    fputc('\n', stream);
    for (size_t i = 0; i < block->instruction_count; i++)
        write_instruction(writer, method,
                          &method->instructions.items[block->first_instruction + i]);
}

/* Writes one line of declarations, and returns the first value that it leaves. */
static ValueId write_values(const Writer *writer, const Method *method, ValueId first)
{
    FILE *stream = writer->stream;
    const Value *values = method->values.items;
    bool are_parameters = values[first].kind == VALUE_PARAMETER;
    fputs(are_parameters ? "  param" : "  local", stream);
    ValueId id = first;
    for (; id < method->values.count && id < first + VALUES_ON_A_LINE; id++) {
        const Value *value = &values[id];
        if ((value->kind == VALUE_PARAMETER) != are_parameters)
            break;
        if (id == first || value->class_index != values[id - 1].class_index ||
            value->width != values[id - 1].width)
            fprintf(stream, " %s:%u", method_class_of(method, id)->name, value->width);
        fprintf(stream, " %s", method_value_label(method, id).text);
        if (are_parameters && value->incoming != NO_REGISTER)
            fprintf(stream, "@%s", writer->target->register_names[value->incoming]);
    }
    fputc('\n', stream);
    return id;
}

static void write_text_line(const char *keyword, const char *text, FILE *stream)
{
    fprintf(stream, "%s ", keyword);
    lir_write_word(text, stream);
    fputc('\n', stream);
}

static void write_method(const Writer *writer, const Method *method)
{
    FILE *stream = writer->stream;
    fputs("\nmethod ", stream);
    lir_write_word(method->name, stream);
    if (method->weight != 1)
        write_number(" weight=", method->weight, stream);
    if (method->reserved != 0)
        write_set(writer, " reserved=", method->reserved);
    if (method->target->is_managed)
        fputs(" managed", stream);
    if (method->has_reference)
        write_number(" reference=", method->reference_score, stream);
    if (method->reference_spills)
        fputs(" reference_spills", stream);
    fputc('\n', stream);
    if (!text_equals(method->source_name, method->name))
        write_text_line("  source", method->source_name, stream);

    for (ValueId value = 0; value < method->values.count;)
        value = write_values(writer, method, value);
    for (BlockId block = 0; block < method->blocks.count; block++)
        write_block(writer, method, block);
}

static bool has_references(const Corpus *corpus)
{
    for (size_t i = 0; i < corpus->methods.count; i++) {
        if (corpus->methods.items[i].has_reference)
            return true;
    }
    return false;
}

static void write_heading(const Corpus *corpus, FILE *stream)
{
    const Target *target = corpus->target;
    fprintf(stream, "lir %d\n", LIR_VERSION);
    write_text_line("target", target->path != NULL ? target->path : target->name, stream);
    if (has_references(corpus))
        fprintf(stream, "priced %" PRIu64 "\n", target->pricing_hash);
    for (size_t i = 0; i < corpus->origins.count; i++)
        write_text_line("origin", corpus->origins.items[i], stream);
    for (size_t i = 0; i < corpus->skipped.count; i++) {
        fputs("skipped ", stream);
        lir_write_word(corpus->skipped.items[i].name, stream);
        write_text_line("", corpus->skipped.items[i].reason, stream);
    }
    fputc('\n', stream);
}

void corpus_write(const Corpus *corpus, FILE *stream)
{
    Arena arena = {0};
    Writer writer = {
        .stream = stream,
        .target = corpus->target,
        .arena = &arena,
        .opcode_names.arena = &arena,
        .defaults = {.items = ARENA_NEW(&arena, const Instruction *, 1), .capacity = 1},
    };
    write_heading(corpus, stream);
    for (size_t i = 0; i < corpus->methods.count; i++)
        write_new_opcodes(&writer, &corpus->methods.items[i]);
    for (size_t i = 0; i < corpus->methods.count; i++)
        write_method(&writer, &corpus->methods.items[i]);
    fputs("\nend lir\n", stream);
    arena_free(&arena);
}
