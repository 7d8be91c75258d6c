/* header.c: prints a function's keys, changed where an allocation or LLVM's parser calls for it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interop/llvm/write/writer.h"

#define TARGET_SPECIFIC "isTargetSpecific: true"
#define SYMBOL_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

static void write_lines(const MirSection *section, FILE *stream)
{
    for (size_t i = 0; i < section->lines.count; i++)
        fprintf(stream, "%s\n", section->lines.items[i]);
}

/* LLVM prints '<4 x i32> zeroinitializer', which its parser rejects. */
static void write_zero_vector(Arena *arena, const char *line, const char *type, FILE *stream)
{
    char *after_count = NULL;
    unsigned long count = strtoul(type + 1, &after_count, 10);
    const char *start = after_count + strspn(after_count, " x");
    const char *element = arena_substring(arena, start, strcspn(start, ">"));
    const char *zero = "0.0";
    if (element[0] == 'i' || element[0] == 'p')
        zero = element[0] == 'i' ? "0" : "null";
    fprintf(stream, "%.*s<%lu x %s> <", (int)(type - line), line, count, element);
    for (unsigned long i = 0; i < count && i < UINT8_MAX; i++)
        fprintf(stream, "%s%s %s", i > 0 ? ", " : "", element, zero);
    fputs(">'\n", stream);
}

/* A constant's lines are its id, value, alignment, and whether it is the target's own. */
static bool is_value_of_target(const TextList *lines, size_t index)
{
    return index + 2 < lines->count && text_ends_with(lines->items[index + 2], TARGET_SPECIFIC);
}

/* The assembler's expression for a thread-local variable's offset, or NULL for any other value. */
static const char *literal_in(Arena *arena, const char *value_line)
{
    const char *quote = strchr(value_line, '\'');
    if (quote == NULL)
        return NULL;
    size_t length = strspn(quote + 1, SYMBOL_LETTERS);
    if (!text_equals(quote + 1 + length, "(tpoff)'"))
        return NULL;
    return arena_format(arena, "%.*s(tpoff)", (int)length, quote + 1);
}

TextList write_literals(Arena *arena, const MirFunction *function)
{
    TextList literals = {0};
    const MirSection *section = mir_section(function, "constants");
    for (size_t i = 0; section != NULL && i < section->lines.count; i++) {
        if (is_value_of_target(&section->lines, i))
            ARRAY_PUSH(arena, &literals, literal_in(arena, section->lines.items[i]));
    }
    return literals;
}

/* A function with a target's constant that is no literal is only ever scored, so zero will do. */
static void write_constants(Arena *arena, const MirSection *section, FILE *stream)
{
    for (size_t i = 0; i < section->lines.count; i++) {
        const char *line = section->lines.items[i];
        const char *type = strchr(line, '<');
        if (is_value_of_target(&section->lines, i) && literal_in(arena, line) != NULL)
            fprintf(stream, "    value: 'i32 ptrtoint (ptr @\"" LITERAL_MARK "%s\" to i32)'\n",
                    literal_in(arena, line));
        else if (is_value_of_target(&section->lines, i))
            fputs("    value: 'i32 0'\n", stream);
        else if (type != NULL && text_ends_with(line, "> zeroinitializer'"))
            write_zero_vector(arena, line, type, stream);
        else if (!text_ends_with(line, TARGET_SPECIFIC))
            fprintf(stream, "%s\n", line);
    }
}

static void write_live_ins(const MirSection *section, FILE *stream)
{
    for (size_t i = 0; i < section->lines.count; i++) {
        const char *line = section->lines.items[i];
        const char *binding = strstr(line, ", virtual-reg:");
        if (binding != NULL)
            fprintf(stream, "%.*s }\n", (int)(binding - line), line);
        else
            fprintf(stream, "%s\n", line);
    }
}

static void write_jump_tables(const MirWriter *writer, const MirSection *section, FILE *stream)
{
    const MirFunction *function = writer->lowering->function;
    const TextList *lines = &section->lines;
    for (size_t i = 0; i < lines->count && strstr(lines->items[i], "- id:") == NULL; i++)
        fprintf(stream, "%s\n", lines->items[i]);
    for (size_t i = 0; i < function->jump_tables.count; i++) {
        const MirJumpTable *table = &function->jump_tables.items[i];
        BlockId owner = writer->lowering->jumps.table_owners[i];
        fprintf(stream, "    - id: %zu\n      blocks: [", i);
        for (size_t j = 0; j < table->count; j++) {
            uint32_t number = table->items[j];
            if (owner != NO_ID)
                number = writer_retarget(&writer->blocks[owner], number);
            fprintf(stream, "%s '%%bb.%u'", j > 0 ? "," : "", number);
        }
        fputs(" ]\n", stream);
    }
}

static void write_allocated_section(const MirWriter *writer, const MirSection *section,
                                    FILE *stream)
{
    if (text_equals(section->key, "liveins"))
        write_live_ins(section, stream);
    else if (text_equals(section->key, "jumpTable"))
        write_jump_tables(writer, section, stream);
    else if (!text_equals(section->key, "registers") && !text_equals(section->key, "stack"))
        write_lines(section, stream);
}

void write_header(Arena *arena, const MirFunction *function, const MirWriter *writer, FILE *stream)
{
    fputs("---\n", stream);
    for (size_t i = 0; i < function->sections.count; i++) {
        const MirSection *section = &function->sections.items[i];
        if (text_equals(section->key, "constants"))
            write_constants(arena, section, stream);
        else if (writer != NULL)
            write_allocated_section(writer, section, stream);
        else
            write_lines(section, stream);
    }
    if (writer != NULL)
        writer_write_stack(writer, stream);
    fputs("body: |\n", stream);
}

static void declare_literals(Arena *arena, const MirModule *module, FILE *stream)
{
    KeyTable declared = {.arena = arena};
    for (size_t i = 0; i < module->functions.count; i++) {
        TextList literals = write_literals(arena, &module->functions.items[i]);
        for (size_t j = 0; j < literals.count; j++) {
            if (literals.items[j] != NULL)
                key_table_add_string(&declared, literals.items[j]);
        }
    }
    for (size_t i = 0; i < declared.keys.count; i++)
        fprintf(stream, "  @\"" LITERAL_MARK "%s\" = external global i8\n",
                declared.keys.items[i].bytes);
}

void write_preamble(Arena *arena, const MirModule *module, FILE *stream)
{
    if (module->preamble.count == 0)
        return;
    fputs("--- |\n", stream);
    for (size_t i = 0; i < module->preamble.count; i++)
        fprintf(stream, "%s\n", module->preamble.items[i]);
    declare_literals(arena, module, stream);
    fputs("...\n", stream);
}

void write_stub(const MirFunction *function, FILE *stream)
{
    fputs("---\n", stream);
    write_lines(mir_section(function, "name"), stream);
    fputs("tracksRegLiveness: true\nbody: |\n  bb.0:\n...\n", stream);
}

const char *write_obstacle(Arena *arena, const Machine *machine, const MirFunction *function)
{
    for (size_t i = 0; i < function->blocks.count; i++) {
        if (function->blocks.items[i].is_landing_pad)
            return "MIR does not keep exception tables";
    }
    if (function->forbids_merging)
        return "MIR does not keep the nomerge attribute";
    if (machine->spills_arguments &&
        (function->is_variadic || mir_section_contains(function, "fixedStack", "offset: -")))
        return "MIR does not keep the save area of variadic or split arguments";
    TextList literals = write_literals(arena, function);
    for (size_t i = 0; i < literals.count; i++) {
        if (literals.items[i] == NULL)
            return "MIR does not keep constants that depend on the program counter";
    }
    return NULL;
}
